// Loops between one whole repeat of elements and a bit for each of them. A repeat of bytes has
// twice as many as LaneBits, and so takes two calls.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/abi/compare.h"

namespace foothill::numeric {

using LaneBits = __uint128_t;

// How many elements a loop takes.
template <class T>
inline constexpr size_t kLanesOf = sizeof(T) == 1 ? abi::kMaskLanes : abi::kRepeatBytes / sizeof(T);

// Takes half, bfloat16, float, double or an integer of 8 bits or more.
using CompareLoop = LaneBits (*)(const std::byte* left, const std::byte* right);
CompareLoop CompareLoopFor(abi::Relation relation, abi::Type type);

// Takes elements of 1, 2, 4 or 8 bytes. `out` may be either source.
using SelectLoop = void (*)(LaneBits bits, const std::byte* if_set, const std::byte* if_clear,
                            std::byte* out);
SelectLoop SelectLoopFor(uint32_t element_bytes);

}  // namespace foothill::numeric
