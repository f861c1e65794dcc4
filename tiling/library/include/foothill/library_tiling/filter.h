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

}  // namespace AscendC
