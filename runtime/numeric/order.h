// Orders floats without converting them.
#pragma once

#include <bit>
#include <cstdint>

#include "runtime/numeric/formats.h"

namespace foothill::numeric {

inline constexpr int32_t kNanOrder = INT32_MAX;

// An integer that compares as the value does. The zeros are equal, and every NaN is kNanOrder.
inline int32_t OrderOf(uint32_t bits, uint32_t sign, uint32_t infinity) {
  const uint32_t magnitude = bits & (sign - 1);
  if (magnitude > infinity) return kNanOrder;
  return (bits & sign) != 0 ? -static_cast<int32_t>(magnitude) : static_cast<int32_t>(magnitude);
}

inline int32_t OrderOf(Half value) { return OrderOf(static_cast<uint16_t>(value), 0x8000, 0x7C00); }

inline int32_t OrderOf(float value) {
  return OrderOf(std::bit_cast<uint32_t>(value), 0x80000000, 0x7F800000);
}

}  // namespace foothill::numeric
