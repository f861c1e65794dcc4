// Turns each row of table.def into a type, call::Name, and checks element types against it.
#pragma once

#include "foothill/cce/types.h"
#include "runtime/abi/core.h"

namespace foothill::ascendc {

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
// Every type of one width.
inline constexpr TypeSet kB8 = kI8 | kU8;
inline constexpr TypeSet kB16 = kI16 | kU16 | kF16 | kBF16;
inline constexpr TypeSet kB32 = kI32 | kU32 | kF32;
inline constexpr TypeSet kB64 = kI64 | kU64;
// For a call that takes every element type, or has none.
inline constexpr TypeSet kAny = ~TypeSet{0};

namespace call {
#define FOOTHILL_CALL(name, form, types)        \
  struct name {                                 \
    static constexpr const char* kName = #name; \
    static constexpr TypeSet kTypes = types;    \
  };
#define FOOTHILL_ABSENT(name, reason)
#include "foothill/ascendc/table.def"
#undef FOOTHILL_ABSENT
#undef FOOTHILL_CALL
}  // namespace call

// The machine's type for T, or a fault if the call does not take it. It is not a compile error
// because real kernels instantiate such calls in branches that they never run.
template <class Call, class T>
abi::Type CheckedType() {
  constexpr abi::Type kType = cce::TypeOf<T>();
  if constexpr ((Call::kTypes & SetOf(kType)) == 0) {
    abi::FailOnType(Call::kName, kType, Call::kTypes);
  }
  return kType;
}

}  // namespace foothill::ascendc
