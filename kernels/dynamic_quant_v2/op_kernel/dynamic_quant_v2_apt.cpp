#define DYNAMIC_QUANT_IS_SYMMETRIC 0

#include "../../dynamic_quant/op_kernel/arch35/dynamic_quant_struct.h"
#include "../../dynamic_quant/op_kernel/arch35/quantizer.h"

template <uint64_t kUseDb, uint64_t kQuantMode, uint64_t kHasSmooth, uint64_t kIsSymmetric>
__global__ __aicore__ void dynamic_quant_v2(GM_ADDR x, GM_ADDR smooth_scales, GM_ADDR group_index,
                                            GM_ADDR y, GM_ADDR scale, GM_ADDR offset,
                                            GM_ADDR /*workspace*/, GM_ADDR tiling) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
  using namespace dynamic_quant_rows;
  if (kQuantMode == TPL_EMPTY_TENSOR) return;
  Quantize(ModeOf<DTYPE_X, DTYPE_Y>(kUseDb + 1), {x, smooth_scales, group_index, y, scale, offset},
           tiling);
}
