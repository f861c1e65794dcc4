// Integer arithmetic for tilings. Dividing by zero leaves the dividend; aligning to zero gives 0.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace Ops::Base {

// Rounds toward zero.
template <class T>
constexpr std::enable_if_t<std::is_integral_v<T>, T> FloorDiv(T value, T divisor) {
  return divisor != 0 ? value / divisor : value;
}

template <class T>
constexpr std::enable_if_t<std::is_integral_v<T>, T> FloorAlign(T value, T unit) {
  return FloorDiv(value, unit) * unit;
}

template <class T>
constexpr std::enable_if_t<std::is_integral_v<T>, T> CeilDiv(T value, T divisor) {
  if (divisor == 0) return value;
  const bool is_below = value % divisor != 0 && (value > 0) == (divisor > 0);
  return value / divisor + is_below;
}

// The largest T if the result does not fit.
template <class T>
constexpr std::enable_if_t<std::is_integral_v<T>, T> CeilAlign(T value, T unit) {
  T aligned = 0;
  return __builtin_mul_overflow(CeilDiv(value, unit), unit, &aligned)
             ? std::numeric_limits<T>::max()
             : aligned;
}

template <class T>
std::enable_if_t<std::is_floating_point_v<T>, bool> IsFloatEqual(T a, T b) {
  return a == b || std::abs(a - b) <= std::numeric_limits<T>::epsilon();
}

// The greatest power of two that is not above `value`. 1 for 0.
constexpr uint64_t LastPow2(uint64_t value) {
  return uint64_t{1} << (63 - __builtin_clzll(value | 1));
}

}  // namespace Ops::Base
