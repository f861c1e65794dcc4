#include "acl_compat/ascendc/matmul/geometry.h"

#include <algorithm>

#include "runtime/base/names.h"

namespace foothill::ascendc::matmul_engine {
namespace {

template <class T, class... Options>
bool IsAmong(T value, Options... options) {
  return ((value == options) || ...);
}

void CheckMatrixKinds(const char* call, const Problem& problem) {
  using enum abi::Type;
  using enum CubeFormat;
  const Traits& traits = problem.traits;
  const auto& [a, b] = traits.operands;
  const MatrixKind& c = traits.result;
  FOOTHILL_MATMUL_REQUIRE(
      call, a.type == b.type && IsAmong(a.type, kI4, kI8, kF16, kBF16, kF32),
      "A is %s and B is %s; they must both be int4b_t, int8_t, half, bfloat16_t or float",
      NameOf(a.type), NameOf(b.type));
  FOOTHILL_MATMUL_REQUIRE(call,
                          IsAmong(c.type, SumType(problem), kF16, kI8, kU8) ||
                              (c.type == kBF16 && SumType(problem) == kF32),
                          "a product of %s cannot give %s", NameOf(a.type), NameOf(c.type));
  FOOTHILL_MATMUL_REQUIRE(
      call,
      IsAmong(a.format, ND, NZ, VECTOR, SCALAR) && IsAmong(b.format, ND, NZ, SCALAR) &&
          IsAmong(c.format, ND, NZ, ND_ALIGN),
      "on this chip A may be ND, NZ or VECTOR, B ND or NZ, and C ND, ND_ALIGN or NZ");
  FOOTHILL_MATMUL_REQUIRE(
      call, c.space != abi::Space::kL0C || (c.format == NZ && c.type == SumType(problem)),
      "a C in CO1 must be NZ, and of %s", NameOf(SumType(problem)));
  FOOTHILL_MATMUL_REQUIRE(call,
                          !traits.config.isEnableChannelSplit ||
                              (c.space == abi::Space::kGlobal && c.format == NZ && c.type == kF32),
                          "isEnableChannelSplit needs a C of floats, in GM and NZ");
  FOOTHILL_MATMUL_REQUIRE(call, !traits.sparse || (a.type == kI8 && traits.config.doMultiDataLoad),
                          "a sparse B needs int8_t and the MDL configuration");
  FOOTHILL_MATMUL_REQUIRE(
      call, a.layout == LayoutMode::NONE || (a.type != kI4 && !LoadsInBulk(traits.config)),
      "matrices with a batch layout need the Norm configuration, and cannot be int4b_t");
  const MatmulConfig& config = traits.config;
  if (config.intraBlockPartSum || config.isCO1Shared || config.bmmOutMode != SINGLE_BATCH ||
      config.decompMode != DecompressionMode::DECOMP_NONE) {
    abi::Fail(call, abi::Fault::kUnsupported,
              "intraBlockPartSum, isCO1Shared, bmmOutMode and decompMode belong to other chips");
  }
}

void RequirePositive(const char* call,
                     std::initializer_list<std::pair<const char*, int32_t>> fields) {
  for (const auto& [name, value] : fields) {
    FOOTHILL_MATMUL_REQUIRE(call, value > 0, "%s is %d; it must be positive", name, value);
  }
}

void RequireRoom(const char* call, const char* what, uint64_t bytes, abi::Space space,
                 uint32_t shares = 1) {
  const uint32_t capacity = abi::CurrentCore().chip->BytesOf(space) / shares;
  FOOTHILL_MATMUL_REQUIRE(call, bytes <= capacity,
                          "the tiling's %s take %lu bytes, but have %u of %s", what, bytes,
                          capacity, NameOf(space));
}

uint64_t SumBytes(const TCubeTiling& tiling) {
  return uint64_t{sizeof(float)} * tiling.baseM * tiling.baseN * (tiling.dbL0C == 2 ? 2 : 1);
}

void CheckBaseBlock(const char* call, const Problem& problem) {
  const TCubeTiling& t = problem.tiling;
  const MatmulConfig& config = problem.traits.config;
  const abi::Type type = OperandType(problem);
  RequirePositive(call, {{"baseM", t.baseM},
                         {"baseN", t.baseN},
                         {"baseK", t.baseK},
                         {"depthA1", t.depthA1},
                         {"depthB1", t.depthB1},
                         {"stepM", t.stepM},
                         {"stepN", t.stepN}});
  const uint32_t k_unit = std::min(PerBlock(type), kFractalSide);
  const bool is_row =
      IsAmong(problem.traits.operands[kA].format, CubeFormat::VECTOR, CubeFormat::SCALAR);
  FOOTHILL_MATMUL_REQUIRE(
      call,
      (is_row || t.baseM % kFractalSide == 0) && t.baseN % kFractalSide == 0 &&
          t.baseK % k_unit == 0,
      "baseM, baseN and baseK are %d, %d and %d; they must be multiples of 16, 16 and %u", t.baseM,
      t.baseN, t.baseK, k_unit);
  FOOTHILL_MATMUL_REQUIRE(call, IsAmong(t.iterateOrder, 0, 1) && IsAmong(t.isBias, 0, 1),
                          "iterateOrder is %d and isBias %d; each must be 0 or 1", t.iterateOrder,
                          t.isBias);
  FOOTHILL_MATMUL_REQUIRE(
      call,
      !(config.doBasicBlock || config.doSpecialBasicBlock) ||
          (config.basicM == uint32_t(t.baseM) && config.basicN == uint32_t(t.baseN) &&
           config.basicK == uint32_t(t.baseK)),
      "the tiling's base block is %d by %d by %d, but the configuration's is %u by %u by %u",
      t.baseM, t.baseN, t.baseK, config.basicM, config.basicN, config.basicK);

  const bool doubled = config.isA2B2Shared || (t.dbL0A == 2 && t.dbL0B == 2);
  const uint64_t k = uint64_t{doubled ? 2U : 1U} * t.baseK;
  RequireRoom(call, "buffers of baseM by baseK", BytesIn(type, t.baseM * k), abi::Space::kL0A);
  RequireRoom(call, "buffers of baseK by baseN",
              BytesIn(type, t.baseN * k) / (problem.traits.sparse ? 2 : 1), abi::Space::kL0B);
  RequireRoom(call, "buffers of baseM by baseN", SumBytes(t), abi::Space::kL0C,
              t.shareMode == 1 ? 2 : 1);
}

void CheckBulkLoads(const char* call, const Problem& problem) {
  const TCubeTiling& t = problem.tiling;
  const MatmulConfig& config = problem.traits.config;
  RequirePositive(call, {{"stepKa", t.stepKa}, {"stepKb", t.stepKb}});
  const int64_t steps[2] = {t.stepM, t.stepN};
  const int64_t k_steps[2] = {t.stepKa, t.stepKb};
  const int64_t depths[2] = {t.depthA1, t.depthB1};
  const uint64_t k_blocks = UnitsIn(std::max(t.singleCoreK, 1), t.baseK);
  if (problem.traits.policy == Policy::kThreeByThree) {
    FOOTHILL_MATMUL_REQUIRE(
        call,
        t.stepM <= 3 && t.stepKa <= 3 && t.stepKa == t.stepKb && uint64_t(t.stepKa) == k_blocks,
        "stepM, stepKa and stepKb are %d, %d and %d; NBuffer33MatmulPolicy takes at most 3, and "
        "the "
        "last two must be the %lu blocks of singleCoreK",
        t.stepM, t.stepKa, t.stepKb, k_blocks);
    return;
  }
  for (const Side side : kSides) {
    const char operand = "AB"[side];
    const char axis = "MN"[side];
    const char letter = "ab"[side];
    const int64_t load = steps[side] * k_steps[side];
    FOOTHILL_MATMUL_REQUIRE(
        call, depths[side] == load || depths[side] == 2 * load,
        "depth%c1 is %ld; it must be step%c times stepK%c, which is %ld, or twice that", operand,
        depths[side], axis, letter, load);
    if (uint64_t(k_steps[side]) >= k_blocks) continue;
    FOOTHILL_MATMUL_REQUIRE(
        call, steps[side] <= (config.doSpecialMDL && side == kB ? 2 : 1),
        "step%c is %ld, but stepK%c does not cover singleCoreK, so it must be 1", axis, steps[side],
        letter);
    FOOTHILL_MATMUL_REQUIRE(call, config.doMTE2Preload != side + 1U,
                            "doMTE2Preload is %u, which needs stepK%c to cover singleCoreK",
                            config.doMTE2Preload, letter);
  }
  const auto nest = [](uint64_t x, uint64_t y) { return x % y == 0 || y % x == 0; };
  FOOTHILL_MATMUL_REQUIRE(
      call,
      nest(t.stepKa, t.stepKb) || nest(UnitsIn(k_blocks, t.stepKa), UnitsIn(k_blocks, t.stepKb)),
      "stepKa is %d and stepKb %d; one operand's loads must be a multiple of the other's", t.stepKa,
      t.stepKb);
}

uint64_t PanelBytes(const Problem& problem, Side side) {
  const MatrixKind& kind = problem.traits.operands[side];
  if (kind.space == abi::Space::kL1) return 0;
  const auto bytes = [&](bool transposed, uint32_t k) {
    return BytesInL1(problem, side, RowsAlongK(side, transposed), BaseOf(problem, side), k);
  };
  const uint32_t depth = side == kA ? problem.tiling.depthA1 : problem.tiling.depthB1;
  const uint32_t least = LeastDepth(problem);
  const uint64_t values = std::max({depth * bytes(kind.may_transpose, problem.tiling.baseK),
                                    bytes(kind.may_transpose, least), bytes(false, least)});
  return problem.traits.sparse && side == kB ? values + values / 4 : values;
}

// In some schedules each Iterate gives two neighbouring base blocks, where L0C holds them.
void PairBaseBlocks(Problem& problem) {
  TCubeTiling& t = problem.tiling;
  const Traits& traits = problem.traits;
  const bool outer = traits.config.scheduleType == ScheduleType::OUTER_PRODUCT;
  const bool along_m = outer && t.iterateOrder == 1;
  int32_t& step = along_m ? t.stepM : t.stepN;
  const Callbacks& callbacks = traits.callbacks;
  if (!(outer || traits.config.doSpecialMDL) || step % 2 != 0 ||
      traits.policy != Policy::kDefault || callbacks.copy_out != nullptr ||
      callbacks.copy_in[kA] != nullptr || callbacks.copy_in[kB] != nullptr ||
      (along_m ? t.depthA1 : t.depthB1) < 2 || (along_m ? t.baseM : t.baseN) > 256 ||
      2 * SumBytes(t) > abi::CurrentCore().chip->BytesOf(abi::Space::kL0C)) {
    return;
  }
  step /= 2;
  (along_m ? t.baseM : t.baseN) *= 2;
  (along_m ? t.depthA1 : t.depthB1) /= 2;
}

void CheckOperand(const char* call, const Problem& problem, Side side) {
  const Operand& operand = problem.operands[side];
  const MatrixKind& kind = problem.traits.operands[side];
  const char name = "AB"[side];
  FOOTHILL_MATMUL_REQUIRE(call, operand.form != Operand::Form::kNone,
                          "SetTensor%c has not been called", name);
  if (operand.form == Operand::Form::kScalar || kind.format == CubeFormat::VECTOR) {
    FOOTHILL_MATMUL_REQUIRE(call, problem.extent[side] == 1 && RowsAlongK(side, operand.transposed),
                            "%c is a vector or a scalar, so it cannot be transposed, and "
                            "singleCore%c must be 1, not %d",
                            name, "MN"[side], problem.extent[side]);
    return;
  }
  // Square fractals take the same room either way, and the vendor's own kernels rely on that.
  const bool square = kind.type == abi::Type::kF16 || kind.type == abi::Type::kBF16;
  FOOTHILL_MATMUL_REQUIRE(call, !operand.transposed || kind.may_transpose || square,
                          "%c is transposed, but its MatmulType does not have ISTRANS", name);
  if (kind.type != abi::Type::kI4) return;
  const bool along_k = RowsAlongK(side, operand.transposed);
  FOOTHILL_MATMUL_REQUIRE(call, side == kB || along_k, "an A of int4b_t cannot be transposed");
  FOOTHILL_MATMUL_REQUIRE(call,
                          ((along_k ? problem.k | problem.whole_k[side]
                                    : problem.extent[side] | problem.whole_extent[side]) &
                           1) == 0,
                          "the rows of %c must have an even number of int4b_t", name);
}

}  // namespace

uint32_t LeastDepth(const Problem& problem) {
  return std::max(PerBlock(OperandType(problem)), kFractalSide) * (problem.traits.sparse ? 2 : 1);
}

uint32_t RowsInL1(abi::Type type, bool rows_along_k, uint32_t rows) {
  return RoundedUp(rows, rows_along_k ? kFractalSide : std::max(PerBlock(type), kFractalSide));
}

uint64_t BytesInL1(const Problem& problem, Side side, bool rows_along_k, uint32_t extent,
                   uint32_t k) {
  const abi::Type type = OperandType(problem);
  if (problem.traits.sparse && side == kB) k = UnitsIn(k, 2);
  return uint64_t{abi::kBlockBytes} * RowsInL1(type, rows_along_k, rows_along_k ? extent : k) *
         UnitsIn(rows_along_k ? k : extent, PerBlock(type));
}

Room AdoptTiling(const char* call, Problem& problem) {
  TCubeTiling& t = problem.tiling;
  const MatmulConfig& config = problem.traits.config;
  if (config.iterateOrder != IterateOrder::UNDEF)
    t.iterateOrder = static_cast<int32_t>(config.iterateOrder);
  CheckMatrixKinds(call, problem);
  CheckBaseBlock(call, problem);
  if (LoadsInBulk(config)) CheckBulkLoads(call, problem);
  problem.bias_fits =
      t.baseN * sizeof(float) <= abi::CurrentCore().chip->BytesOf(abi::Space::kBias);
  PairBaseBlocks(problem);

  const bool fixed = config.doSpecialBasicBlock && config.singleCoreM != 0;
  problem.extent[kA] = fixed ? config.singleCoreM : t.singleCoreM;
  problem.extent[kB] = fixed ? config.singleCoreN : t.singleCoreN;
  problem.k = fixed ? config.singleCoreK : t.singleCoreK;
  problem.whole_extent[kA] = t.M;
  problem.whole_extent[kB] = t.N;
  problem.whole_k[kA] = t.Ka;
  problem.whole_k[kB] = t.Kb;
  problem.whole_result_columns = 0;

  const uint64_t panels[2] = {PanelBytes(problem, kA), PanelBytes(problem, kB)};
  RequireRoom(call, "depthA1 and depthB1 base blocks", panels[kA] + panels[kB], abi::Space::kL1);
  std::ranges::copy(panels, problem.panel_bytes);
  // A constant tiling has isBias set whether or not there is one, so these fault only when used.
  const uint64_t per_column =
      t.isBias * BytesIn(problem.traits.bias_type, 1) + (IsScaled(problem) ? sizeof(uint64_t) : 0);
  const uint64_t l1 = std::min<uint64_t>(panels[kA] + panels[kB] + t.baseN * per_column,
                                         abi::CurrentCore().chip->BytesOf(abi::Space::kL1));
  const bool kernel_has_l0c = problem.traits.result.space == abi::Space::kL0C;
  return {static_cast<uint32_t>(l1), static_cast<uint32_t>(kernel_has_l0c ? 0 : SumBytes(t))};
}

void CheckProduct(const char* call, const Problem& problem) {
  const Traits& traits = problem.traits;
  RequirePositive(call, {{"singleCoreM", problem.extent[kA]},
                         {"singleCoreN", problem.extent[kB]},
                         {"singleCoreK", problem.k},
                         {"M", problem.whole_extent[kA]},
                         {"N", problem.whole_extent[kB]},
                         {"Ka", problem.whole_k[kA]},
                         {"Kb", problem.whole_k[kB]}});
  for (const Side side : kSides) {
    CheckOperand(call, problem, side);
    FOOTHILL_MATMUL_REQUIRE(
        call,
        !(traits.config.doBasicBlock || traits.config.doSpecialBasicBlock) ||
            problem.extent[side] % BaseOf(problem, side) == 0,
        "singleCore%c is %d, but the BasicBlock configurations take only whole blocks of %u",
        "MN"[side], problem.extent[side], BaseOf(problem, side));
  }
  FOOTHILL_MATMUL_REQUIRE(call,
                          !traits.sparse || (problem.operands[kB].transposed &&
                                             problem.positions.value != 0 && problem.k % 4 == 0),
                          "a sparse B must be transposed, have SetSparseIndex, and have a multiple "
                          "of 4 for singleCoreK");
  FOOTHILL_MATMUL_REQUIRE(call, !IsScaled(problem) || problem.scaling != Problem::Scaling::kNone,
                          "a product of %s needs SetQuantScalar or SetQuantVector to give %s",
                          NameOf(OperandType(problem)), NameOf(traits.result.type));
}

uint32_t CountTiles(const Problem& problem) {
  const TCubeTiling& t = problem.tiling;
  return UnitsIn(problem.extent[kA], t.baseM) * UnitsIn(problem.extent[kB], t.baseN) *
         (problem.traits.config.isPartialOutput ? UnitsIn(problem.k, t.baseK) : 1);
}

// The order along m takes a band of stepN base blocks of n, runs through m with the band innermost,
// and goes on to the next band. The order along n is its mirror image.
Tile TileAt(const Problem& problem, uint32_t number) {
  const TCubeTiling& t = problem.tiling;
  Tile tile = {};
  tile.k = problem.k;
  if (problem.traits.config.isPartialOutput) {
    const uint32_t parts = UnitsIn(problem.k, t.baseK);
    tile.first_k = number % parts * t.baseK;
    tile.k = std::min<uint32_t>(t.baseK, problem.k - tile.first_k);
    number /= parts;
  }
  const Side leading = t.iterateOrder == 0 ? kA : kB;
  const Side banded = t.iterateOrder == 0 ? kB : kA;
  const uint64_t step = banded == kA ? t.stepM : t.stepN;
  const auto count = [&](Side side) {
    return UnitsIn(problem.extent[side], BaseOf(problem, side));
  };
  const uint32_t band_start = number / (step * count(leading)) * step;
  const uint32_t width = std::min(step, count(banded) - band_start);
  const uint32_t in_band = number - band_start * count(leading);
  tile.index[leading] = in_band / width;
  tile.index[banded] = band_start + in_band % width;
  for (const Side side : kSides) {
    tile.first[side] = tile.index[side] * BaseOf(problem, side);
    tile.extent[side] = std::min(BaseOf(problem, side), problem.extent[side] - tile.first[side]);
  }
  tile.skipped =
      (problem.traits.policy == Policy::kUpperTriangle && tile.index[kA] > tile.index[kB]) ||
      (problem.traits.policy == Policy::kLowerTriangle && tile.index[kA] < tile.index[kB]);
  return tile;
}

}  // namespace foothill::ascendc::matmul_engine
