// Equality of parameters, with a tolerance for floating-point ones.
#pragma once

#include <cmath>
#include <type_traits>

namespace Mki::Utils {

template <class T>
struct Compare {
  static bool IsEqual(const T& a, const T& b) {
    if constexpr (std::is_floating_point_v<T>) {
      return std::fabs(a - b) < (std::is_same_v<T, float> ? 1e-6 : 1e-9);
    } else {
      return a == b;
    }
  }
};

}  // namespace Mki::Utils
