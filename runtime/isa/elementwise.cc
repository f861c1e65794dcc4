// Elementwise arithmetic and conversions.
#include "runtime/abi/elementwise.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "runtime/base/names.h"
#include "runtime/isa/loop_plan.h"
#include "runtime/numeric/formats.h"

namespace foothill::isa {
namespace {

using abi::Fault;
using abi::Operation;
using abi::Register;
using abi::Rounding;
using abi::ScalarSource;
using abi::Type;

bool IsFloat(Type type) { return type == Type::kF16 || type == Type::kBF16 || type == Type::kF32; }

bool HasControl(const Core& core, uint64_t bit) {
  return (core.registers()[Register::kControl] & bit) != 0;
}

float DequantScale(const Core& core) {
  return ToFloat(static_cast<numeric::Half>(core.registers()[Register::kDequantScale] & 0xFFFF));
}

bool Saturates(const Core& core, Operation operation, Type result) {
  if (IsFloat(result)) return !HasControl(core, abi::kControlKeepInfinities);
  return HasControl(core, abi::kControlSaturateIntegers) &&
         ((operation >= Operation::kAdd && operation <= Operation::kMul) ||
          operation == Operation::kAddRelu || operation == Operation::kSubRelu);
}

bool IsShift(Operation operation) {
  return operation >= Operation::kShiftLeft && operation <= Operation::kShiftRightRounded;
}

void CheckShift(const abi::ElementwiseInstruction& shift) {
  if (shift.scalar_source != ScalarSource::kSrc1) {
    Fail(Fault::kUnsupported, "this chip shifts only by a scalar");
  }
  const uint32_t bits = abi::BitsOf(shift.src_type);
  const int64_t distance = static_cast<int64_t>(shift.scalar << (64 - bits)) >> (64 - bits);
  if (distance < 0 || distance > bits) {
    Fail(Fault::kBadArgument, "the shift is %d; for %s it must be from 0 to %u", distance,
         NameOf(shift.src_type), bits);
  }
}

[[gnu::always_inline]] inline void IssueArithmetic(Core& core,
                                                   const abi::ElementwiseInstruction& instruction) {
  core.RequireKind(abi::CoreKind::kVector);
  const Operation operation = instruction.operation;
  const bool saturate = Saturates(core, operation, instruction.dst_type);
  const numeric::Loop loop =
      numeric::FindArithmetic(operation, instruction.dst_type, instruction.src_type, saturate);
  if (loop == nullptr) [[unlikely]] {
    Fail(Fault::kBadArgument, "this chip has no such instruction with %s sources and a %s result",
         NameOf(instruction.src_type), NameOf(instruction.dst_type));
  }
  if (IsShift(operation)) CheckShift(instruction);

  LoopPlan plan(core, instruction.lanes, instruction.dst_type, instruction.src_type);
  if (plan.empty()) return;
  plan.options().saturate = saturate;
  if (operation == Operation::kAddDequantizeRelu) plan.options().scale = DequantScale(core);
  plan.SetDestination(loop, instruction.dst, operation >= Operation::kAccumulateProduct);
  const bool binary = operation >= Operation::kAnd;
  const bool two_in_ub = binary && instruction.scalar_source == ScalarSource::kNone;
  if (instruction.scalar_source == ScalarSource::kSrc0) {
    plan.SetScalar(0, instruction.scalar);
  } else {
    plan.SetSource(0, two_in_ub ? "src0" : "src", instruction.src0);
  }
  if (instruction.scalar_source == ScalarSource::kSrc1) {
    plan.SetScalar(1, instruction.scalar);
  } else if (binary) {
    plan.SetSource(1, two_in_ub ? "src1" : "src", instruction.src1);
  }
  Issue(core, plan);
}

constexpr uint32_t SetOf(Rounding rounding) { return 1U << static_cast<int>(rounding); }

// The modes in which the chip has a conversion, given that it has one.
uint32_t RoundingsOf(Type dst, Type src) {
  constexpr uint32_t kDefault = SetOf(Rounding::kDefault);
  constexpr uint32_t kNamed = SetOf(Rounding::kNearestEven) | SetOf(Rounding::kDown) |
                              SetOf(Rounding::kUp) | SetOf(Rounding::kNearestAway) |
                              SetOf(Rounding::kTowardZero);
  if (!IsFloat(dst)) {
    if (!IsFloat(src)) return kDefault;
    return abi::BitsOf(dst) <= 8 ? kDefault | kNamed : kNamed;
  }
  if (abi::BitsOf(src) < abi::BitsOf(dst)) return kDefault;
  if (src == Type::kF32 && dst == Type::kF16) return kDefault | kNamed | SetOf(Rounding::kOdd);
  return IsFloat(src) || src == Type::kI64 ? kNamed : kDefault | kNamed;
}

[[noreturn]] void FailOnRounding(const abi::ConvertInstruction& convert, uint32_t accepted) {
  static constexpr const char* kNames[] = {"none",  "rint",  "floor", "ceil",
                                           "round", "trunc", "odd"};
  std::string names;
  for (size_t i = 0; i < std::size(kNames); ++i) {
    if ((accepted >> i & 1) != 0) absl::StrAppend(&names, names.empty() ? "" : ", ", kNames[i]);
  }
  const auto given = static_cast<size_t>(convert.rounding);
  Fail(Fault::kBadArgument, "the rounding mode is %s; from %s to %s this chip has only: %s",
       given < std::size(kNames) ? kNames[given] : absl::StrCat(given), NameOf(convert.src_type),
       NameOf(convert.dst_type), names);
}

[[gnu::always_inline]] inline void IssueConversion(Core& core,
                                                   const abi::ConvertInstruction& convert) {
  core.RequireKind(abi::CoreKind::kVector);
  const bool saturate = !HasControl(
      core, IsFloat(convert.dst_type) ? abi::kControlKeepInfinities : abi::kControlWrapConversions);
  const numeric::Loop loop = numeric::FindConversion(convert.dst_type, convert.src_type, saturate);
  if (loop == nullptr) [[unlikely]] {
    Fail(Fault::kBadArgument, "this chip has no conversion from %s to %s", NameOf(convert.src_type),
         NameOf(convert.dst_type));
  }
  const bool dequantizes = convert.src_type == Type::kI32 && convert.dst_type == Type::kF16;
  const uint32_t accepted = RoundingsOf(convert.dst_type, convert.src_type);
  if (!dequantizes &&
      (convert.rounding > Rounding::kOdd || !(accepted & SetOf(convert.rounding)))) {
    FailOnRounding(convert, accepted);
  }

  LoopPlan plan(core, convert.lanes, convert.dst_type, convert.src_type);
  if (plan.empty()) return;
  plan.options().saturate = saturate;
  if (dequantizes) {
    plan.options().scale = DequantScale(core);
  } else {
    plan.options().rounding = convert.rounding;
  }
  plan.SetDestination(loop, convert.dst, false);
  plan.SetSource(0, "src", convert.src);
  Issue(core, plan);
}

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void Elementwise(const ElementwiseInstruction& instruction) {
  Enter(instruction.call, [&](Core& core) { isa::IssueArithmetic(core, instruction); });
}

void Convert(const ConvertInstruction& instruction) {
  Enter(instruction.call, [&](Core& core) { isa::IssueConversion(core, instruction); });
}

}  // namespace foothill::abi
