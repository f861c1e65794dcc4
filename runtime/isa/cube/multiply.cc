// The matrix product. It computes whole fractals of the result, from whatever pads the operands,
// but takes exactly k terms.
#include "runtime/isa/cube/fractal.h"
#include "runtime/isa/cube/unit_flags.h"
#include "runtime/isa/issue.h"
#include "runtime/numeric/matrix_product.h"

namespace foothill::isa {
namespace {

using abi::Fault;
using abi::Space;
using abi::Type;
using abi::cube::Addend;

constexpr uint32_t kMaxSide = 4095;

struct MultiplyPlan {
  static constexpr abi::Pipe pipe = abi::Pipe::kMatrix;
  static constexpr Flow flow = Flow::kMatrix;
  abi::cube::MultiplyInstruction multiply;
  FractalStrides left_strides;
  ReducedPrecision precision;

  bool by_vector() const { return multiply.m == 1 && !multiply.sparse; }
  uint32_t m_fractals() const { return DivideUp(multiply.m, kFractalRows); }
  uint32_t k_fractals() const { return DivideUp(multiply.k, ElementsPerBlock(multiply.left_type)); }
  uint32_t strips() const { return DivideUp(multiply.n, kStripColumns); }
  uint32_t rows() const { return by_vector() ? 1 : m_fractals() * kFractalRows; }
  uint32_t strip_stride() const { return m_fractals() * kResultFractalBytes; }

  Footprint Left() const {
    if (by_vector()) {
      return {multiply.left, DivideUp(multiply.k * abi::BitsOf(multiply.left_type), 8)};
    }
    return Footprint(multiply.left, kFractalBytes)
        .Repeat(k_fractals(), left_strides.along_k)
        .Repeat(m_fractals(), left_strides.across_k);
  }

  Footprint Result() const {
    return Footprint(multiply.result, rows() * kResultRowBytes).Repeat(strips(), strip_stride());
  }

  void Describe(Accesses& accesses) const {
    const uint64_t right_fractals = strips() * DivideUp(k_fractals(), multiply.sparse ? 2 : 1);
    accesses.Read("the left operand", Left(), kFractalBytes);
    accesses.Read("the right operand", Footprint(multiply.right, right_fractals * kFractalBytes),
                  kFractalBytes);
    if (multiply.addend == Addend::kBias) {
      accesses.Read("bias", Footprint(multiply.bias, strips() * kResultRowBytes), kResultRowBytes);
    }
    if (multiply.addend == Addend::kResult) accesses.Read("dst", Result(), kResultFractalBytes);
    accesses.Write("dst", Result(), kResultFractalBytes);
  }

  numeric::WordStrips<const std::byte> AddendIn(const CoreMemory& memory) const {
    alignas(kResultRowBytes) static constexpr std::byte kZeros[kResultRowBytes] = {};
    switch (multiply.addend) {
      case Addend::kResult:
        return {memory.At(multiply.result), kResultRowBytes, strip_stride()};
      case Addend::kBias:
        return {memory.At(multiply.bias), 0, kResultRowBytes};
      default:
        return {kZeros, 0, 0};
    }
  }

  void Execute(Core& core) const {
    const CoreMemory& memory = core.memory();
    numeric::Multiply({
        .type = multiply.left_type,
        .rows = rows(),
        .columns = strips() * kStripColumns,
        .k = multiply.k,
        .left = {memory.At(multiply.left), left_strides.across_k,
                 by_vector() ? kBlockBytes : left_strides.along_k, false},
        .right = {memory.At(multiply.right), kFractalBytes, RightStrides(strips()).along_k, false},
        .positions = multiply.sparse ? SparsePositions(core, multiply.right.value) : nullptr,
        .addend = AddendIn(memory),
        .result = {memory.At(multiply.result), kResultRowBytes, strip_stride()},
        .dropped_bits = precision.dropped_bits,
        .ties_away = precision.ties_away,
    });
  }
};

void CheckTypes(const abi::cube::MultiplyInstruction& multiply) {
  const Type type = multiply.left_type;
  const bool is_integer = type == Type::kI4 || type == Type::kI8;
  const bool is_float = type == Type::kF16 || type == Type::kBF16 || type == Type::kF32;
  if (multiply.right_type != type || !(is_integer || is_float) ||
      multiply.result_type != (is_integer ? Type::kI32 : Type::kF32)) {
    Fail(Fault::kBadArgument,
         "cannot multiply %s by %s into %s: the operands must be alike, and give %s if integers, "
         "else %s",
         NameOf(type), NameOf(multiply.right_type), NameOf(multiply.result_type),
         NameOf(Type::kI32), NameOf(Type::kF32));
  }
  if (multiply.sparse && type != Type::kI8) {
    Fail(Fault::kBadArgument, "a sparse product takes %s, not %s", NameOf(Type::kI8), NameOf(type));
  }
  if (type == Type::kI4) RequireMultiple("k, for 4-bit elements,", multiply.k, 2);
}

MultiplyPlan PlanMultiply(const Core& core, const abi::cube::MultiplyInstruction& multiply) {
  CheckTypes(multiply);
  RequireSpace("dst", multiply.result, {Space::kL0C});
  RequireSpace("the left operand", multiply.left, {Space::kL0A});
  RequireSpace("the right operand", multiply.right, {Space::kL0B});
  if (multiply.addend == Addend::kBias) RequireSpace("bias", multiply.bias, {Space::kBias});
  RequireRange("m", multiply.m, 0, kMaxSide);
  RequireRange("n", multiply.n, 0, kMaxSide);
  RequireRange("k", multiply.k, 0, kMostTerms);

  MultiplyPlan plan = {multiply, {}, PrecisionOf(core, multiply.left_type)};
  uint32_t stored_k_fractals = plan.k_fractals();
  if (multiply.left_type == Type::kF32 && multiply.left_rows_padded) {
    stored_k_fractals += stored_k_fractals % 2;
  }
  plan.left_strides = LeftStrides(core.chip(), plan.m_fractals(), stored_k_fractals);
  return plan;
}

}  // namespace
}  // namespace foothill::isa

void foothill::abi::cube::Multiply(const MultiplyInstruction& multiply) {
  Enter(multiply.call, [&](Core& core) {
    core.RequireKind(CoreKind::kCube);
    const isa::MultiplyPlan plan = isa::PlanMultiply(core, multiply);
    if (multiply.m == 0 || multiply.n == 0 || multiply.k == 0) return;
    isa::AwaitUnitFlags(core, Pipe::kMatrix, multiply.unit_flag, plan.Result());
    isa::Issue(core, plan);
  });
}
