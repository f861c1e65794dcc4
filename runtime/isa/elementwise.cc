// Elementwise arithmetic and conversions.
#include "runtime/abi/elementwise.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "runtime/base/names.h"
#include "runtime/isa/loop_issue.h"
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

[[gnu::noinline]] void CheckShift(const abi::ElementwiseInstruction& shift) {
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

  PackedLoopPlan plan;
  plan.loop = loop;
  plan.options.saturate = saturate;
  plan.options.fixed[0] = instruction.scalar_source == ScalarSource::kSrc0;
  plan.options.fixed[1] = instruction.scalar_source == ScalarSource::kSrc1;
  if (operation == Operation::kAddDequantizeRelu) plan.options.scale = DequantScale(core);
  plan.scalar = instruction.scalar_source == ScalarSource::kNone ? 0 : instruction.scalar;
  plan.dst_bits = abi::BitsOf(instruction.dst_type);
  plan.src_bits = abi::BitsOf(instruction.src_type);
  plan.in_ub[0] = !plan.options.fixed[0];
  plan.in_ub[1] = !plan.options.fixed[1] && operation >= Operation::kAnd;
  plan.reads_dst = operation >= Operation::kAccumulateProduct;
  IssueLoop(core, plan, instruction.lanes, instruction.dst, instruction.src0, instruction.src1);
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

[[noreturn, gnu::noinline]] void FailOnRounding(const abi::ConvertInstruction& convert,
                                                uint32_t accepted) {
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

  PackedLoopPlan plan;
  plan.loop = loop;
  plan.options.saturate = saturate;
  if (dequantizes) {
    plan.options.scale = DequantScale(core);
  } else {
    plan.options.rounding = convert.rounding;
  }
  plan.dst_bits = abi::BitsOf(convert.dst_type);
  plan.src_bits = abi::BitsOf(convert.src_type);
  plan.in_ub[0] = true;
  IssueLoop(core, plan, convert.lanes, convert.dst, convert.src, convert.src);
}

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void Elementwise(const ElementwiseInstruction& instruction) {
  Enter(
      instruction.call, [&](Core & core) __attribute__((always_inline)) {
        isa::IssueArithmetic(core, instruction);
      });
}

void Convert(const ConvertInstruction& instruction) {
  Enter(
      instruction.call, [&](Core & core) __attribute__((always_inline)) {
        isa::IssueConversion(core, instruction);
      });
}

}  // namespace foothill::abi
