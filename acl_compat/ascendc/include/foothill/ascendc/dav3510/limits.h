// NumericLimits: the ends of a type's range and its special values, singly or filling a tensor.
#pragma once

#include <limits>

#include "foothill/ascendc/arithmetic.h"

namespace AscendC {

template <class T>
struct NumericLimits {
#define FOOTHILL_LIMIT(name, value, of_floats)                                    \
  static constexpr T name() {                                                     \
    static_assert(Limits::is_specialized && !((of_floats) && Limits::is_integer), \
                  "NumericLimits::" #name " does not take this type");            \
    return value;                                                                 \
  }                                                                               \
  static void name(const LocalTensor<T>& dst, uint32_t count) {                   \
    Duplicate(dst, name(), static_cast<int32_t>(count));                          \
  }
  FOOTHILL_LIMIT(Max, Limits::max(), false)
  FOOTHILL_LIMIT(Lowest, Limits::lowest(), false)
  FOOTHILL_LIMIT(Min, Limits::min(), false)
  FOOTHILL_LIMIT(Infinity, Limits::infinity(), true)
  FOOTHILL_LIMIT(NegativeInfinity, static_cast<T>(-__builtin_inff()), true)
  FOOTHILL_LIMIT(QuietNaN, Limits::quiet_NaN(), true)
  FOOTHILL_LIMIT(SignalingNaN, Limits::signaling_NaN(), true)
  FOOTHILL_LIMIT(DeNormMin, Limits::denorm_min(), true)
#undef FOOTHILL_LIMIT

 private:
  using Limits = std::numeric_limits<T>;
};

}  // namespace AscendC
