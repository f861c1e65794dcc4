#include "acl_compat/ascendc/matmul/tile_work.h"

#include <algorithm>

#include "foothill/ascendc/cube/fixpipe.h"
#include "runtime/abi/move.h"
#include "runtime/abi/panel_product.h"
#include "runtime/core/enter.h"

namespace foothill::ascendc::matmul_engine {
namespace {

using abi::kBlockBytes;
using abi::Pipe;
using abi::Space;
using abi::cube::Panel;
using abi::cube::UnitFlag;

// How much of k one product takes if L1 has room: enough to spread the cost of reaching the sums,
// and little enough for the widened operands to stay in the CPU's caches.
constexpr uint32_t kBestDepth = 256;

uint32_t PanelStart(const Problem& problem, Side side) {
  return problem.l1 + (side == kB ? problem.panel_bytes[kA] : 0);
}
uint32_t BiasStart(const Problem& problem) {
  return PanelStart(problem, kB) + problem.panel_bytes[kB];
}
uint32_t ScalesStart(const Problem& problem) {
  return BiasStart(problem) +
         problem.tiling.isBias * BytesIn(problem.traits.bias_type, problem.tiling.baseN);
}

// The bytes from the start of a matrix in strips to the element at `outer` along m or n, and `k`.
uint64_t OffsetInStrips(const char* call, abi::Type type, bool rows_along_k, uint64_t strip_stride,
                        uint32_t outer, uint32_t k) {
  const uint32_t column = rows_along_k ? k : outer;
  FOOTHILL_MATMUL_REQUIRE(call, column % PerBlock(type) == 0,
                          "a base block starts at column %u of an NZ operand, whose strips have %u",
                          column, PerBlock(type));
  return column / PerBlock(type) * strip_stride + uint64_t{rows_along_k ? outer : k} * kBlockBytes;
}

// A row of `bytes`, filled out with zeros to a multiple of `unit`.
void StageRow(const char* call, uint32_t l1, abi::Address from, uint32_t bytes, uint32_t unit) {
  abi::MoveStrips(
      {call, {Space::kL1, l1}, from, 1, 1, bytes, unit, {0, unit, unit}, {0, bytes, unit}});
}

// Brings one operand of a tile into L1, a panel of k at a time.
class PanelLoader {
 public:
  PanelLoader(const char* call, const Problem& problem, const Source& source, const Tile& tile,
              Side side)
      : call_(call),
        problem_(problem),
        source_(source),
        tile_(tile),
        side_(side),
        type_(OperandType(problem)),
        sparse_(problem.traits.sparse && side == kB) {}

  bool resident() const { return source_.address.space == Space::kL1; }

  // The most of k that one Load can give from `k` on.
  uint32_t Reach(uint32_t k) const {
    if (resident()) return UINT32_MAX;
    if (callback() != nullptr) return CallbackDepth() - k % CallbackDepth();
    const uint32_t least = LeastDepth(problem_);
    const uint64_t bytes =
        BytesInL1(problem_, side_, source_.rows_along_k, tile_.extent[side_], least);
    const uint32_t reach = ValueBytes() / bytes * least;
    FOOTHILL_MATMUL_REQUIRE(call_, reach > 0, "%c is not in L1, as its MatmulType says",
                            "AB"[side_]);
    return reach;
  }

  Panel Load(uint32_t k, uint32_t depth) {
    if (resident()) {
      return Within(source_.address.value, source_.stride * kBlockBytes, tile_.first[side_], k);
    }
    if (callback() != nullptr) return LoadByCallback(k);
    const uint32_t start = PanelStart(problem_, side_);
    if (problem_.operands[side_].form == Operand::Form::kScalar) {
      const auto word = static_cast<uint32_t>(source_.address.value);
      abi::cube::Fill({call_,
                       {Space::kL1, start},
                       word,
                       1,
                       static_cast<uint32_t>(UnitsIn(depth, PerBlock(type_))),
                       0});
      return {start, kBlockBytes, true};
    }
    if (sparse_) {
      k /= 2;
      depth /= 2;
    }
    const bool along_k = source_.rows_along_k;
    const uint32_t rows = along_k ? tile_.extent[side_] : depth;
    const uint32_t columns = along_k ? depth : tile_.extent[side_];
    const Panel panel{start, RowsInL1(type_, along_k, rows) * kBlockBytes, along_k};
    source_.in_strips ? CopyStrips(panel, k, rows, columns) : CopyRows(panel, k, rows, columns);
    if (sparse_) CopyPositions(panel, k, columns);
    return panel;
  }

