// PadValues that carry the bits of any element of up to 32 bits.
#pragma once

#include <type_traits>

#include "foothill/pto/vocabulary.h"

namespace pto {

constexpr bool isCustomPadValue(PadValue padding) { return padding >= PadValue::CustomBase; }

constexpr uint32_t getCustomPadBits(PadValue padding) { return static_cast<uint32_t>(padding); }

template <class T>
constexpr PadValue PadValueCustom(T value) {
  static_assert(sizeof(T) <= 4, "a custom PadValue has at most 32 bits");
  using Bits = std::conditional_t<sizeof(T) == 4, uint32_t,
                                  std::conditional_t<sizeof(T) == 2, uint16_t, uint8_t>>;
  return static_cast<PadValue>(static_cast<uint64_t>(PadValue::CustomBase) |
                               __builtin_bit_cast(Bits, value));
}

constexpr PadValue PadValueCustom16(uint16_t bits) { return PadValueCustom(bits); }

// A float as a template argument needs C++20, and Clang 18 or GCC.
template <auto kValue>
inline constexpr PadValue PadCustom = PadValueCustom(
    static_cast<std::conditional_t<std::is_floating_point_v<decltype(kValue)>, float, uint32_t>>(
        kValue));

}  // namespace pto
