// Bits of the CTRL register, by number.
#pragma once

#include "foothill/cce/target.h"
#include "runtime/abi/core.h"
#include "runtime/abi/move.h"
#include "runtime/abi/registers.h"

namespace foothill::ascendc {

// CTRL shows the mode of atomic copies, which the machine keeps in registers of its own: in bits 6
// to 8, 0 for none or else 1 more than the type's index here, and in bits 9 and 10 the operation.
inline constexpr int kAtomicFirstBit = 6;
inline constexpr int kAtomicLastBit = 10;
inline constexpr abi::Type kAtomicTypes[] = {abi::Type::kF32, abi::Type::kF16, abi::Type::kI16,
                                             abi::Type::kI32, abi::Type::kI8,  abi::Type::kBF16};
inline constexpr abi::AtomicOperation kAtomicOperations[] = {
    abi::AtomicOperation::kAdd, abi::AtomicOperation::kMax, abi::AtomicOperation::kMin};

constexpr uint64_t BitsFromTo(int first, int last) {
  return ~uint64_t{0} >> (63 - last) >> first << first;
}

inline uint64_t ReadControl(const char* call) {
  uint64_t control = abi::GetRegister(call, abi::Register::kControl);
  const uint64_t type = abi::GetRegister(call, abi::Register::kAtomicType);
  const uint64_t operation = abi::GetRegister(call, abi::Register::kAtomicOperation);
  for (uint64_t i = 0; i < 6 * 3; ++i) {
    if (type == static_cast<uint64_t>(kAtomicTypes[i / 3]) &&
        operation == static_cast<uint64_t>(kAtomicOperations[i % 3])) {
      control &= ~BitsFromTo(kAtomicFirstBit, kAtomicLastBit);
      control |= ((i / 3 + 1) | i % 3 << 3) << kAtomicFirstBit;
    }
  }
  return control;
}

inline void WriteControl(const char* call, int first, int last, int64_t value) {
  const uint64_t field = BitsFromTo(first, last);
  if (static_cast<uint64_t>(value) > field >> first) {
    abi::Fail(call, abi::Fault::kBadArgument,
              "value is %lld; for bits %d to %d it must be from 0 to %llu",
              static_cast<long long>(value), first, last,
              static_cast<unsigned long long>(field >> first));
  }
  const bool atomic = first <= kAtomicLastBit;
  const uint64_t before =
      atomic ? ReadControl(call) : abi::GetRegister(call, abi::Register::kControl);
  const uint64_t control = (before & ~field) | static_cast<uint64_t>(value) << first;
  // The operation is remembered while atomics are off.
  abi::SetRegister(call, abi::Register::kControl, control & ~BitsFromTo(6, 8));
  if (!atomic) return;
  const uint64_t type = control >> kAtomicFirstBit & 7;
  const uint64_t operation = control >> 9 & 3;
  if (type == 7 || operation == 3) {
    abi::Fail(call, abi::Fault::kBadArgument,
              "bits 6 to 8 take 0 to 6, and bits 9 and 10 take 0 to 2");
  }
  if (type != 0)
    abi::SetRegister(call, abi::Register::kAtomicType,
                     static_cast<uint64_t>(kAtomicTypes[type - 1]));
  abi::SetRegister(call, abi::Register::kAtomicOperation,
                   static_cast<uint64_t>(type == 0 ? abi::AtomicOperation::kNone
                                                   : kAtomicOperations[operation]));
}

template <int kFirst, int kLast>
constexpr void RequireWritable() {
#if __NPU_ARCH__ == 2201
  static_assert(kFirst == 48 && kLast == 48, "this chip offers only bit 48 of CTRL");
#else
  static_assert((kAtomicFirstBit <= kFirst && kFirst <= kLast && kLast <= kAtomicLastBit) ||
                    (kFirst == kLast && (kFirst == 45 || kFirst == 48 || kFirst == 50 ||
                                         kFirst == 53 || kFirst == 59 || kFirst == 60)),
                "this chip offers bits 6 to 10 of CTRL, and each of 45, 48, 50, 53, 59 and 60");
#endif
}

}  // namespace foothill::ascendc

namespace AscendC {

template <int8_t startBit, int8_t endBit>
void SetCtrlSpr(int64_t value) {
  foothill::ascendc::RequireWritable<startBit, endBit>();
  foothill::ascendc::WriteControl("SetCtrlSpr", startBit, endBit, value);
}

// The default of bit 48 is 0, although a kernel starts with it set.
template <int8_t startBit, int8_t endBit>
void ResetCtrlSpr() {
  foothill::ascendc::RequireWritable<startBit, endBit>();
  foothill::ascendc::WriteControl("ResetCtrlSpr", startBit, endBit, startBit == 60 ? 1 : 0);
}

template <int8_t startBit, int8_t endBit>
int64_t GetCtrlSpr() {
  static_assert(0 <= startBit && startBit <= endBit && endBit < 64, "CTRL has bits 0 to 63");
  const uint64_t control = foothill::ascendc::ReadControl("GetCtrlSpr");
  return static_cast<int64_t>((control & foothill::ascendc::BitsFromTo(startBit, endBit)) >>
                              startBit);
}

}  // namespace AscendC
