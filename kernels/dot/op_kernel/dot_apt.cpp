#include "arch35/dot_dag.h"
#include "arch35/dot_tiling_key.h"
#include "atvoss/reduce/reduce_sch.h"

namespace Dot {

template <class T>
using GraphOf = typename std::conditional_t<
    sizeof(T) == 1, DotDagI8<int8_t, int32_t>,
    DotDag<T, std::conditional_t<std::is_integral_v<T>, T, float>>>::OpDag;

}  // namespace Dot

template <REDUCE_TPL_PARAM>
__global__ __aicore__ void dot(GM_ADDR input_x, GM_ADDR input_y, GM_ADDR output, GM_ADDR workspace,
                               GM_ADDR tiling) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
  GET_TILING_DATA_WITH_STRUCT(Ops::Base::ReduceOpTilingData, cut, tiling);
  AscendC::TPipe pipe;
  Ops::Base::ReduceOpTmpl::ReduceSch<REDUCE_TPL_VALUE, Dot::GraphOf<DTYPE_INPUT_X>> schedule(&cut);
  schedule.Init(&pipe, input_x, input_y, output, AscendC::GetUserWorkspace(workspace));
  schedule.Process();
}
