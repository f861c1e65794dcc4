#include "arch35/zeros_like_dag.h"
#include "arch35/zeros_like_tiling_key.h"
#include "atvoss/elewise/elewise_sch.h"
#include "zeros_like_struct.h"

namespace ZerosLikeOp {

template <size_t kBytes>
using GraphOf = typename ZerosLikeDAG<
    Ops::Base::Elems<int8_t, int16_t, int32_t, int64_t>::At<__builtin_ctz(kBytes)>>::OpDag;

}  // namespace ZerosLikeOp

template <uint64_t kMode>
__global__ __aicore__ void zeros_like([[maybe_unused]] GM_ADDR x, GM_ADDR y,
                                      [[maybe_unused]] GM_ADDR workspace, GM_ADDR tiling) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
  GET_TILING_DATA_WITH_STRUCT(ZerosLikeNs::ZerosLikeTilingData, cut, tiling);
  AscendC::TPipe pipe;
  Ops::Base::ElementwiseSch<kMode, ZerosLikeOp::GraphOf<sizeof(DTYPE_X)>> schedule(&cut.baseTiling,
                                                                                   &pipe);
  schedule.Init(y);
  schedule.Process();
}