  uint32_t positions() const { return PanelStart(problem_, side_) + ValueBytes(); }

 private:
  auto callback() const -> std::decay_t<decltype(Callbacks::copy_in[0])> {
    return problem_.traits.callbacks.copy_in[side_];
  }
  uint32_t ValueBytes() const {
    return sparse_ ? problem_.panel_bytes[side_] / 5 * 4 : problem_.panel_bytes[side_];
  }

  Panel Within(uint32_t start, uint32_t strip_stride, uint32_t outer, uint32_t k) const {
    const uint32_t offset =
        OffsetInStrips(call_, type_, source_.rows_along_k, strip_stride, outer, k);
    return {start + offset, strip_stride, source_.rows_along_k};
  }

  void CopyStrips(const Panel& panel, uint32_t k, uint32_t rows, uint32_t columns) const {
    const uint64_t stride = source_.stride * kBlockBytes;
    const uint64_t offset =
        OffsetInStrips(call_, type_, panel.rows_along_k, stride, tile_.first[side_], k);
    abi::MoveInstruction move(call_, {Space::kL1, panel.offset}, Beyond(source_.address, offset),
                              uint64_t{rows} * kBlockBytes);
    move.Repeat(UnitsIn(columns, PerBlock(type_)), panel.strip_stride, stride);
    abi::Move(move);
  }

  void CopyRows(const Panel& panel, uint32_t k, uint32_t rows, uint32_t columns) const {
    FOOTHILL_MATMUL_REQUIRE(call_,
                            source_.stride <= UINT16_MAX * (type_ == abi::Type::kI4 ? 2 : 1) ||
                                rows == 1 || problem_.traits.config.intrinsicsCheck,
                            "the rows of %c have %lu elements; more than 65535 need "
                            "intrinsicsCheck in the configuration",
                            "AB"[side_], source_.stride);
    const uint64_t outer = tile_.first[side_];
    const uint64_t first =
        panel.rows_along_k ? outer * source_.stride + k : k * source_.stride + outer;
    abi::MoveStrips({call_,
                     {Space::kL1, panel.offset},
                     Beyond(source_.address, BytesIn(type_, first)),
                     1,
                     rows,
                     static_cast<uint32_t>(BytesIn(type_, columns)),
                     kBlockBytes,
                     {0, kBlockBytes, panel.strip_stride},
                     {0, BytesIn(type_, source_.stride), kBlockBytes}});
  }

  // They are in strips, with a quarter of a block for each block of values.
  void CopyPositions(const Panel& panel, uint32_t k, uint32_t columns) const {
    const uint64_t stride = RoundedUp(problem_.whole_extent[kB], kFractalSide) * kBlockBytes;
    const uint64_t offset = OffsetInStrips(call_, type_, true, stride, tile_.first[kB], k);
    abi::MoveInstruction move(call_, {Space::kL1, positions()},
                              Beyond(problem_.positions, offset / 4), panel.strip_stride / 4);
    move.Repeat(UnitsIn(columns, kBlockBytes), panel.strip_stride / 4, stride / 4);
    abi::Move(move);
  }

  // A callback copies a base block, or under the MDL configurations all of a step.
  uint32_t CallbackBlocks(int32_t of_a, int32_t of_b) const {
    return LoadsInBulk(problem_.traits.config) ? (side_ == kA ? of_a : of_b) : 1;
  }
  uint32_t CallbackDepth() const {
    return CallbackBlocks(problem_.tiling.stepKa, problem_.tiling.stepKb) * problem_.tiling.baseK;
  }

