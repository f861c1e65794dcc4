// For host code: the scratch memory, in bytes, that the high-level calls need. Less than the least
// is a fault, and more than the most is not used.
#pragma once

#include <algorithm>
#include <cstdio>

#include "foothill/ascendc/library/scratch_sizes.h"
#include "graph/tensor.h"
#include "graph/types.h"
#include "kernel_tiling/kernel_tiling.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {
struct alignas(8) ConfusionTransposeTiling : AscendC::tiling::ConfusionTransposeTiling {};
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

// A letter for each axis: R is reduced, and A stays.
enum class ReducePattern : uint32_t { AR, RA };

enum class SortType { RADIX_SORT, MERGE_SORT };
struct SortConfig {
  SortType type = SortType::RADIX_SORT;
  bool isDescend = false;
  bool hasSrcIndex = false;
  bool hasDstIndex = false;
};

inline void GetCeilMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                 bool /*reuse_source*/, uint32_t& most, uint32_t& least) {
  using namespace foothill::ascendc;
  ReportScratch(CeilScratch(element_bytes), shape, most, least);
}

inline void GetAxpyMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                 bool /*reuse_source*/, uint32_t& most, uint32_t& least) {
  using namespace foothill::ascendc;
  ReportScratch(AxpyScratch(element_bytes), shape, most, least);
}

inline bool GetExpMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes, bool reuse_source,
                                uint32_t& most, uint32_t& least) {
  using namespace foothill::ascendc;
  ReportScratch(ExpScratch(element_bytes, reuse_source), shape, most, least);
  return true;
}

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

// One of the two sources is a single number.
inline void GetSelectMaxMinTmpSize(const TensorShape& first, const TensorShape& second,
                                   uint32_t /*element_bytes*/, const TensorShape& mask,
                                   uint32_t mask_element_bytes, bool reuse_mask, uint32_t& most,
                                   uint32_t& least) {
  using namespace foothill::ascendc;
  const TensorShape& source = first.GetShapeSize() > 1 ? first : second;
  const auto count = static_cast<uint32_t>(source.GetShapeSize());
  const bool copies = !reuse_mask && mask.GetShapeSize() != source.GetShapeSize();
  const uint32_t copied_bytes = copies ? count * mask_element_bytes : 0;
  most = SelectScratchBytes(count, copied_bytes);
  least = SelectScratchBytes(std::min(count, kLeastSelectCount), copied_bytes);
}

// The shape is [B, N, S, D], or for type 7 that of the matrix.
inline void GetTransposeMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                      uint32_t type, uint32_t& most, uint32_t& least) {
  least = foothill::ascendc::TransposeScratchBytes(type, element_bytes);
  most = type <= 2 ? least * static_cast<uint32_t>((shape.GetDim(2) + 15) / 16) : least;
}

inline void GetTransposeTilingInfo(const TensorShape& shape, uint32_t /*scratch_bytes*/,
                                   uint32_t /*element_bytes*/, uint32_t /*type*/,
                                   tiling::ConfusionTransposeTiling& tiling) {
  for (size_t axis = 0; axis < 4; ++axis) {
    tiling.extents[axis] = static_cast<uint32_t>(shape.GetDim(axis));
  }
}

// This belongs to the Sort of later chips. As the vendor's does, it says so and returns.
inline void GetSortMaxMinTmpSize(const TensorShape&, TensorDataType, TensorDataType, bool,
                                 const SortConfig&, uint32_t& most, uint32_t& least) {
  std::fputs("GetSortMaxMinTmpSize: dav-2201 has no Sort with a SortConfig, so the size is 0\n",
             stderr);
  most = least = 0;
}

}  // namespace AscendC
