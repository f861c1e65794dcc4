// Reductions, for host code.
#pragma once

#include "foothill/ascendc/library/reduce/sizes.h"
#include "foothill/library_tiling/common.h"

namespace AscendC {

// A letter for each axis: R is reduced, and A stays.
enum class ReducePattern : uint32_t { AR, RA };

inline void GetSumMaxMinTmpSize(uint32_t row_elements, uint32_t element_bytes,
                                bool /*reuse_source*/, uint32_t& most, uint32_t& least) {
  most = least = foothill::ascendc::SumScratchBytes(row_elements, element_bytes);
}

inline void GetReduceMaxMaxMinTmpSize(const TensorShape& shape, TensorDataType type,
                                      ReducePattern pattern, bool /*rows_are_padded*/,
                                      bool reuse_source, uint32_t& most, uint32_t& least) {
  most = least = reuse_source
                     ? 0
                     : foothill::ascendc::ExtremeScratchBytes(
                           pattern == ReducePattern::AR, static_cast<uint32_t>(shape.GetDim(0)),
                           static_cast<uint32_t>(shape.GetDim(1)), type == ge::DT_FLOAT16 ? 2 : 4);
}

inline void GetReduceMinMaxMinTmpSize(const TensorShape& shape, TensorDataType type,
                                      ReducePattern pattern, bool rows_are_padded,
                                      bool reuse_source, uint32_t& most, uint32_t& least) {
  GetReduceMaxMaxMinTmpSize(shape, type, pattern, rows_are_padded, reuse_source, most, least);
}

}  // namespace AscendC
