// Conversions of one element at a time, for what vectors of 32-bit lanes cannot do: 64-bit
// types, and floats that wrap on the way to an integer.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>

#include "runtime/numeric/formats.h"
#include "runtime/numeric/loop.h"

namespace foothill::numeric {

inline int32_t LoadInt4(const std::byte* elements, size_t index) {
  const auto nibble = static_cast<int32_t>(elements[index / 2]) >> (index % 2 * 4) & 0xF;
  return (nibble ^ 8) - 8;
}

inline std::byte PackInt4(int64_t first, int64_t second) {
  return static_cast<std::byte>((first & 0xF) | (second & 0xF) << 4);
}

// A NaN gives 0. Beyond the range it clamps or, without `saturate`, keeps the low bits, which for
// an infinity are zeros.
int64_t RoundToInt64(double value, abi::Rounding rounding, bool saturate);

// To `digits` significant bits, and to no finer unit than 2 to the `min_exponent`.
long double RoundToDigits(long double value, int digits, int min_exponent, abi::Rounding rounding);

// To float, double or BFloat16. As in IEEE 754, a value beyond the range becomes infinite only if
// the mode can round it away from zero.
template <class To>
To RoundToFormat(long double value, const LoopOptions& options) {
  using abi::Rounding;
  constexpr bool kShort = std::is_same_v<To, BFloat16>;
  using Holder = std::conditional_t<kShort, float, To>;
  using Limits = std::numeric_limits<Holder>;
  constexpr int kDigits = kShort ? 8 : Limits::digits;
  constexpr long double kLargest = kShort ? kBFloat16Max : Limits::max();
  const Rounding mode = options.rounding;
  long double rounded = RoundToDigits(value, kDigits, Limits::min_exponent - kDigits, mode);
  const bool saturate = kShort && options.saturate;
  if (std::abs(rounded) > kLargest) {
    const bool inward = mode == Rounding::kTowardZero || mode == Rounding::kOdd ||
                        mode == (value < 0 ? Rounding::kUp : Rounding::kDown);
    const bool finite = saturate || (inward && std::isfinite(value));
    rounded = std::copysign(finite ? kLargest : HUGE_VALL, value);
  }
  if constexpr (kShort) {
    return ToBFloat16(saturate && std::isnan(value) ? 0 : static_cast<float>(rounded));
  } else {
    return static_cast<To>(rounded);
  }
}

template <class To, class From>
auto ConvertScalar(From value, const LoopOptions& options) {
  if constexpr (!IsInteger(TypeOf<To>())) {
    return RoundToFormat<To>(value, options);
  } else if constexpr (std::is_integral_v<From>) {
    return options.saturate ? std::clamp<int64_t>(value, kLowest<To>, kHighest<To>) : value;
  } else {
    double wide = 0;
    if constexpr (kIsFloat<From>) {
      wide = ToFloat(value);
    } else {
      wide = value;
    }
    const bool clamps = options.saturate || (options.clamp_infinities && std::isinf(wide));
    const int64_t whole = RoundToInt64(wide, options.rounding, clamps);
    return clamps ? std::clamp(whole, kLowest<To>, kHighest<To>) : whole;
  }
}

template <class To, class From>
void ConvertScalars(const LoopOperands& operands, const LoopOptions& options) {
  for (size_t i = 0; i < operands.count; i += 2) {
    From pair[2];
    std::memcpy(pair, operands.sources[0] + i * sizeof(From), sizeof(pair));
    const auto first = ConvertScalar<To>(pair[0], options);
    const auto second = ConvertScalar<To>(pair[1], options);
    if constexpr (std::is_same_v<To, Int4Pair>) {
      operands.dst[i / 2] = PackInt4(first, second);
    } else {
      const To results[] = {static_cast<To>(first), static_cast<To>(second)};
      std::memcpy(operands.dst + i * sizeof(To), results, sizeof(results));
    }
  }
}

// An int16 as a byte, by a factor of abi::RequantizeInstruction.
std::byte Requantize(int16_t value, uint64_t factor);

}  // namespace foothill::numeric
