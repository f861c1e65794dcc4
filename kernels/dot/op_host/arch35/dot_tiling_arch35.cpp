#include "dot_tiling_arch35.h"

#include "../../op_kernel/arch35/dot_dag.h"
#include "../../op_kernel/arch35/dot_tiling_key.h"
#include "atvoss/reduce/reduce_tiling.h"
#include "register/op_impl_registry.h"

namespace {

using Ops::Base::ReduceOpInputParam;
using Ops::Base::ReduceTilingKey;
using Ops::Base::Tiling4ReduceOp;

// Types of one width need the same buffers.
ge::graphStatus Cut(gert::TilingContext* context, ReduceOpInputParam& x, ReduceTilingKey& key) {
  switch (x.inputDtype) {
    case ge::DT_FLOAT:
    case ge::DT_INT32:
      return Tiling4ReduceOp<Dot::DotDag<float, float>::OpDag>(context, x, key);
    case ge::DT_FLOAT16:
    case ge::DT_BF16:
      return Tiling4ReduceOp<Dot::DotDag<half, float>::OpDag>(context, x, key);
    case ge::DT_INT8:
    case ge::DT_UINT8:
      return Tiling4ReduceOp<Dot::DotDagI8<int8_t, int32_t>::OpDag>(context, x, key);
    default:
      OP_LOGE(context, "the type is %s; it must be float, float16, bfloat16, int32, int8 or uint8",
              Ops::Base::ToString(x.inputDtype).c_str());
      return ge::GRAPH_FAILED;
  }
}

ge::graphStatus TileDot(gert::TilingContext* context) {
  ReduceOpInputParam x;
  ReduceOpInputParam y;
  if (Ops::Base::GetInputParam(context, x, 0) != ge::GRAPH_SUCCESS ||
      Ops::Base::GetInputParam(context, y, 1) != ge::GRAPH_SUCCESS) {
    return ge::GRAPH_FAILED;
  }
  OP_CHECK_IF(x.shape.size() != 1 || x.shape != y.shape,
              OP_LOGE(context, "the shapes are %s and %s; they must be vectors of one length",
                      Ops::Base::VectorToString(x.shape).c_str(),
                      Ops::Base::VectorToString(y.shape).c_str()),
              return ge::GRAPH_FAILED);
  OP_CHECK_IF(
      x.inputDtype != y.inputDtype,
      OP_LOGE(context, "the types are %s and %s; they must be the same",
              Ops::Base::ToString(x.inputDtype).c_str(), Ops::Base::ToString(y.inputDtype).c_str()),
      return ge::GRAPH_FAILED);

  x.axes = {0};
  ReduceTilingKey fields;
  if (Cut(context, x, fields) != ge::GRAPH_SUCCESS) return ge::GRAPH_FAILED;
  uint64_t key = 0;
  GEN_REDUCE_TILING_KEY(key, fields);
  return context->SetTilingKey(key);
}

IMPL_OP_OPTILING(Dot).Tiling(TileDot);

}  // namespace
