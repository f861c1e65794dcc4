// The element types of the kernel language.
#pragma once

#include <cstdint>
#include <type_traits>

#include "runtime/abi/machine.h"

using half = _Float16;

// A class, because g++ 12 has no __bf16 and Clang 16 cannot compute with it.
struct bfloat16_t {
  bfloat16_t() = default;

  // Rounds to nearest, ties to even.
  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T> || std::is_same_v<T, half>>>
  constexpr bfloat16_t(T value) : bits(Round(static_cast<float>(value))) {}

  constexpr operator float() const { return __builtin_bit_cast(float, uint32_t{bits} << 16); }

  uint16_t bits;

 private:
  static constexpr uint16_t Round(float value) {
    const auto word = __builtin_bit_cast(uint32_t, value);
    if ((word & 0x7FFFFFFF) > 0x7F800000) return static_cast<uint16_t>(word >> 16 | 0x40);
    return static_cast<uint16_t>((word + 0x7FFF + (word >> 16 & 1)) >> 16);
  }
};

// Names a tensor of 4-bit integers, two to a byte.
struct int4b_t {
  uint8_t storage;
};

namespace foothill::cce {

// The machine's type for T. Anything else that kernels move about counts as unsigned of its size.
template <class Element>
constexpr abi::Type TypeOf() {
  using T = std::remove_cv_t<Element>;
  using abi::Type;
  constexpr bool kSigned = std::is_integral_v<T> && std::is_signed_v<T>;
  if (std::is_same_v<T, half>) return Type::kF16;
  if (std::is_same_v<T, bfloat16_t>) return Type::kBF16;
  if (std::is_same_v<T, float>) return Type::kF32;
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

}  // namespace foothill::cce
