// Loops between one whole repeat of elements and a bit for each of them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/abi/compare.h"

namespace foothill::numeric {

using LaneBits = __uint128_t;

// Takes half, float or int32.
using CompareLoop = LaneBits (*)(const std::byte* left, const std::byte* right);
CompareLoop CompareLoopFor(abi::Relation relation, abi::Type type);

// Takes elements of 2 or 4 bytes. `out` may be either source.
using SelectLoop = void (*)(LaneBits bits, const std::byte* if_set, const std::byte* if_clear,
                            std::byte* out);
SelectLoop SelectLoopFor(uint32_t element_bytes);

}  // namespace foothill::numeric
