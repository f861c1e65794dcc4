#include <algorithm>

#include "../../op_kernel/arch35/zeros_like_dag.h"
#include "../../op_kernel/arch35/zeros_like_tiling_key.h"
#include "../../op_kernel/zeros_like_struct.h"
#include "../zeros_like_types.h"
#include "atvoss/elewise/elewise_tiling.h"
#include "register/op_impl_registry.h"

namespace ZerosLikeNs {
namespace {

using Ops::Base::ToString;

template <class T>
using Graph = typename ZerosLikeOp::ZerosLikeDAG<T>::OpDag;

ge::graphStatus Cut(gert::TilingContext* context, ge::DataType type,
                    Ops::Base::EleBaseTilingData& cut) {
  Ops::Base::ElewiseBaseTiling tiler(context);
  switch (ge::GetSizeByDataType(type)) {
    case 8:
      return tiler.DoTiling<Graph<int64_t>>(cut);
    case 4:
      return tiler.DoTiling<Graph<int32_t>>(cut);
    case 2:
      return tiler.DoTiling<Graph<int16_t>>(cut);
    case 1:
      return tiler.DoTiling<Graph<int8_t>>(cut);
    default:
      return tiler.DoTiling4Bits<Graph<int8_t>>(cut);
  }
}

ge::graphStatus TileZerosLike(gert::TilingContext* context) {
  const gert::Tensor* x = context->GetInputTensor(0);
  const gert::StorageShape* y_shape = context->GetOutputShape(0);
  auto* tiling = context->GetTilingData<ZerosLikeTilingData>();
  size_t* workspaces = context->GetWorkspaceSizes(1);
  OP_CHECK_IF(x == nullptr || y_shape == nullptr || tiling == nullptr || workspaces == nullptr,
              OP_LOGE(context, "it needs an input, an output, tiling data and a workspace"),
              return ge::GRAPH_FAILED);

  const ge::DataType type = context->GetInputDesc(0)->GetDataType();
  const ge::DataType y_type = context->GetOutputDesc(0)->GetDataType();
  OP_CHECK_IF(std::count(std::begin(kTypes), std::end(kTypes), type) == 0,
              OP_LOGE(context, "the type %s is not supported", ToString(type).c_str()),
              return ge::GRAPH_FAILED);
  OP_CHECK_IF(y_type != type || y_shape->GetStorageShape().GetShapeSize() != x->GetShapeSize(),
              OP_LOGE(context, "x is %s %s, but y is %s %s", ToString(type).c_str(),
                      ToString(x->GetStorageShape()).c_str(), ToString(y_type).c_str(),
                      ToString(y_shape->GetStorageShape()).c_str()),
              return ge::GRAPH_FAILED);

  Ops::Base::EleBaseTilingData& cut = tiling->baseTiling;
  if (Cut(context, type, cut) != ge::GRAPH_SUCCESS) return ge::GRAPH_FAILED;
  workspaces[0] = 0;
  context->SetBlockDim(static_cast<uint32_t>(cut.blockNum));
  return context->SetTilingKey(GET_TPL_TILING_KEY(cut.scheMode));
}

IMPL_OP_OPTILING(ZerosLike).Tiling(TileZerosLike);

}  // namespace
}  // namespace ZerosLikeNs
