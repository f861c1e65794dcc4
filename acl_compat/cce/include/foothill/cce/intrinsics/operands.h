// The operands of raw intrinsics.
#pragma once

#include "foothill/cce/lowering.h"

namespace foothill::cce::raw {

using namespace type_sets;
using abi::Space;

// Keeps an argument out of deduction, so that it converts to the element type.
template <class T>
using Given = std::enable_if_t<true, std::remove_cv_t<T>>;

// An operand's place in the call says which buffer it is in, and the low word of its pointer where.
// So the pointer may be one that a kernel made of an offset by any cast.
inline abi::Address In(Space space, const volatile void* pointer) {
  const auto value = reinterpret_cast<uintptr_t>(pointer);
  return {space, space == Space::kGlobal ? value : static_cast<uint32_t>(value)};
}

inline abi::VectorOperand Ub(const volatile void* pointer, uint32_t block_stride,
                             uint32_t repeat_stride) {
  return {In(Space::kUb, pointer), block_stride, repeat_stride};
}

template <class T, TypeSet kAccepted>
constexpr abi::Type Checked() {
  static_assert((SetOf(TypeOf<T>()) & kAccepted) != 0,
                "this intrinsic does not take this element type");
  return TypeOf<T>();
}

inline void RefuseIf(bool given, const char* call, const char* what) {
  if (given) abi::Fail(call, abi::Fault::kUnsupported, "%s is not supported", what);
}

// `bits` bits of a packed parameter, from bit `first` up.
constexpr uint32_t Field(uint64_t word, int first, int bits) {
  return static_cast<uint32_t>(word >> first & ((uint64_t{1} << bits) - 1));
}

}  // namespace foothill::cce::raw
