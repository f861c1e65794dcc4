#include "kernel_operator.h"

// Reports where each pointer lies, as an offset from `out`.
extern "C" __global__ __aicore__ void vector_workspace(GM_ADDR out, GM_ADDR workspace,
                                                       GM_ADDR tiling) {
  auto* offsets = reinterpret_cast<__gm__ int64_t*>(out);
  offsets[0] = GetSysWorkSpacePtr() - out;
  offsets[1] = workspace - out;
  offsets[2] = tiling - out;
}
