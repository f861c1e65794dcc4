// The operator's definition, and how its work is divided.
#include <algorithm>

#include "log/log.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"
#include "weighted_sum_key.h"
#include "weighted_sum_tiling.h"

namespace {

constexpr uint32_t kTileBytes = 16 * 1024;

ge::graphStatus Tile(gert::TilingContext* context) {
  const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
  OP_CHECK_IF(context->GetInputShape(1)->GetStorageShape() != shape ||
                  context->GetOutputShape(0)->GetStorageShape() != shape,
              OP_LOGE(context, "x, y and z must have one shape"), return ge::GRAPH_FAILED);

  auto* tiling = context->GetTilingData<WeightedSumTiling>();
  tiling->elements = shape.GetShapeSize();
  tiling->tile_elements =
      kTileBytes / ge::GetSizeByDataType(context->GetInputDesc(0)->GetDataType());
  tiling->weight = *context->GetAttrs()->GetFloat(0);

  const uint64_t tiles = (tiling->elements + tiling->tile_elements - 1) / tiling->tile_elements;
  const platform_ascendc::PlatformAscendC chip(context->GetPlatformInfo());
  context->SetBlockDim(std::min<uint64_t>(tiles, chip.GetCoreNumAiv()));
  context->SetTilingKey(GET_TPL_TILING_KEY(tiling->weight != 1));
  return ge::GRAPH_SUCCESS;
}

}  // namespace

namespace ops {

class WeightedSum : public OpDef {
 public:
  explicit WeightedSum(const char* name) : OpDef(name) {
    Input("x").DataTypeList({ge::DT_FLOAT16, ge::DT_FLOAT}).FormatList({ge::FORMAT_ND});
    Input("y").Follow("x");
    Output("z").Follow("x");
    Attr("weight").AttrType(OPTIONAL).Float(1);
    AICore().SetTiling(Tile).AddConfig("ascend910b");
  }
};

OP_ADD(WeightedSum);

}  // namespace ops
