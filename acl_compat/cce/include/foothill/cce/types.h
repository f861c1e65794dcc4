// The element types of the kernel language.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <limits>
#include <type_traits>

#include "runtime/abi/machine.h"

using half = _Float16;
using float16_t = half;
using float32_t = float;

// A class, because g++ 12 has no __bf16 and Clang 16 cannot compute with it.
struct bfloat16_t {
  bfloat16_t() = default;

  // Rounds to nearest, ties to even.
  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T> || std::is_same_v<T, half>>>
  constexpr bfloat16_t(T value) : bits(Round(static_cast<float>(value))) {}

  constexpr operator float() const { return __builtin_bit_cast(float, uint32_t{bits} << 16); }

  constexpr bfloat16_t& operator+=(float other) { return *this = *this + other; }
  constexpr bfloat16_t& operator-=(float other) { return *this = *this - other; }
  constexpr bfloat16_t& operator*=(float other) { return *this = *this * other; }
  constexpr bfloat16_t& operator/=(float other) { return *this = *this / other; }

  uint16_t bits;

 private:
  static constexpr uint16_t Round(float value) {
    const auto word = __builtin_bit_cast(uint32_t, value);
    if ((word & 0x7FFFFFFF) > 0x7F800000) return static_cast<uint16_t>(word >> 16 | 0x40);
    return static_cast<uint16_t>((word + 0x7FFF + (word >> 16 & 1)) >> 16);
  }
};

namespace foothill::cce {

// Names a tensor of 4-bit integers, two to a byte.
struct int4b_t {
  int4b_t() = default;
  constexpr int4b_t(int64_t value) : storage(value & 0xF) {}
  constexpr operator int8_t() const { return static_cast<int8_t>(((storage & 0xF) ^ 8) - 8); }

  uint8_t storage;
};

}  // namespace foothill::cce

// On the device only Ascend C's headers make this name global. A copy of pto-isa has a type of the
// same name, which a global one would make ambiguous.
#if !__has_include(<pto/common/cpu_stub.hpp>)
using foothill::cce::int4b_t;
#endif

namespace foothill::cce {

// Whether T says which machine type it is, as those of narrow_types.h do.
template <class T, class = void>
inline constexpr bool kNamesItsType = false;
template <class T>
inline constexpr bool kNamesItsType<T, decltype(void(T::kMachineType))> = true;

// The machine's type for T. Anything else that kernels move about counts as unsigned of its size.
template <class Element>
constexpr abi::Type TypeOf() {
  using T = std::remove_cv_t<Element>;
  using abi::Type;
  constexpr bool kSigned = std::is_integral_v<T> && std::is_signed_v<T>;
  if constexpr (kNamesItsType<T>) return T::kMachineType;
  if (std::is_same_v<T, half>) return Type::kF16;
  if (std::is_same_v<T, bfloat16_t>) return Type::kBF16;
  if (std::is_same_v<T, float>) return Type::kF32;
  if (std::is_same_v<T, double>) return Type::kF64;
  if (std::is_same_v<T, int4b_t>) return Type::kI4;
  if (sizeof(T) == 1) return kSigned ? Type::kI8 : Type::kU8;
  if (sizeof(T) == 2) return kSigned ? Type::kI16 : Type::kU16;
  if (sizeof(T) == 4) return kSigned ? Type::kI32 : Type::kU32;
  return kSigned ? Type::kI64 : Type::kU64;
}

// A scalar operand as instructions take it: its bits, in the low end of a word.
template <class T>
uint64_t BitsOfScalar(T value) {
  static_assert(sizeof(T) <= sizeof(uint64_t));
  uint64_t bits = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  return bits;
}

// std::numeric_limits for a 16-bit float that stores kFractionBits of its significand.
template <class T, int kFractionBits>
struct ShortFloatLimits : std::numeric_limits<float> {
  static constexpr int digits = kFractionBits + 1;
  static constexpr int max_exponent = 1 << (14 - kFractionBits);
  static constexpr int min_exponent = 3 - max_exponent;
  // Three tenths is near enough to the logarithm of 2.
  static constexpr int digits10 = kFractionBits * 3 / 10;
  static constexpr int max_digits10 = 2 + digits * 3 / 10;
  static constexpr int max_exponent10 = max_exponent * 3 / 10;
  static constexpr int min_exponent10 = (min_exponent - 1) * 3 / 10;

  static constexpr T denorm_min() noexcept { return FromBits(1); }
  static constexpr T min() noexcept { return FromBits(kUnit); }
  static constexpr T max() noexcept { return FromBits(kInfinity - 1); }
  static constexpr T lowest() noexcept { return FromBits(0x8000 | (kInfinity - 1)); }
  static constexpr T epsilon() noexcept { return FromBits((max_exponent - digits) * kUnit); }
  static constexpr T round_error() noexcept { return static_cast<T>(0.5F); }
  static constexpr T infinity() noexcept { return FromBits(kInfinity); }
  static constexpr T quiet_NaN() noexcept { return FromBits(kInfinity | kUnit / 2); }
  static constexpr T signaling_NaN() noexcept { return FromBits(kInfinity | kUnit / 4); }

 private:
  static constexpr int kUnit = 1 << kFractionBits;  // Of the exponent field.
  static constexpr int kInfinity = 0x8000 - kUnit;

  static constexpr T FromBits(int bits) {
    return __builtin_bit_cast(T, static_cast<uint16_t>(bits));
  }
};

}  // namespace foothill::cce

template <>
struct std::numeric_limits<bfloat16_t> : foothill::cce::ShortFloatLimits<bfloat16_t, 7> {};

// From C++23 on, the standard library supplies these.
#ifndef __STDCPP_FLOAT16_T__
template <>
struct std::numeric_limits<half> : foothill::cce::ShortFloatLimits<half, 10> {};

// A template, so that it takes only a half and never competes for another type.
template <class Char, class Traits, class T, class = std::enable_if_t<std::is_same_v<T, half>>>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& stream, T value) {
  return stream << static_cast<float>(value);
}

namespace std {
template <class T, class = enable_if_t<is_same_v<T, half>>>
constexpr T abs(T value) {
  return __builtin_bit_cast(T, static_cast<uint16_t>(__builtin_bit_cast(uint16_t, value) & 0x7FFF));
}
}  // namespace std
#endif
