// The scratch memory that these calls need on the device.
#pragma once

#include "foothill/ascendc/library/scratch_sizes.h"

namespace foothill::ascendc {

constexpr ScratchNeed CeilScratch(uint32_t element_bytes) {
  return {element_bytes == 4 ? 1U : 2U, element_bytes};
}

constexpr ScratchNeed AxpyScratch(uint32_t element_bytes) {
  return {element_bytes == 4 ? 0U : 4U, element_bytes};
}

constexpr ScratchNeed ExpScratch(uint32_t element_bytes, bool reuse_source) {
  return {element_bytes != 4 ? 4U : reuse_source ? 2U : 3U, 4};
}

}  // namespace foothill::ascendc
