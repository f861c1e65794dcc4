// y = kFactor * x + addend. All its types share a translation unit.
#include "foothill/ascendc/tiling_data.h"
#include "scale_key.h"

template <int kFactor, class Out>
__global__ __aicore__ void scale(GM_ADDR x, GM_ADDR addend, GM_ADDR y, GM_ADDR, GM_ADDR tiling) {
  GET_TILING_DATA(data, tiling);
  for (int64_t i = 0; i < data.elements; ++i) {
    const Out extra = addend != nullptr ? reinterpret_cast<Out*>(addend)[i] : 0;
    reinterpret_cast<Out*>(y)[i] = kFactor * reinterpret_cast<DTYPE_X*>(x)[i] + extra;
  }
}
