// Rounding of sizes. None of these traps on a divisor of 0.
#pragma once

#include <cstddef>
#include <cstdint>

#include "mki/utils/log/log.h"

namespace Mki::Utils {

template <class T>
constexpr T CeilDiv(T value, T divisor) {
  if (divisor == 0) return 0;
  return value / divisor + (value % divisor > 0);
}

constexpr size_t RoundDown(size_t size, size_t unit = 32) {
  return unit == 0 ? size : size - size % unit;
}

constexpr size_t RoundUp(size_t size, size_t unit = 32) {
  return unit == 0 ? size : CeilDiv(size, unit) * unit;
}

}  // namespace Mki::Utils
