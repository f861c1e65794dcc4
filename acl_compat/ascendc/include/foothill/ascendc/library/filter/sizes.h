// The scratch memory that these calls need on the device.
#pragma once

#include "foothill/ascendc/library/scratch_sizes.h"

namespace foothill::ascendc {

// For selecting `count` elements at a time. `copied_mask_bytes` is for a mask that has to be packed
// but may not be changed.
constexpr uint32_t SelectScratchBytes(uint32_t count, uint32_t copied_mask_bytes) {
  const uint32_t bytes = (count + 31) / 32 * 64 + 512;
  return (bytes < 1024 ? 1024 : bytes) + (copied_mask_bytes + 31) / 32 * 32;
}
inline constexpr uint32_t kLeastSelectCount = 4096;

// For a mask of bytes, which becomes halves and, for floats, floats.
constexpr ScratchNeed DropOutScratch(uint32_t element_bytes) {
  return {element_bytes == 2 ? 1U : 2U, element_bytes};
}

}  // namespace foothill::ascendc
