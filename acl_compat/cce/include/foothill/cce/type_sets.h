// Sets of element types, in which the front ends' tables say what each call takes.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::cce::type_sets {

using TypeSet = uint32_t;

constexpr TypeSet SetOf(abi::Type type) { return TypeSet{1} << static_cast<int>(type); }

inline constexpr TypeSet kI4 = SetOf(abi::Type::kI4);
inline constexpr TypeSet kI8 = SetOf(abi::Type::kI8);
inline constexpr TypeSet kU8 = SetOf(abi::Type::kU8);
inline constexpr TypeSet kI16 = SetOf(abi::Type::kI16);
inline constexpr TypeSet kU16 = SetOf(abi::Type::kU16);
inline constexpr TypeSet kI32 = SetOf(abi::Type::kI32);
inline constexpr TypeSet kU32 = SetOf(abi::Type::kU32);
inline constexpr TypeSet kI64 = SetOf(abi::Type::kI64);
inline constexpr TypeSet kU64 = SetOf(abi::Type::kU64);
inline constexpr TypeSet kF16 = SetOf(abi::Type::kF16);
inline constexpr TypeSet kBF16 = SetOf(abi::Type::kBF16);
inline constexpr TypeSet kF32 = SetOf(abi::Type::kF32);
inline constexpr TypeSet kF64 = SetOf(abi::Type::kF64);
inline constexpr TypeSet kF8E4M3 = SetOf(abi::Type::kF8E4M3);
inline constexpr TypeSet kF8E5M2 = SetOf(abi::Type::kF8E5M2);
inline constexpr TypeSet kF8E8M0 = SetOf(abi::Type::kF8E8M0);
inline constexpr TypeSet kHiF8 = SetOf(abi::Type::kHiF8);
inline constexpr TypeSet kF4E2M1 = SetOf(abi::Type::kF4E2M1);
inline constexpr TypeSet kF4E1M2 = SetOf(abi::Type::kF4E1M2);
inline constexpr TypeSet kC32 = SetOf(abi::Type::kC32);
inline constexpr TypeSet kC64 = SetOf(abi::Type::kC64);
inline constexpr TypeSet kF8 = kF8E4M3 | kF8E5M2 | kF8E8M0 | kHiF8;
inline constexpr TypeSet kF4 = kF4E2M1 | kF4E1M2;
// Every type of one width, but for the narrow floats and complex numbers.
inline constexpr TypeSet kB8 = kI8 | kU8;
inline constexpr TypeSet kB16 = kI16 | kU16 | kF16 | kBF16;
inline constexpr TypeSet kB32 = kI32 | kU32 | kF32;
inline constexpr TypeSet kB64 = kI64 | kU64 | kF64;
// For a call that takes every element type, or has none.
inline constexpr TypeSet kAny = ~TypeSet{0};

}  // namespace foothill::cce::type_sets
