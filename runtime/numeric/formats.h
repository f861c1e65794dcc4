// The C++ types in which the library holds the machine's elements.
#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

#include "runtime/abi/machine.h"

namespace foothill::numeric {

// Only bits: a CPU without F16C would do arithmetic on them through a library call for each step.
enum class Half : uint16_t {};
enum class BFloat16 : uint16_t {};

// Two to a byte, the first in the low bits.
enum class Int4Pair : uint8_t {};

// One float of 8 bits, or two of 4.
template <abi::Type kType>
struct Narrow {
  static constexpr abi::Type kMachineType = kType;
  uint8_t bits;
};

template <class Part>
struct Complex {
  static constexpr abi::Type kMachineType = sizeof(Part) == 2 ? abi::Type::kC32 : abi::Type::kC64;
  Part real;
  Part imaginary;
};

template <class T>
inline constexpr bool kIsNarrow = false;
template <abi::Type kType>
inline constexpr bool kIsNarrow<Narrow<kType>> = true;

// Whether T is a float that `float` holds exactly.
template <class T>
inline constexpr bool kIsFloat = std::is_same_v<T, float> || std::is_same_v<T, Half> ||
                                 std::is_same_v<T, BFloat16> || kIsNarrow<T>;

constexpr bool IsInteger(abi::Type type) { return type <= abi::Type::kU64; }

constexpr bool IsSignedInteger(abi::Type type) {
  using enum abi::Type;
  return type == kI4 || type == kI8 || type == kI16 || type == kI32 || type == kI64;
}

// Calls `visit` with a value of an integer type of 8 bits or more.
template <class Visit>
auto WithInteger(abi::Type type, Visit visit) {
  const auto with_sign = [&]<class T>(T) {
    return IsSignedInteger(type) ? visit(std::make_signed_t<T>()) : visit(T());
  };
  if (abi::BitsOf(type) == 8) return with_sign(uint8_t());
  if (abi::BitsOf(type) == 16) return with_sign(uint16_t());
  return abi::BitsOf(type) == 32 ? with_sign(uint32_t()) : with_sign(uint64_t());
}

// The 32-bit type that holds every value of T, and in which loops compute.
template <class T>
using Wide = std::conditional_t<kIsFloat<T>, float,
                                std::conditional_t<std::is_same_v<T, uint32_t>, uint32_t, int32_t>>;

template <class T>
constexpr abi::Type TypeOf() {
  using abi::Type;
  if constexpr (std::is_class_v<T>) return T::kMachineType;
  if (std::is_same_v<T, double>) return Type::kF64;
  if (std::is_same_v<T, Half>) return Type::kF16;
  if (std::is_same_v<T, BFloat16>) return Type::kBF16;
  if (std::is_same_v<T, float>) return Type::kF32;
  if (std::is_same_v<T, Int4Pair>) return Type::kI4;
  if (sizeof(T) == 1) return std::is_signed_v<T> ? Type::kI8 : Type::kU8;
  if (sizeof(T) == 2) return std::is_signed_v<T> ? Type::kI16 : Type::kU16;
  if (sizeof(T) == 4) return std::is_signed_v<T> ? Type::kI32 : Type::kU32;
  return std::is_signed_v<T> ? Type::kI64 : Type::kU64;
}

// The range of an integer type.
template <class T>
inline constexpr int64_t kHighest = std::numeric_limits<T>::max();
template <>
inline constexpr int64_t kHighest<Int4Pair> = 7;
template <class T>
inline constexpr int64_t kLowest = std::is_unsigned_v<T> ? 0 : -kHighest<T> - 1;

inline constexpr float kHalfMax = 65504;
inline constexpr float kBFloat16Max = 0x1.fep127F;

inline float ToFloat(float value) { return value; }

inline float ToFloat(Half value) { return static_cast<float>(__builtin_bit_cast(_Float16, value)); }

inline float ToFloat(BFloat16 value) {
  return __builtin_bit_cast(float, uint32_t{static_cast<uint16_t>(value)} << 16);
}

// To nearest, ties to even.
inline Half ToHalf(float value) { return __builtin_bit_cast(Half, static_cast<_Float16>(value)); }

inline BFloat16 ToBFloat16(float value) {
  const auto bits = __builtin_bit_cast(uint32_t, value);
  const uint32_t rounded =
      __builtin_isnan(value) ? bits | 0x400000 : bits + 0x7FFF + (bits >> 16 & 1);
  return static_cast<BFloat16>(rounded >> 16);
}

}  // namespace foothill::numeric
