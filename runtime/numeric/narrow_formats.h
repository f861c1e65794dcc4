// The floats of 8 and 4 bits: what each code means.
#pragma once

#include <array>
#include <bit>
#include <limits>

#include "runtime/abi/machine.h"

namespace foothill::numeric {

// A format with a sign, an exponent and a fraction, laid out as in IEEE 754. Codes are unsigned.
struct MiniFloat {
  int fraction_bits;
  int min_exponent;  // Of a normal value.
  int largest;       // The code of the largest finite value. The next is infinite, or the NaN.
  int nan;           // 0 if there is none, and then every code is finite.
};

constexpr MiniFloat MiniFloatOf(abi::Type type) {
  if (type == abi::Type::kF8E4M3) return {3, -6, 0x7E, 0x7F};
  if (type == abi::Type::kF8E5M2) return {2, -14, 0x7B, 0x7F};
  return {type == abi::Type::kF4E2M1 ? 1 : 2, 0, 7, 0};
}

// hifloat8 has fewer fraction bits the further its exponent is from 0, and one zero.
inline constexpr int kHiF8Infinity = 0x6F;
inline constexpr int kHiF8Nan = 0x80;
inline constexpr int kHiF8MinExponent = -22;

inline constexpr int kE8M0Nan = 0xFF;

namespace narrow_detail {

inline constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
inline constexpr float kInfinity = std::numeric_limits<float>::infinity();

constexpr float TwoTo(int exponent) {
  return std::bit_cast<float>(exponent == -127 ? 1 << 22 : (exponent + 127) << 23);
}

constexpr float MiniFloatMagnitude(const MiniFloat& format, int code) {
  if (code > format.largest) {
    return code == format.largest + 1 && code != format.nan ? kInfinity : kNan;
  }
  const int steps = code >> format.fraction_bits == 0 ? 0 : (code >> format.fraction_bits) - 1;
  return static_cast<float>(code - (steps << format.fraction_bits)) *
         TwoTo(format.min_exponent + steps - format.fraction_bits);
}

// A prefix gives the width of the exponent, which is a sign and then a magnitude without its
// leading 1.
constexpr float HiF8Magnitude(int code) {
  if (code == kHiF8Infinity) return kInfinity;
  if (code < 8) return code == 0 ? 0 : TwoTo(kHiF8MinExponent - 1 + code);
  const int exponent_bits = code >= 0x20 ? 1 + (code >> 5) : code >> 4;
  const int fraction_bits = exponent_bits <= 2 ? 3 : 5 - exponent_bits;
  const int field = code >> fraction_bits & ((1 << exponent_bits) - 1);
  const int top = (1 << exponent_bits) / 2;
  const int exponent = (field & top) != 0 ? -field : field | top;
  const int one = 1 << fraction_bits;
  return static_cast<float>(one | (code & (one - 1))) * TwoTo(exponent - fraction_bits);
}

constexpr float ValueOf(abi::Type type, int code) {
  if (type == abi::Type::kF8E8M0) return code == kE8M0Nan ? kNan : TwoTo(code - 127);
  if (type == abi::Type::kHiF8 && code == kHiF8Nan) return kNan;
  const int sign = 1 << (abi::BitsOf(type) - 1);
  const float magnitude = type == abi::Type::kHiF8
                              ? HiF8Magnitude(code % sign)
                              : MiniFloatMagnitude(MiniFloatOf(type), code % sign);
  return code >= sign ? -magnitude : magnitude;
}

}  // namespace narrow_detail

// The value of every code.
template <abi::Type kType>
inline constexpr auto kNarrowValues = [] {
  std::array<float, 1 << abi::BitsOf(kType)> values{};
  for (size_t code = 0; code < values.size(); ++code) {
    values[code] = narrow_detail::ValueOf(kType, static_cast<int>(code));
  }
  return values;
}();

// The code of each finite hifloat8 that is not negative, by the exponent and first three fraction
// bits of its value as a float, counted from kHiF8FirstKey, which stands for zero.
inline constexpr int kHiF8FirstKey = ((kHiF8MinExponent + 127) << 3) - 1;
inline constexpr auto kHiF8Codes = [] {
  std::array<int32_t, ((16 + 127) << 3) - kHiF8FirstKey> codes{};
  for (int code = 1; code < kHiF8Nan; ++code) {
    if (code == kHiF8Infinity) continue;
    codes[(std::bit_cast<int>(narrow_detail::HiF8Magnitude(code)) >> 20) - kHiF8FirstKey] = code;
  }
  return codes;
}();

}  // namespace foothill::numeric
