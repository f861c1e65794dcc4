// Padding, broadcast and transposes, for host code.
#pragma once

#include "foothill/ascendc/library/layout/sizes.h"
#include "foothill/library_tiling/common.h"

namespace AscendC {

// The shape is [B, N, S, D], or for type 7 that of the matrix.
inline void GetTransposeMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                      uint32_t type, uint32_t& most, uint32_t& least) {
  least = foothill::ascendc::TransposeScratchBytes(type, element_bytes);
  most = type <= 2 ? least * static_cast<uint32_t>((shape.GetDim(2) + 15) / 16) : least;
}

inline void GetTransposeTilingInfo(const TensorShape& shape, uint32_t /*scratch_bytes*/,
                                   uint32_t /*element_bytes*/, uint32_t /*type*/,
                                   tiling::ConfusionTransposeTiling& tiling) {
  size_t axis = 0;
  for (uint32_t* extent : {&tiling.param0, &tiling.param1, &tiling.param2, &tiling.param3})
    *extent = static_cast<uint32_t>(shape.GetDim(axis++));
}

}  // namespace AscendC
