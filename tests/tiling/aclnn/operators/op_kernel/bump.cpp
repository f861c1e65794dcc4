// Adds 1 to its input, and has no output. It includes as kernels do that ask for the kit's version.
#if ASC_DEVKIT_MAJOR >= 9
#include "foothill/ascendc/tiling_data.h"
#include "std/algorithm.h"
#endif

extern "C" __global__ __aicore__ void bump(GM_ADDR x, GM_ADDR, GM_ADDR tiling) {
  GET_TILING_DATA(data, tiling);
  for (int64_t i = 0; i < data.elements; ++i) ++reinterpret_cast<DTYPE_X*>(x)[i];
}
