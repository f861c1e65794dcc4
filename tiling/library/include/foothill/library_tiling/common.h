// What the host functions of the high-level calls share. Their scratch sizes are in bytes: less
// than the least is a fault, and more than the most is not used.
#pragma once

#include <algorithm>
#include <cstdio>

#include "foothill/ascendc/block_sizes.h"
#include "foothill/ascendc/library/scratch_sizes.h"
#include "graph/tensor.h"
#include "graph/types.h"
#include "kernel_tiling/kernel_tiling.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

// Each tiling struct as host code knows it: the kernel's, with getters and setters.
namespace optiling {
#define FOOTHILL_TILING(Name, fields)                                                     \
  struct alignas(8) Name : AscendC::tiling::Name, ::foothill::ascendc::TilingData<Name> { \
    fields                                                                                \
  };
#define FOOTHILL_FIELD(Type, name)              \
  void set_##name(Type value) { name = value; } \
  Type get_##name() const { return name; }
#include "foothill/ascendc/library/tilings.def"
#undef FOOTHILL_FIELD
#undef FOOTHILL_TILING
}  // namespace optiling

namespace foothill::ascendc {

inline void ReportScratch(ScratchNeed need, const ge::Shape& shape, uint32_t& most,
                          uint32_t& least) {
  const int64_t count = shape.GetShapeSize();
  most = need.Most(count < 0 ? 0 : static_cast<uint64_t>(count));
  least = need.Least();
}

}  // namespace foothill::ascendc

namespace AscendC {

using TensorShape = ge::Shape;
using TensorDataType = ge::DataType;

}  // namespace AscendC
