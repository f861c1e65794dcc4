#include "runtime/abi/panel_product.h"

#include "runtime/isa/cube/fractal.h"
#include "runtime/isa/cube/unit_flags.h"
#include "runtime/isa/issue.h"
#include "runtime/numeric/formats.h"
#include "runtime/numeric/matrix_product.h"

namespace foothill::isa {
namespace {

struct PanelProductPlan {
  using Addend = abi::cube::Addend;
  using Panel = abi::cube::Panel;

  static constexpr abi::Pipe pipe = abi::Pipe::kMatrix;
  static constexpr Flow flow = Flow::kMatrix;
  static constexpr uint32_t kMostBiasedColumns = 512;
  // Of a sparse operand's values to their positions.
  static constexpr uint32_t kPositionsRatio = 4;

  abi::cube::PanelProductInstruction product;
  ReducedPrecision precision;

  static abi::Address InL1(uint32_t offset) { return {abi::Space::kL1, offset}; }
  abi::Address result() const { return {abi::Space::kL0C, product.result}; }
  uint32_t strips() const { return DivideUp(product.n, kStripColumns); }
  uint32_t strip_stride() const { return DivideUp(product.m, kFractalRows) * kResultFractalBytes; }
  uint32_t right_k() const { return product.sparse ? DivideUp(product.k, 2) : product.k; }

  Footprint Result() const { return {result(), uint64_t{strips()} * strip_stride()}; }

  // `extent` is along m or n. Each strip's rows are rounded up to a multiple of `unit`.
  Footprint BytesOf(const Panel& panel, uint32_t extent, uint32_t k, uint32_t unit) const {
    const uint32_t rows = panel.rows_along_k ? DivideUp(extent, unit) * unit : k;
    const uint32_t columns = panel.rows_along_k ? k : extent;
    return Footprint(InL1(panel.offset), uint64_t{rows} * kBlockBytes)
        .Repeat(DivideUp(columns, ElementsPerBlock(product.type)), panel.strip_stride);
  }

  Footprint Positions(uint32_t columns) const {
    return Footprint(InL1(product.positions), columns * kBlockBytes / kPositionsRatio)
        .Repeat(DivideUp(right_k(), kBlockBytes), product.right.strip_stride / kPositionsRatio);
  }

  void Describe(Accesses& accesses) const {
    accesses.Read("the left operand", BytesOf(product.left, product.m, product.k, 1), kBlockBytes);
    accesses.Read("the right operand", BytesOf(product.right, product.n, right_k(), 1),
                  kBlockBytes);
    // The arithmetic takes whole strips of the result, though nothing is left of their padding.
    CoreMemory& memory = accesses.core().memory();
    memory.Check("the right operand", BytesOf(product.right, product.n, right_k(), kFractalRows),
                 1);
    if (product.sparse) {
      accesses.Read("the positions", Positions(product.n));
      memory.Check("the positions", Positions(strips() * kStripColumns), 1);
    }
    if (product.addend == Addend::kBias) {
      accesses.Read("bias",
                    Footprint(InL1(product.bias), product.n * abi::BitsOf(product.bias_type) / 8));
    }
    if (product.addend == Addend::kResult) accesses.Read("dst", Result(), kResultFractalBytes);
    accesses.Write("dst", Result(), kResultFractalBytes);
  }

  // `row` has room for a bias.
  numeric::WordStrips<const std::byte> AddendIn(const CoreMemory& memory, float* row) const {
    if (product.addend == Addend::kResult) {
      return {memory.At(result()), kResultRowBytes, strip_stride()};
    }
    const bool biased = product.addend == Addend::kBias;
    std::fill_n(row, (biased ? strips() : 1) * kStripColumns, 0.0F);
    if (biased && product.bias_type == abi::Type::kF16) {
      const auto* halves = memory.At<numeric::Half>(InL1(product.bias));
      std::transform(halves, halves + product.n, row,
                     [](numeric::Half value) { return numeric::ToFloat(value); });
    } else if (biased) {
      std::memcpy(row, memory.At(InL1(product.bias)), product.n * sizeof(float));
    }
    return {reinterpret_cast<const std::byte*>(row), 0, biased ? kResultRowBytes : 0};
  }

  void ClearPadding(std::byte* sums) const {
    const uint32_t used = product.m * kResultRowBytes;
    for (uint32_t strip = 0; strip < strips(); ++strip) {
      std::memset(sums + strip * strip_stride() + used, 0, strip_stride() - used);
    }
    const uint32_t kept = product.n % kStripColumns * sizeof(float);
    std::byte* last = sums + (strips() - 1) * strip_stride();
    for (uint32_t row = 0; kept != 0 && row < product.m; ++row) {
      std::memset(last + row * kResultRowBytes + kept, 0, kResultRowBytes - kept);
    }
  }

  void Execute(Core& core) const {
    const CoreMemory& memory = core.memory();
    float row[kMostBiasedColumns];
    numeric::Multiply({
        .type = product.type,
        .rows = product.m,
        .columns = product.n,
        .k = product.k,
        .left = {memory.At(InL1(product.left.offset)), kFractalBytes, product.left.strip_stride,
                 !product.left.rows_along_k},
        .right = {memory.At(InL1(product.right.offset)), kFractalBytes, product.right.strip_stride,
                  !product.right.rows_along_k},
        .positions = product.sparse ? memory.At(InL1(product.positions)) : nullptr,
        .addend = AddendIn(memory, row),
        .result = {memory.At(result()), kResultRowBytes, strip_stride()},
        .dropped_bits = precision.dropped_bits,
        .ties_away = precision.ties_away,
    });
    ClearPadding(memory.At(result()));
  }
};

}  // namespace
}  // namespace foothill::isa

void foothill::abi::cube::MultiplyPanels(const PanelProductInstruction& product) {
  Enter(product.call, [&](Core& core) {
    using Plan = isa::PanelProductPlan;
    core.RequireKind(CoreKind::kCube);
    isa::RequireRange("k", product.k, 0, isa::kMostTerms);
    if (product.addend == Addend::kBias) {
      isa::RequireRange("n, with a bias,", product.n, 0, Plan::kMostBiasedColumns);
    }
    if (product.sparse && (product.type != Type::kI8 || !product.right.rows_along_k)) {
      foothill::Fail(Fault::kBadArgument, "a sparse operand must have rows of %s along k",
                     NameOf(Type::kI8));
    }
    if (product.m == 0 || product.n == 0 || product.k == 0) return;
    const Plan plan{product, isa::PrecisionOf(core, product.type)};
    isa::AwaitUnitFlags(core, Pipe::kMatrix, product.unit_flag, plan.Result());
    isa::Issue(core, plan);
  });
}
