// Selection, dropout and index generation, for host code.
#pragma once

#include "foothill/ascendc/library/filter/sizes.h"
#include "foothill/library_tiling/common.h"

namespace AscendC {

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

inline uint32_t GetSelectMaxTmpSize(const TensorShape& first, const TensorShape& second,
                                    uint32_t element_bytes, const TensorShape& mask,
                                    uint32_t mask_element_bytes, bool reuse_mask) {
  uint32_t most = 0, least = 0;
  GetSelectMaxMinTmpSize(first, second, element_bytes, mask, mask_element_bytes, reuse_mask, most,
                         least);
  return most;
}

inline uint32_t GetSelectMinTmpSize(const TensorShape& first, const TensorShape& second,
                                    uint32_t element_bytes, const TensorShape& mask,
                                    uint32_t mask_element_bytes, bool reuse_mask) {
  uint32_t most = 0, least = 0;
  GetSelectMaxMinTmpSize(first, second, element_bytes, mask, mask_element_bytes, reuse_mask, most,
                         least);
  return least;
}

inline void GetDropOutMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                    bool /*reuse_source*/, uint32_t& most, uint32_t& least) {
  using namespace foothill::ascendc;
  ReportScratch(DropOutScratch(element_bytes), shape, most, least);
}

inline uint32_t GetDropOutMaxTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                     bool reuse_source) {
  uint32_t most = 0, least = 0;
  GetDropOutMaxMinTmpSize(shape, element_bytes, reuse_source, most, least);
  return most;
}

inline uint32_t GetDropOutMinTmpSize(const TensorShape& /*shape*/, uint32_t element_bytes,
                                     bool /*reuse_source*/) {
  return foothill::ascendc::DropOutScratch(element_bytes).Least();
}

inline void GetArangeMaxMinTmpSize(uint32_t& most, uint32_t& least) { most = least = 0; }

// The superseded spellings.
inline constexpr auto& GetSelectWithBytesMaskMaxMinTmpSize = GetSelectMaxMinTmpSize;
inline constexpr auto& GetSelectWithBytesMaskMaxTmpSize = GetSelectMaxTmpSize;
inline constexpr auto& GetSelectWithBytesMaskMinTmpSize = GetSelectMinTmpSize;
inline constexpr auto& GetArithProgressionMaxMinTmpSize = GetArangeMaxMinTmpSize;

}  // namespace AscendC
