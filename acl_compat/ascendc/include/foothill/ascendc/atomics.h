// The mode in which copies to global memory combine with what is there.
#pragma once

#include "foothill/ascendc/table.h"
#include "runtime/abi/move.h"
#include "runtime/abi/registers.h"

namespace foothill::ascendc {

inline void SetAtomicOperation(const char* call, abi::AtomicOperation operation) {
  abi::SetRegister(call, abi::Register::kAtomicOperation, static_cast<uint64_t>(operation));
}

template <class Call, class T>
void SetAtomicElementType() {
  abi::SetRegister(Call::kName, abi::Register::kAtomicType,
                   static_cast<uint64_t>(CheckedType<Call, T>()));
}

template <class Call, class T>
void SetAtomicMode(abi::AtomicOperation operation) {
  SetAtomicElementType<Call, T>();
  SetAtomicOperation(Call::kName, operation);
}

// In kScalarAtomic the type takes the low three bits, and the operation the next two.
inline constexpr int kScalarAtomicTypeBits = 3;

}  // namespace foothill::ascendc

namespace AscendC {

template <class T>
void SetAtomicType() {
  foothill::ascendc::SetAtomicElementType<foothill::ascendc::call::SetAtomicType, T>();
}

template <class T>
void SetAtomicAdd() {
  foothill::ascendc::SetAtomicMode<foothill::ascendc::call::SetAtomicAdd, T>(
      foothill::abi::AtomicOperation::kAdd);
}

template <class T>
void SetAtomicMax() {
  foothill::ascendc::SetAtomicMode<foothill::ascendc::call::SetAtomicMax, T>(
      foothill::abi::AtomicOperation::kMax);
}

template <class T>
void SetAtomicMin() {
  foothill::ascendc::SetAtomicMode<foothill::ascendc::call::SetAtomicMin, T>(
      foothill::abi::AtomicOperation::kMin);
}

inline void DisableDmaAtomic() {
  foothill::ascendc::SetAtomicOperation(foothill::ascendc::call::DisableDmaAtomic::kName,
                                        foothill::abi::AtomicOperation::kNone);
}

inline void SetAtomicNone() { DisableDmaAtomic(); }

enum class AtomicDtype {
  ATOMIC_NONE,
  ATOMIC_F32,
  ATOMIC_F16,
  ATOMIC_S16,
  ATOMIC_S32,
  ATOMIC_S8,
  ATOMIC_BF16
};

enum class AtomicOp { ATOMIC_SUM };

// Configures the scalar pipe's atomic store. Copies and ordinary stores do not follow it.
template <AtomicDtype kType, AtomicOp kOperation>
void SetStoreAtomicConfig() {
  using namespace foothill::ascendc;
  foothill::abi::SetRegister(
      call::SetStoreAtomicConfig::kName, foothill::abi::Register::kScalarAtomic,
      static_cast<uint64_t>(kType) | static_cast<uint64_t>(kOperation) << kScalarAtomicTypeBits);
}

inline void GetStoreAtomicConfig(uint16_t& atomicType, uint16_t& atomicOp) {
  using namespace foothill::ascendc;
  const uint64_t config = foothill::abi::GetRegister(call::GetStoreAtomicConfig::kName,
                                                     foothill::abi::Register::kScalarAtomic);
  atomicType = static_cast<uint16_t>(config % (1 << kScalarAtomicTypeBits));
  atomicOp = static_cast<uint16_t>(config >> kScalarAtomicTypeBits);
}

}  // namespace AscendC