  Panel LoadByCallback(uint32_t k) {
    const uint32_t base = BaseOf(problem_, side_);
    const uint32_t blocks = CallbackBlocks(problem_.tiling.stepM, problem_.tiling.stepN);
    const uint32_t block = tile_.index[side_] / blocks * blocks;
    const uint32_t extent = std::min(blocks * base, problem_.extent[side_] - block * base);
    const uint32_t first_k = k - k % CallbackDepth();
    const uint32_t depth = std::min(CallbackDepth(), problem_.k - first_k);
    const uint32_t start = PanelStart(problem_, side_);
    if (std::exchange(called_for_k_, first_k) != first_k) {
      const auto position = side_ == kA ? AscendC::TPosition::A1 : AscendC::TPosition::B1;
      const AscendC::TBuffAddr place{problem_.panel_bytes[side_], start, nullptr,
                                     static_cast<uint8_t>(position)};
      const auto* gm = reinterpret_cast<const void*>(source_.address.value);
      const uint32_t k_block = first_k / problem_.tiling.baseK;
      side_ == kA ? callback()(place, gm, block, k_block, extent, depth, problem_.user_info,
                               problem_.user_data)
                  : callback()(place, gm, k_block, block, depth, extent, problem_.user_info,
                               problem_.user_data);
    }
    const uint32_t rows =
        RowsInL1(type_, source_.rows_along_k, source_.rows_along_k ? extent : depth);
    return Within(start, rows * kBlockBytes, tile_.first[side_] - block * base, k - first_k);
  }

