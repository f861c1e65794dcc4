// The element types that dav-3510 adds: floats of 8 and 4 bits, and complex numbers.
#pragma once

#include "foothill/cce/types.h"
#include "runtime/abi/narrow.h"

namespace foothill::cce {

// One byte. A 4-bit type holds two values there, and converts as the first of them.
template <abi::Type kType>
struct NarrowFloat {
  static constexpr abi::Type kMachineType = kType;

  NarrowFloat() = default;

  // Zero is a constant expression, since parameter structs pad with it.
  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T> || std::is_same_v<T, half> ||
                                              std::is_same_v<T, bfloat16_t>>>
  constexpr NarrowFloat(T value)
      : data(__builtin_bit_cast(uint32_t, static_cast<float>(value)) == 0
                 ? uint8_t{0}
                 : abi::NarrowFromFloat(kType, static_cast<float>(value))) {}

  operator float() const { return abi::NarrowToFloat(kType, data); }

  uint8_t data;
};

}  // namespace foothill::cce

using float8_e4m3_t = foothill::cce::NarrowFloat<foothill::abi::Type::kF8E4M3>;
using float8_e5m2_t = foothill::cce::NarrowFloat<foothill::abi::Type::kF8E5M2>;
using float8_e8m0_t = foothill::cce::NarrowFloat<foothill::abi::Type::kF8E8M0>;
using hifloat8_t = foothill::cce::NarrowFloat<foothill::abi::Type::kHiF8>;
using float4_e2m1x2_t = foothill::cce::NarrowFloat<foothill::abi::Type::kF4E2M1>;
using float4_e1m2x2_t = foothill::cce::NarrowFloat<foothill::abi::Type::kF4E1M2>;

using fp8_e4m3fn_t = float8_e4m3_t;
using fp8_e5m2_t = float8_e5m2_t;
using fp8_e8m0_t = float8_e8m0_t;
using fp4x2_e2m1_t = float4_e2m1x2_t;
using fp4x2_e1m2_t = float4_e1m2x2_t;

// Two 4-bit integers, the first in the low bits.
struct int4x2_t {
  static constexpr foothill::abi::Type kMachineType = foothill::abi::Type::kI4;

  uint8_t data;
};

namespace AscendC {

template <class T>
struct Complex {
  using EleType = T;
  static constexpr foothill::abi::Type kMachineType =
      sizeof(T) == 2 ? foothill::abi::Type::kC32 : foothill::abi::Type::kC64;

  constexpr Complex() : real(0), imag(0) {}
  constexpr Complex(T real_part, T imaginary_part) : real(real_part), imag(imaginary_part) {}
  template <class U, class = std::enable_if_t<std::is_constructible_v<T, U>>>
  constexpr Complex(U real_part) : real(static_cast<T>(real_part)), imag(0) {}

  constexpr bool operator==(const Complex& other) const {
    return real == other.real && imag == other.imag;
  }

  T real;
  T imag;
};

}  // namespace AscendC

using complex32 = AscendC::Complex<half>;
using complex64 = AscendC::Complex<float>;
