#include "acl_compat/ascendc/matmul/product.h"

#include <algorithm>

#include "acl_compat/ascendc/matmul/tile_work.h"
#include "runtime/abi/move.h"
#include "runtime/abi/registers.h"

namespace foothill::ascendc::matmul_engine {
namespace {

// The axes of a batch layout: batches, a matrix's rows, heads, groups and a matrix's columns.
struct Axes {
  uint64_t b, s, n, g, d;
};

Axes AxesOf(const TCubeTiling& t, Side side) {
  const auto axes = [](auto... extents) {
    return Axes{static_cast<uint64_t>(std::max(extents, 1))...};
  };
  return side == kA
             ? axes(t.ALayoutInfoB, t.ALayoutInfoS, t.ALayoutInfoN, t.ALayoutInfoG, t.ALayoutInfoD)
             : axes(t.BLayoutInfoB, t.BLayoutInfoS, t.BLayoutInfoN, t.BLayoutInfoG, t.BLayoutInfoD);
}

uint64_t InterleavedRow(LayoutMode layout, const Axes& axes) {
  return axes.n * axes.g * axes.d * (layout == LayoutMode::SBNGD ? axes.b : 1);
}

// Where the nth matrix starts, in elements.
uint64_t StartOf(LayoutMode layout, const Axes& axes, uint64_t matrix) {
  if (layout == LayoutMode::SBNGD) return matrix * axes.d;
  const uint64_t in_row = layout == LayoutMode::BSNGD ? axes.n * axes.g : 1;
  return (matrix / in_row * in_row * axes.s + matrix % in_row) * axes.d;
}

// How many products add up to each result, which they do if C lacks the operands' axis G.
uint32_t ProductsPerResult(const Problem& problem) {
  const TCubeTiling& t = problem.tiling;
  if (problem.traits.operands[kA].layout == LayoutMode::NORMAL || t.CLayoutInfoG != 1) return 1;
  return std::max({t.ALayoutInfoG, t.BLayoutInfoG, 1});
}

// Which of an operand's matrices the nth product takes. It is repeated along each axis that is
// shorter than the other operand's.
uint64_t MatrixFor(const Problem& problem, const Batch& batch, Side side, uint32_t product) {
  if (problem.traits.operands[side].layout == LayoutMode::NORMAL) {
    return product / (std::ranges::max(batch.counts) / batch.counts[side]);
  }
  const Axes own = AxesOf(problem.tiling, side);
  const Axes other = AxesOf(problem.tiling, side == kA ? kB : kA);
  const uint64_t groups = std::max(own.g, other.g);
  const uint64_t heads = std::max(own.n, other.n);
  const uint64_t b = own.b < other.b ? 0 : product / groups / heads;
  return (b * own.n + product / groups % heads * own.n / heads) * own.g +
         product % groups * own.g / groups;
}

Source SourceIn(const Problem& problem, const Batch& batch, Side side, Source source, uint32_t loop,
                uint32_t product) {
  const MatrixKind& kind = problem.traits.operands[side];
  const Axes axes = AxesOf(problem.tiling, side);
  const uint64_t rows = source.rows_along_k ? problem.extent[side] : problem.k;
  const uint64_t columns = source.rows_along_k ? problem.k : problem.extent[side];
  const uint64_t padded_columns = RoundedUp(columns, PerBlock(kind.type));
  const bool padded = source.in_strips || kind.space == abi::Space::kUb;
  uint64_t matrix_stride = padded ? RoundedUp(rows, kFractalSide) * padded_columns : rows * columns;
  if (source.address.space == abi::Space::kL1) {
    source.stride = RowsInL1(kind.type, source.rows_along_k, rows);
    matrix_stride = source.stride * padded_columns;
  } else if (source.in_strips) {
    source.stride = RoundedUp(rows, kFractalSide);
  } else {
    source.stride = Interleaves(kind.layout) ? InterleavedRow(kind.layout, axes) : columns;
    if (Interleaves(kind.layout)) matrix_stride = padded ? padded_columns : columns;
    if (batch.strides[side] != 0) matrix_stride = batch.strides[side];
  }
  const uint64_t first = StartOf(kind.layout, axes, uint64_t{loop} * batch.counts[side]) +
                         MatrixFor(problem, batch, side, product) * matrix_stride;
  source.address = Beyond(source.address, BytesIn(kind.type, first));
  return source;
}

void MultiplyBatch(const Problem& problem, const Task& task, uint32_t loop) {
  const Matrices given(problem);
  const BatchResults results = ResultsOf(problem, task.batch, loop);
  const uint32_t terms = ProductsPerResult(problem);
  Output output = task.output;
  if (terms > 1 && output.atomic == 0)
    output.atomic = static_cast<uint8_t>(abi::AtomicOperation::kAdd);
  for (uint32_t product = 0; product < std::ranges::max(task.batch.counts); ++product) {
    const uint64_t result = product / terms;
    Matrices matrices = given;
    for (const Side side : kSides) {
      matrices.sources[side] =
          SourceIn(problem, task.batch, side, given.sources[side], loop, product);
    }
    matrices.biased = given.biased && product % terms == 0;
    if (problem.traits.config.isBiasBatch) {
      const uint64_t first = (uint64_t{loop} * results.count + result) * problem.extent[kB];
      matrices.bias = Beyond(given.bias, BytesIn(problem.traits.bias_type, first));
    }
    matrices.result_row_stride = results.row_stride;
    const uint64_t skip =
        BytesIn(problem.traits.result.type, results.start + result * results.matrix_stride);
    for (uint32_t number = 0; number < CountTiles(problem); ++number) {
      const Tile tile = TileAt(problem, number);
      MultiplyTile(task.call, problem, matrices, tile, problem.l0c, task.accumulate);
      StoreTile(task.call, problem, matrices, tile, output, skip);
    }
  }
}

void MultiplyAll(const Problem& problem, const Task& task, absl::FunctionRef<void()> progress) {
  const Matrices matrices(problem);
  const Output& output = task.output;
  const uint64_t tile_bytes =
      BytesIn(problem.traits.result.type, problem.tiling.baseM * problem.tiling.baseN);
  const bool stays = output.address.space == abi::Space::kL0C;
  uint64_t skip = 0;
  for (uint32_t number = task.tile; number < CountTiles(problem); ++number) {
    const Tile tile = TileAt(problem, number);
    if (!tile.skipped) {
      MultiplyTile(task.call, problem, matrices, tile,
                   stays ? output.address.value + skip : problem.l0c, task.accumulate);
      if (!stays) StoreTile(task.call, problem, matrices, tile, output, skip);
    }
    if (stays) {
      skip += RoundedUp(tile.extent[kA], kFractalSide) * RoundedUp(tile.extent[kB], kFractalSide) *
              sizeof(float);
    } else if (output.sequential) {
      skip += tile_bytes;
    }
    progress();
  }
}

}  // namespace

BatchResults ResultsOf(const Problem& problem, const Batch& batch, uint32_t loop) {
  const TCubeTiling& t = problem.tiling;
  const MatrixKind& c = problem.traits.result;
  const uint32_t unit = c.format == CubeFormat::NZ ? std::max(PerBlock(c.type), kFractalSide)
                        : c.format == CubeFormat::ND_ALIGN ? PerBlock(c.type)
                                                           : 1;
  const Axes axes{uint64_t(t.CLayoutInfoB), uint64_t(t.CLayoutInfoS1),
                  uint64_t(std::max(t.CLayoutInfoN, 1)), uint64_t(std::max(t.CLayoutInfoG, 1)),
                  RoundedUp(t.CLayoutInfoS2, unit)};
  // The results keep their places when a tail is set, unless each is a product of its own.
  const bool apart = problem.traits.config.batchMode == BatchMode::SINGLE_LARGE_THAN_L1;
  const uint64_t rows = apart ? problem.extent[kA] : t.singleCoreM;
  const uint64_t columns = RoundedUp(apart ? problem.extent[kB] : t.singleCoreN, unit);
  const uint32_t count = UnitsIn(std::ranges::max(batch.counts), ProductsPerResult(problem));
  const uint64_t start = StartOf(c.layout, axes, uint64_t{loop} * count);
  if (Interleaves(c.layout)) return {count, columns, InterleavedRow(c.layout, axes), start};
  return {count, rows * columns, Matrices(problem).result_row_stride, start};
}

void CheckBatch(const char* call, const Problem& problem, const Batch& batch, bool sequential) {
  const Traits& traits = problem.traits;
  const LayoutMode layout = traits.operands[kA].layout;
  const auto [fewer, more] =
      std::minmax<int32_t>({int32_t(batch.counts[kA]), int32_t(batch.counts[kB])});
  FOOTHILL_MATMUL_REQUIRE(call,
                          layout != LayoutMode::NONE &&
                              traits.operands[kB].layout != LayoutMode::NONE &&
                              traits.result.layout != LayoutMode::NONE,
                          "the MatmulType of each of A, B and C needs a LayoutMode");
  FOOTHILL_MATMUL_REQUIRE(
      call, fewer > 0 && more % fewer == 0,
      "batchA is %d and batchB %d; they must be positive, and one a multiple of the other",
      batch.counts[kA], batch.counts[kB]);
  FOOTHILL_MATMUL_REQUIRE(
      call,
      !Interleaves(traits.result.layout) || (!sequential && traits.result.format != CubeFormat::NZ),
      "a C in BSNGD or SBNGD can be neither NZ nor written sequentially");
  FOOTHILL_MATMUL_REQUIRE(call, !IsScaled(problem), "a batch cannot be quantised");
  uint64_t l1_bytes = 0;
  for (const Side side : kSides) {
    const MatrixKind& kind = traits.operands[side];
    const Axes axes = AxesOf(problem.tiling, side);
    FOOTHILL_MATMUL_REQUIRE(call, !Interleaves(kind.layout) || kind.format == CubeFormat::ND,
                            "an operand in BSNGD or SBNGD must be ND");
    FOOTHILL_MATMUL_REQUIRE(
        call, kind.layout != LayoutMode::BSNGD || batch.counts[side] <= axes.n * axes.g,
        "batch%c is %u, but a row of BSNGD has only %lu matrices", "AB"[side], batch.counts[side],
        axes.n * axes.g);
    const bool along_k = RowsAlongK(side, problem.operands[side].transposed);
    l1_bytes +=
        BytesInL1(problem, side, along_k, problem.extent[side], problem.k) *
        (traits.config.batchMode == BatchMode::BATCH_LARGE_THAN_L1 ? 1 : batch.counts[side]);
  }
  FOOTHILL_MATMUL_REQUIRE(
      call,
      traits.config.batchMode == BatchMode::SINGLE_LARGE_THAN_L1 ||
          l1_bytes <= abi::CurrentCore().chip->BytesOf(abi::Space::kL1),
      "its batchMode keeps %lu bytes of operands in L1, which is more than there is", l1_bytes);
}

void UsePrecision(const char* call, uint64_t precision) {
  constexpr uint64_t kBits = abi::cube::kReducedPrecision | abi::cube::kReducedTiesAway;
  const uint64_t control = abi::GetRegister(call, abi::Register::kControl);
  abi::SetRegister(call, abi::Register::kControl, (control & ~kBits) | precision);
}

void Perform(const Problem& problem, const Task& task, absl::FunctionRef<void()> progress) {
  if (task.kind == Task::Kind::kAll) return MultiplyAll(problem, task, progress);
  if (task.kind == Task::Kind::kBatch) {
    for (uint32_t loop = 0; loop < task.batch.loops; ++loop) {
      MultiplyBatch(problem, task, loop);
      progress();
    }
    return;
  }
  const Tile tile = TileAt(problem, task.tile);
  if (tile.skipped) return;
  if (task.kind == Task::Kind::kStore)
    return StoreTile(task.call, problem, Matrices(problem), tile, task.output, 0);
  const bool stays = task.output.address.space == abi::Space::kL0C;
  MultiplyTile(task.call, problem, Matrices(problem), tile,
               stays ? task.output.address.value : problem.l0c, task.accumulate);
}

}  // namespace foothill::ascendc::matmul_engine
