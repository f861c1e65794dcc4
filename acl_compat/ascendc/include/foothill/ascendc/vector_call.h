// Steps that the vector calls for selection, reduction and rearrangement have in common.
#pragma once

#include "foothill/ascendc/flags.h"
#include "foothill/ascendc/lanes.h"
#include "foothill/ascendc/table.h"
#include "foothill/ascendc/tensor.h"
#include "runtime/abi/registers.h"

namespace foothill::ascendc {

// The element type of a LocalTensor<T>, and its size, once the call has accepted it.
template <class Call, class T>
abi::Type ElementType() {
  return CheckedType<Call, AscendC::PrimT<T>>();
}
template <class Call, class T>
uint32_t ElementBytes() {
  return abi::BitsOf(ElementType<Call, T>()) / 8;
}

// For an overload that takes fewer types than its row of the table.
inline void RequireType(const char* call, abi::Type type, TypeSet accepted) {
  if ((accepted & SetOf(type)) == 0) abi::FailOnType(call, type, accepted);
}

inline uint32_t InRange(const char* call, const char* parameter, int64_t value, uint32_t least,
                        uint32_t most) {
  if (value < least || value > most) {
    abi::Fail(call, abi::Fault::kBadArgument, "%s is %lld; it must be from %u to %u", parameter,
              static_cast<long long>(value), least, most);
  }
  return static_cast<uint32_t>(value);
}

inline uint32_t RepeatTime(const char* call, int64_t repeats) {
  return InRange(call, "repeatTime", repeats, 0, UINT8_MAX);
}

constexpr abi::Address Advanced(abi::Address address, uint64_t bytes) {
  return {address.space, address.value + bytes};
}

inline bool MaskCounts(const char* call) {
  return abi::GetRegister(call, abi::Register::kMaskCounts) != 0;
}

// A register that vector instructions write, once those issued so far have run.
inline uint64_t VectorResult(const char* call, abi::Register name) {
  OrderPipes(call, abi::Pipe::kVector, abi::Pipe::kScalar);
  return abi::GetRegister(call, name);
}

template <class T>
T ScalarOfBits(uint64_t bits) {
  T value;
  __builtin_memcpy(static_cast<void*>(&value), &bits, sizeof(T));
  return value;
}

// For a call that the vendor declares for every chip, so that kernels for several compile.
[[noreturn]] inline void FailOnOtherChipsCall(const char* call) {
  abi::Fail(call, abi::Fault::kUnsupported, "dav-%d has no such instruction",
            OnDav3510() ? 3510 : 2201);
}

}  // namespace foothill::ascendc
