// What a checked twin calls for the plain loads and stores of device code. The driver writes these
// calls into its assembly, so the names and numbers here are also in driver/hooks.cc.
//
// Each faults if the bytes are out of bounds, and shows them to the observers if they are in UB or
// global memory.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::abi {

// Bits of `flags`.
inline constexpr uint32_t kPlainWrite = 1;
inline constexpr uint32_t kPlainMayUseHostMemory = 2;
inline constexpr uint32_t kPlainUnseen = 4;  // A front end's own atomic, already declared.

enum class PlainAtomic : uint32_t {
  kLoad,
  kStore,
  kExchange,
  kAdd,
  kSubtract,
  kAnd,
  kOr,
  kXor,
  kNand,
  kCompareValue,    // `operand` is the expected value.
  kCompareAndTell,  // It points to that value, which is updated. Returns whether it was right.
};

extern "C" {

// The caller then makes the access.
FOOTHILL_API void foothill_plain_access(const void* address, size_t bytes, uint32_t flags);

// These make it themselves: memmove, memset, and an atomic that returns the old value.
FOOTHILL_API void* foothill_plain_copy(void* to, const void* from, size_t bytes, uint32_t flags);
FOOTHILL_API void* foothill_plain_fill(void* to, int byte, size_t bytes, uint32_t flags);
FOOTHILL_API uint64_t foothill_plain_atomic(void* address, uint64_t operand, uint64_t desired,
                                            uint32_t flags, uint32_t bytes, PlainAtomic operation);
}

}  // namespace foothill::abi
