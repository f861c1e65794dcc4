// The scratch memory that these calls need on the device.
#pragma once

#include "foothill/ascendc/library/scratch_sizes.h"

namespace foothill::ascendc {

// The least for a TransposeType: one or two fractals, or none for a plain matrix.
constexpr uint32_t TransposeScratchBytes(uint32_t type, uint32_t element_bytes) {
  return (type <= 2 ? 1 : type <= 6 ? 2 : 0) * 256 * element_bytes;
}

}  // namespace foothill::ascendc
