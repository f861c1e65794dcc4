// Ascend C's own type traits.
#pragma once

#include <type_traits>

#include "foothill/cce/types.h"

namespace foothill::ascendc {

template <class T, class = void>
struct ElementOf {
  using Type = T;
};
template <class T>
struct ElementOf<T, std::void_t<typename T::LiteType>> {
  using Type = typename T::LiteType;
};

}  // namespace foothill::ascendc

using foothill::cce::int4b_t;

namespace AscendC {

using ::int4b_t;

// The element type of a tensor whose template argument is T: T itself, or what a TensorTrait holds.
template <class T>
using PrimT = typename foothill::ascendc::ElementOf<T>::Type;

template <bool kValue>
struct BoolInst {
  using Type = BoolInst;
  static constexpr bool value = kValue;
};
using TrueType = BoolInst<true>;
using FalseType = BoolInst<false>;

template <class T, class U>
struct IsSameType : BoolInst<std::is_same_v<T, U>> {};

template <bool kCondition, class Then, class Else>
struct Conditional : std::conditional<kCondition, Then, Else> {};

template <class T, class... Options>
constexpr bool SupportType() {
  return (std::is_same_v<T, Options> || ...);
}

template <auto kValue, auto... kOptions>
constexpr bool SupportEnum() {
  return ((kValue == kOptions) || ...);
}

template <class T, int... kSizes>
constexpr bool SupportBytes() {
  return ((sizeof(T) == kSizes) || ...);
}

template <class T>
constexpr bool IsHalfByteDataType() {
  using foothill::abi::Type;
  if constexpr (foothill::cce::kNamesItsType<T>) {
    return T::kMachineType == Type::kF4E2M1 || T::kMachineType == Type::kF4E1M2;
  }
  return std::is_same_v<T, int4b_t>;
}

template <class T>
struct SizeOfBits {
  static constexpr uint32_t value = IsHalfByteDataType<T>() ? 4 : 8 * sizeof(T);
};

}  // namespace AscendC

namespace foothill::ascendc {

// The whole bytes that `count` elements of a tensor of T take.
template <class T>
constexpr uint64_t BytesOfElements(uint64_t count) {
  using Element = AscendC::PrimT<T>;
  return AscendC::IsHalfByteDataType<Element>() ? count / 2 : count * sizeof(Element);
}

// The elements of a tensor of T that fit in `bytes`.
template <class T>
constexpr uint64_t ElementsInBytes(uint64_t bytes) {
  using Element = AscendC::PrimT<T>;
  return AscendC::IsHalfByteDataType<Element>() ? bytes * 2 : bytes / sizeof(Element);
}

}  // namespace foothill::ascendc
