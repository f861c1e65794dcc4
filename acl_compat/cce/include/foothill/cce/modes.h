// The kernel language's setters of the core's state. Ascend C's calls share that state.
#pragma once

#include "runtime/abi/move.h"
#include "runtime/abi/registers.h"

inline void set_vector_mask(uint64_t high, uint64_t low) {
  foothill::abi::SetRegister("set_vector_mask", foothill::abi::Register::kMaskLow, low);
  foothill::abi::SetRegister("set_vector_mask", foothill::abi::Register::kMaskHigh, high);
}

inline void set_ffts_base_addr(uint64_t address) {
  foothill::abi::SetRegister("set_ffts_base_addr", foothill::abi::Register::kSyncBase, address);
}

#define FOOTHILL_MODE_SETTER(name, target, value)                      \
  inline void name() {                                                 \
    foothill::abi::SetRegister(#name, foothill::abi::Register::target, \
                               static_cast<uint64_t>(value));          \
  }

FOOTHILL_MODE_SETTER(set_mask_norm, kMaskCounts, 0)
FOOTHILL_MODE_SETTER(set_mask_count, kMaskCounts, 1)

FOOTHILL_MODE_SETTER(set_atomic_none, kAtomicOperation, foothill::abi::AtomicOperation::kNone)
FOOTHILL_MODE_SETTER(set_atomic_add, kAtomicOperation, foothill::abi::AtomicOperation::kAdd)
FOOTHILL_MODE_SETTER(set_atomic_max, kAtomicOperation, foothill::abi::AtomicOperation::kMax)
FOOTHILL_MODE_SETTER(set_atomic_min, kAtomicOperation, foothill::abi::AtomicOperation::kMin)

FOOTHILL_MODE_SETTER(set_atomic_f32, kAtomicType, foothill::abi::Type::kF32)
FOOTHILL_MODE_SETTER(set_atomic_f16, kAtomicType, foothill::abi::Type::kF16)
FOOTHILL_MODE_SETTER(set_atomic_bf16, kAtomicType, foothill::abi::Type::kBF16)
FOOTHILL_MODE_SETTER(set_atomic_s32, kAtomicType, foothill::abi::Type::kI32)
FOOTHILL_MODE_SETTER(set_atomic_s16, kAtomicType, foothill::abi::Type::kI16)
FOOTHILL_MODE_SETTER(set_atomic_s8, kAtomicType, foothill::abi::Type::kI8)

#undef FOOTHILL_MODE_SETTER
