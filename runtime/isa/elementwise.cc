// Elementwise arithmetic.
#include "runtime/abi/elementwise.h"

#include "runtime/base/names.h"
#include "runtime/isa/loop_issue.h"
#include "runtime/numeric/saturation.h"

namespace foothill::isa {
namespace {

using abi::Fault;
using abi::Operation;
using abi::Register;
using abi::ScalarSource;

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
  const bool saturate = numeric::ArithmeticSaturates(
      core.registers()[Register::kControl], operation, instruction.dst_type, core.chip().arch);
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

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void Elementwise(const ElementwiseInstruction& instruction) {
  Enter(
      instruction.call, [&](Core & core) __attribute__((always_inline)) {
        isa::IssueArithmetic(core, instruction);
      });
}

}  // namespace foothill::abi