  const char* call_;
  const Problem& problem_;
  const Source& source_;
  const Tile& tile_;
  Side side_;
  abi::Type type_;
  bool sparse_;
  uint32_t called_for_k_ = UINT32_MAX;
};

uint32_t LoadBias(const char* call, const Problem& problem, abi::Address bias, const Tile& tile) {
  const abi::Type type = problem.traits.bias_type;
  bias = Beyond(bias, BytesIn(type, tile.first[kB]));
  if (bias.space == Space::kL1) return bias.value;
  StageRow(call, BiasStart(problem), bias, BytesIn(type, tile.extent[kB]), kBlockBytes);
  return BiasStart(problem);
}

abi::Address LoadScales(const char* call, const Problem& problem, const Tile& tile) {
  const abi::Address scales = Beyond(problem.scales, tile.first[kB] * sizeof(uint64_t));
  if (scales.space == Space::kL1) {
    Sequence(call, Pipe::kMte2, Pipe::kFix);
    return scales;
  }
  Sequence(call, Pipe::kFix, Pipe::kMte2);
  StageRow(call, ScalesStart(problem), scales, tile.extent[kB] * sizeof(uint64_t),
           abi::TableBlockBytes(Space::kFixpipe));
  Sequence(call, Pipe::kMte2, Pipe::kFix);
  return {Space::kL1, ScalesStart(problem)};
}

// The store of a tile whose matrix starts at `start`, and how many bytes from there it reaches.
std::pair<abi::cube::StoreInstruction, uint64_t> DescribeTileStore(
    const char* call, const Problem& problem, const Matrices& matrices, const Tile& tile,
    abi::Address start, bool sequential) {
  using abi::cube::ResultLayout;
  const MatrixKind& c = problem.traits.result;
  abi::cube::StoreInstruction store = {
      .call = call,
      .dst = start,
      .src = {Space::kL0C, problem.l0c},
      .dst_type = c.type,
      .src_type = SumType(problem),
      .layout = ResultLayout::kRows,
      .unit_flag = UnitFlag::kIgnore,
      .scale_per_column = IsScaled(problem) && problem.scaling == Problem::Scaling::kPerColumn,
      .relu = problem.traits.config.enableRelu,
      .rows = tile.extent[kA],
      .columns = tile.extent[kB],
      .src_stride = static_cast<uint32_t>(RoundedUp(tile.extent[kA], kFractalSide)),
      .dst_stride = 0};
  const uint64_t row = sequential ? 0 : tile.first[kA];
  const uint64_t column = sequential ? 0 : tile.first[kB];
  uint64_t first = 0;
  uint64_t span = 0;
  if (c.format != CubeFormat::NZ) {
    store.dst_stride = sequential ? store.columns : matrices.result_row_stride;
    if (c.format == CubeFormat::ND_ALIGN && !sequential) {
      store.columns = RoundedUp(store.columns, std::min(PerBlock(c.type), kFractalSide));
    }
    first = row * store.dst_stride + column;
    span = uint64_t{store.rows - 1} * store.dst_stride + store.columns;
  } else {
    const bool split = problem.traits.config.isEnableChannelSplit;
    const uint32_t width = split ? PerBlock(c.type) : std::max(PerBlock(c.type), kFractalSide);
    const uint64_t height = sequential
                                ? store.src_stride
                                : RoundedUp(problem.whole_extent[kA], split ? kFractalSide : 1);
    store.layout = split ? ResultLayout::kHalfFractal : ResultLayout::kFractal;
    store.columns = RoundedUp(store.columns, std::min(width, kFractalSide));
    if (split) store.rows = store.src_stride;
    store.dst_stride = BytesIn(c.type, height * width) / kBlockBytes;
    first = column * height + row * width;
    span = ((UnitsIn(store.columns, width) - 1) * height + store.rows) * width;
  }
  store.dst = Beyond(start, BytesIn(c.type, first));
  return {store, BytesIn(c.type, first + span)};
}

void StoreByCallback(const Problem& problem, const Tile& tile,
                     const abi::cube::StoreInstruction& store) {
  const uint32_t strips = UnitsIn(tile.extent[kB], kFractalSide);
  const bool in_rows = store.layout == abi::cube::ResultLayout::kRows;
  AscendC::DataCopyOutParams params(
      strips, tile.extent[kA] * kFractalSide * sizeof(float) / kBlockBytes, 0, store.dst_stride,
      in_rows ? tile.extent[kB] : 0, problem.traits.config.enUnitFlag, tile.index[kA],
      tile.index[kB]);
  if (IsScaled(problem)) {
    const bool each = store.scale_per_column;
    params.quantMode = store.src_type == abi::Type::kF32   ? (each ? VQF322B8_PRE : QF322B8_PRE)
                       : store.dst_type == abi::Type::kF16 ? (each ? VDEQF16 : DEQF16)
                                                           : (each ? VREQ8 : REQ8);
    if (each) {
      params.cbufWorkspaceAddr = reinterpret_cast<uintptr_t>(
          abi::OnChipPointer(Space::kL1, LoadScales(store.call, problem, tile).value));
    } else {
      params.quantScalar = problem.scales.value;
    }
  }
  const uint32_t bytes = strips * kFractalSide * store.src_stride * sizeof(float);
  problem.traits.callbacks.copy_out(
      reinterpret_cast<const void*>(store.dst.value),
      {bytes, problem.l0c, nullptr, static_cast<uint8_t>(AscendC::TPosition::CO1)}, &params,
      problem.user_info, problem.user_data);
}

}  // namespace

Matrices::Matrices(const Problem& problem) : biased(problem.biased), bias(problem.bias) {
  const Traits& traits = problem.traits;
  for (const Side side : kSides) {
    const Operand& operand = problem.operands[side];
    const CubeFormat format = traits.operands[side].format;
    const bool along_k = RowsAlongK(side, operand.transposed);
    const bool in_l1 = operand.address.space == Space::kL1;
    // In L1 an operand is only this core's part, unless the whole tiling is constant.
    const bool whole = !in_l1 || (traits.constant && LoadsInBulk(traits.config));
    const uint32_t outer = whole ? problem.whole_extent[side] : problem.extent[side];
    const uint32_t k =
        (whole ? problem.whole_k[side] : problem.k) / (traits.sparse && side == kB ? 2 : 1);
    const uint32_t rows = along_k ? outer : k;
    sources[side] = {operand.address, along_k, in_l1 || format == CubeFormat::NZ,
                     along_k ? k : outer};
    if (in_l1) {
      sources[side].stride =
          format == CubeFormat::VECTOR ? 1 : RowsInL1(OperandType(problem), along_k, rows);
    } else if (format == CubeFormat::NZ) {
      sources[side].stride = RoundedUp(rows, kFractalSide);
    }
  }
  const uint32_t columns =
      problem.whole_result_columns != 0 ? problem.whole_result_columns : problem.whole_extent[kB];
  result_row_stride = RoundedUp(
      columns, traits.result.format == CubeFormat::ND_ALIGN ? PerBlock(traits.result.type) : 1);
}

void Sequence(const char* call, Pipe from, Pipe to) {
  Enter(call, [&](Core& core) { core.pipes().Order(from, to); });
}

void MultiplyTile(const char* call, const Problem& problem, const Matrices& matrices,
                  const Tile& tile, uint32_t l0c, bool accumulate) {
  using abi::cube::Addend;
  const Traits& traits = problem.traits;
  const bool kernel_has_l0c = traits.result.space == Space::kL0C;
  // The unit flags matter only where the kernel's own Fixpipe takes the sums.
  const bool flags =
      traits.config.enUnitFlag && (kernel_has_l0c || traits.callbacks.copy_out != nullptr);
  if (!kernel_has_l0c) {
    if (flags) abi::cube::ResetUnitFlags(call);
    Sequence(call, Pipe::kFix, Pipe::kMatrix);
  }
  PanelLoader left(call, problem, matrices.sources[kA], tile, kA);
  PanelLoader right(call, problem, matrices.sources[kB], tile, kB);
  abi::cube::PanelProductInstruction product = {.call = call,
                                                .result = l0c,
                                                .left = {},
                                                .right = {},
                                                .type = OperandType(problem),
                                                .addend = accumulate        ? Addend::kResult
                                                          : matrices.biased ? Addend::kBias
                                                                            : Addend::kZero,
                                                .unit_flag = UnitFlag::kIgnore,
                                                .bias_type = traits.bias_type,
                                                .bias = 0,
                                                .sparse = traits.sparse,
                                                .positions = right.positions(),
                                                .m = tile.extent[kA],
                                                .n = tile.extent[kB],
                                                .k = 0};
  for (uint32_t k = tile.first_k, end = k + tile.k; k < end; k += product.k) {
    product.k = std::min({kBestDepth, end - k, left.Reach(k), right.Reach(k)});
    Sequence(call, Pipe::kMte1, Pipe::kMte2);
    product.left = left.Load(k, product.k);
    product.right = right.Load(k, product.k);
    if (product.addend == Addend::kBias)
      product.bias = LoadBias(call, problem, matrices.bias, tile);
    if (flags) product.unit_flag = k + product.k == end ? UnitFlag::kFlip : UnitFlag::kKeep;
    // The product stands for MTE1's loads too.
    Sequence(call, Pipe::kMte2, Pipe::kMte1);
    Sequence(call, Pipe::kMte1, Pipe::kMatrix);
    abi::cube::MultiplyPanels(product);
    Sequence(call, Pipe::kMatrix, Pipe::kMte1);
    product.addend = Addend::kResult;
  }
}

void StoreTile(const char* call, const Problem& problem, const Matrices& matrices, const Tile& tile,
               const Output& output, uint64_t skip) {
  using abi::Register;
  const auto [store, reach] = DescribeTileStore(call, problem, matrices, tile,
                                                Beyond(output.address, skip), output.sequential);
  if (skip + reach > output.bytes) {
    abi::Fail(call, abi::Fault::kOutOfBounds, "the result reaches %lu bytes into a tensor of %lu%s",
              skip + reach, output.bytes,
              output.sequential ? "" : "; enSequentialWrite packs a tile");
  }
  if (output.atomic != 0) {
    abi::SetRegister(call, Register::kAtomicType, static_cast<uint64_t>(store.dst_type));
    abi::SetRegister(call, Register::kAtomicOperation, output.atomic);
  }
  Sequence(call, Pipe::kMatrix, Pipe::kFix);
  SetResultLayout(call, 1, 0, 0);
  if (problem.traits.callbacks.copy_out != nullptr && store.dst.space == Space::kGlobal) {
    StoreByCallback(problem, tile, store);
  } else if (store.scale_per_column) {
    StoreWithScales(store, LoadScales(call, problem, tile));
  } else {
    if (IsScaled(problem)) abi::SetRegister(call, Register::kFixpipeScale, problem.scales.value);
    abi::cube::Store(store);
  }
  if (output.atomic != 0) abi::SetRegister(call, Register::kAtomicOperation, 0);
}

}  // namespace foothill::ascendc::matmul_engine
