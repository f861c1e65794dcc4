// Conversions of one element at a time, for what vectors of 32-bit lanes cannot do: 64-bit
// integers, and integer results that wrap.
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
int64_t RoundToInt64(float value, abi::Rounding rounding, bool saturate);

float RoundInt64ToFloat(int64_t value, abi::Rounding rounding);

template <class To, class From>
auto ConvertScalar(From value, const LoopOptions& options) {
  if constexpr (std::is_same_v<To, float>) {
    return RoundInt64ToFloat(value, options.rounding);
  } else {
    int64_t whole = 0;
    if constexpr (kIsFloat<From>) {
      whole = RoundToInt64(ToFloat(value), options.rounding, options.saturate);
    } else {
      whole = value;
    }
    return options.saturate ? std::clamp(whole, kLowest<To>, kHighest<To>) : whole;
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
