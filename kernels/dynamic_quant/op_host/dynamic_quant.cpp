// Quantizes each row of x by its own scale, so that the greatest magnitude gets the highest level.
#include "dynamic_quant_def.h"
#include "dynamic_quant_tiling.h"

namespace optiling {

using DynamicQuant = dynamic_quant::Definition;

OP_ADD(DynamicQuant);
REGISTER_TILING_DATA_CLASS(DynamicQuant, DynamicQuantTilingData)
IMPL_OP_OPTILING(DynamicQuant)
    .Tiling(dynamic_quant::Tile)
    .TilingParse<DynamicQuantCompileInfo>(dynamic_quant::ReadPlatform);

}  // namespace optiling
