// Elementwise arithmetic.
#include "runtime/abi/elementwise.h"

#include "runtime/base/names.h"
#include "runtime/isa/loop_issue.h"
#include "runtime/isa/ub.h"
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

// Returns the instruction as the loops take it. On dav-3510 a distance may be any, or a tensor.
[[gnu::noinline]] abi::ElementwiseInstruction CheckShift(abi::ElementwiseInstruction shift,
                                                         abi::Arch arch) {
  const bool is_2201 = arch == abi::Arch::kDav2201;
  if (shift.scalar_source != ScalarSource::kSrc1) {
    if (is_2201) Fail(Fault::kUnsupported, "this chip shifts only by a scalar");
    return shift;
  }
  const uint32_t bits = abi::BitsOf(shift.src_type);
  const int64_t distance = static_cast<int64_t>(shift.scalar << (64 - bits)) >> (64 - bits);
  const bool too_far = distance < 0 || distance > bits;
  if (is_2201 ? too_far : distance < 0 && numeric::IsSignedInteger(shift.src_type)) {
    if (!is_2201) Fail(Fault::kBadArgument, "the shift is %d; it may not be negative", distance);
    Fail(Fault::kBadArgument, "the shift is %d; for %s it must be from 0 to %u", distance,
         NameOf(shift.src_type), bits);
  }
  if (too_far) shift.scalar = bits;
  if (shift.operation == Operation::kShiftRightRounded && (too_far || bits == 8 || bits == 64)) {
    shift.operation = Operation::kShiftRight;
  }
  return shift;
}

[[gnu::always_inline]] inline void IssueArithmetic(Core& core,
                                                   const abi::ElementwiseInstruction& instruction) {
  const Operation operation = instruction.operation;
  const abi::Arch arch = core.chip().arch;
  PackedLoopPlan plan;
  plan.options.saturate = numeric::ArithmeticSaturates(core.registers()[Register::kControl],
                                                       operation, instruction.dst_type, arch);
  plan.options.fixed[0] = instruction.scalar_source == ScalarSource::kSrc0;
  plan.options.fixed[1] = instruction.scalar_source == ScalarSource::kSrc1;
  if (arch == abi::Arch::kDav2201) {
    plan.loop = numeric::FindArithmetic(operation, instruction.dst_type, instruction.src_type,
                                        plan.options.saturate);
  } else {
    plan.options.rounding = instruction.rounding;
    // What overflows is the int64, before it becomes a float.
    if (instruction.src_type == abi::Type::kI64) {
      plan.options.saturate = numeric::ArithmeticSaturates(core.registers()[Register::kControl],
                                                           operation, abi::Type::kI64);
    }
    plan.loop =
        numeric::FindExtendedArithmetic(operation, instruction.dst_type, instruction.src_type,
                                        plan.options, instruction.keep_subnormals);
  }
  if (plan.loop == nullptr) [[unlikely]] {
    Fail(Fault::kBadArgument, "this chip has no such instruction with %s sources and a %s result",
         NameOf(instruction.src_type), NameOf(instruction.dst_type));
  }
  if (operation == Operation::kAddDequantizeRelu) plan.options.scale = DequantScale(core);
  plan.scalar = instruction.scalar_source == ScalarSource::kNone ? 0 : instruction.scalar;
  plan.dst_bits = abi::BitsOf(instruction.dst_type);
  plan.src_bits = abi::BitsOf(instruction.src_type);
  plan.in_ub[0] = !plan.options.fixed[0];
  plan.in_ub[1] = !plan.options.fixed[1] && abi::ReadsSecondSource(operation);
  plan.reads_dst = abi::ReadsDestination(operation);
  IssueLoop(core, plan, instruction.lanes, instruction.dst, instruction.src0, instruction.src1);
}

[[gnu::noinline]] void IssueShift(Core& core, const abi::ElementwiseInstruction& shift) {
  IssueArithmetic(core, CheckShift(shift, core.chip().arch));
}

// Only shows the read. The caller takes the value.
struct ScalarReadPlan {
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kElementwise;

  void Describe(Accesses& accesses) const { accesses.Read("the scalar", UbBytes(offset, bytes)); }
  void Execute(Core& /*core*/) const {}

  uint64_t offset;
  uint32_t bytes;
};

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void Elementwise(const ElementwiseInstruction& instruction) {
  Enter(
      instruction.call, [&](Core & core) __attribute__((always_inline)) {
        core.RequireKind(CoreKind::kVector);
        if (isa::IsShift(instruction.operation)) return isa::IssueShift(core, instruction);
        isa::IssueArithmetic(core, instruction);
      });
}

uint64_t ReadVectorScalar(const char* call, Address element, uint32_t bytes) {
  return Enter(call, [&](Core& core) {
    if (core.pipes().IsHeld(Pipe::kVector)) {
      foothill::Fail(Fault::kUnsupported,
                     "the scalar is an element of a tensor, but V waits for a flag that is set "
                     "later in the program");
    }
    const uint64_t offset = isa::UbOffset("the scalar", element, bytes);
    isa::RunPlan(core, isa::ScalarReadPlan{offset, bytes});
    uint64_t value = 0;
    std::memcpy(&value, isa::UbOf(core) + offset, bytes);
    return value;
  });
}

}  // namespace foothill::abi
