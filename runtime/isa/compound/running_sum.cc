// Running sums along the rows or columns of a matrix.
#include "runtime/abi/function.h"
#include "runtime/isa/compound/float_runs.h"
#include "runtime/isa/issue.h"
#include "runtime/numeric/scratch.h"

namespace foothill::isa {
namespace {

struct RunningSumPlan {
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kReduction;

  void Describe(Accesses& accesses) const {
    const uint64_t row_bytes = uint64_t{columns} * abi::BitsOf(type) / 8;
    accesses.Read("src", UbBytes(src, row_bytes).Repeat(rows, row_bytes));
    accesses.Write("dst", UbBytes(dst, row_bytes).Repeat(rows, row_bytes));
  }

  void Execute(Core& core) const {
    const size_t count = size_t{rows} * columns;
    auto* const sums =
        reinterpret_cast<float*>(numeric::Scratch(InWholeLoops(count) * sizeof(float)));
    numeric::WidenRow(DenseRun(type, UbOf(core) + src, count), sums);
    if (along_rows) {
      for (float* row = sums; row != sums + count; row += columns) {
        for (uint32_t i = 1; i < columns; ++i) row[i] += row[i - 1];
      }
    } else {
      for (size_t i = columns; i < count; ++i) sums[i] += sums[i - columns];
    }
    numeric::NarrowRow(sums, saturate, DenseRun(type, UbOf(core) + dst, count));
  }

  abi::Type type;
  bool along_rows;
  bool saturate;
  uint32_t rows;
  uint32_t columns;
  uint64_t dst;
  uint64_t src;
};

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void RunningSum(const RunningSumInstruction& sum) {
  Enter(sum.call, [&](Core& core) {
    core.RequireKind(CoreKind::kVector);
    isa::CheckHalfOrFloat(sum.type);
    if (sum.rows == 0 || sum.columns == 0) return;
    isa::Issue(
        core, isa::RunningSumPlan{sum.type, sum.along_rows, isa::NarrowingSaturates(core, sum.type),
                                  sum.rows, sum.columns, isa::UbOffset("dst", sum.dst),
                                  isa::UbOffset("src", sum.src)});
  });
}

}  // namespace foothill::abi
