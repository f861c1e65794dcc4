// Reductions, for host code.
#pragma once

#include "foothill/ascendc/library/reduce/pattern_names.h"
#include "foothill/ascendc/library/reduce/sizes.h"
#include "foothill/library_tiling/common.h"

namespace foothill::ascendc {

// For a request that no kernel could make, it says why and gives 0.
inline uint32_t AxisScratchOfShape(const char* call, AxisFold fold, const ge::Shape& shape,
                                   ge::DataType type, AscendC::ReducePattern pattern,
                                   bool reuse_source) {
  const int bytes = ge::GetSizeByDataType(type);
  const char* mistake = nullptr;
  if (bytes < 1 || bytes > 8) mistake = "the type must have from 1 to 8 bytes";
  if (shape.GetDimNum() != 2 || shape.GetDim(0) < 0 || shape.GetDim(1) < 0) {
    mistake = "the shape must have two known extents";
  }
  if (pattern > AscendC::ReducePattern::RA) mistake = "the pattern must be AR or RA";
  if (mistake != nullptr) {
    std::fprintf(stderr, "%s: %s\n", call, mistake);
    return 0;
  }
  return AxisScratchBytes(
      fold, pattern == AscendC::ReducePattern::AR, static_cast<uint32_t>(shape.GetDim(0)),
      static_cast<uint32_t>(shape.GetDim(1)), static_cast<uint32_t>(bytes), reuse_source);
}

}  // namespace foothill::ascendc

namespace AscendC {

inline void GetSumMaxMinTmpSize(uint32_t row_elements, uint32_t element_bytes,
                                bool /*reuse_source*/, uint32_t& most, uint32_t& least) {
  most = least = foothill::ascendc::SumScratchBytes(row_elements, element_bytes);
}

inline void GetMeanMaxMinTmpSize(uint32_t row_elements, uint32_t element_bytes, uint32_t sum_bytes,
                                 bool /*reuse_source*/, uint32_t& most, uint32_t& least) {
  most = least = foothill::ascendc::MeanScratchBytes(row_elements, element_bytes, sum_bytes);
}

// Halves may be added up as floats, which takes a wide copy and its partial sums.
inline void GetMeanTmpBufferFactorSize(uint32_t element_bytes, uint32_t& temporaries,
                                       uint32_t& extra_bytes) {
  temporaries = element_bytes == 2 ? 3 : 1;
  extra_bytes = 0;
}

inline void GetReduceXorSumMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                         bool reuse_source, uint32_t& most, uint32_t& least) {
  const auto count = static_cast<uint64_t>(std::max<int64_t>(shape.GetShapeSize(), 0));
  most = least = foothill::ascendc::XorSumScratchBytes(count, element_bytes, reuse_source);
}

#define FOOTHILL_AXIS_SIZE(name, fold)                                                             \
  inline void name(const TensorShape& shape, TensorDataType type, ReducePattern pattern,           \
                   bool /*rows_are_padded*/, bool reuse_source, uint32_t& most, uint32_t& least) { \
    most = least = foothill::ascendc::AxisScratchOfShape(#name, foothill::ascendc::AxisFold::fold, \
                                                         shape, type, pattern, reuse_source);      \
  }
FOOTHILL_AXIS_SIZE(GetReduceSumMaxMinTmpSize, kSum)
FOOTHILL_AXIS_SIZE(GetReduceMeanMaxMinTmpSize, kSum)
FOOTHILL_AXIS_SIZE(GetReduceProdMaxMinTmpSize, kProduct)
FOOTHILL_AXIS_SIZE(GetReduceMaxMaxMinTmpSize, kExtreme)
FOOTHILL_AXIS_SIZE(GetReduceMinMaxMinTmpSize, kExtreme)
FOOTHILL_AXIS_SIZE(GetReduceAnyMaxMinTmpSize, kLogical)
FOOTHILL_AXIS_SIZE(GetReduceAllMaxMinTmpSize, kLogical)
#undef FOOTHILL_AXIS_SIZE

}  // namespace AscendC
