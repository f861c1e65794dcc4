// DynamicQuant with an offset for each row, so that its least and greatest values span the levels.
#include "../../dynamic_quant/op_host/dynamic_quant_def.h"
#include "../../dynamic_quant/op_host/dynamic_quant_tiling.h"

namespace optiling {

class DynamicQuantV2 : public dynamic_quant::Definition {
 public:
  explicit DynamicQuantV2(const char* name) : Definition(name) {
    Output("offset").ParamType(ops::REQUIRED).DataTypeList({ge::DT_FLOAT});
  }
};

OP_ADD(DynamicQuantV2);
REGISTER_TILING_DATA_CLASS(DynamicQuantV2, DynamicQuantTilingData)
IMPL_OP_OPTILING(DynamicQuantV2)
    .Tiling(dynamic_quant::Tile)
    .TilingParse<DynamicQuantCompileInfo>(dynamic_quant::ReadPlatform);

}  // namespace optiling
