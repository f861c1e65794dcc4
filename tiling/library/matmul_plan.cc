#include "tiling/library/matmul_plan.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>
#include <tuple>
#include <vector>

#include "absl/strings/str_format.h"

namespace foothill::tiling {
namespace {

using AscendC::tiling::TCubeTiling;
using matmul_tiling::ScheduleType;
using matmul_tiling::TPosition;
using Axis = MatmulRequest::Axis;
using Matrix = MatmulRequest::Matrix;

constexpr int64_t kFractal = 16;
constexpr int64_t kSumBytes = 4;         // Of an element of L0C.
constexpr int64_t kQuantScaleBytes = 8;  // For each column.
constexpr int64_t kMxGroup = 32;         // Elements that share a scale of one byte.
constexpr int64_t kShortSide = 128;      // The best tile is this by twice this.
constexpr int64_t kResidentTiles = 3;    // Of A along M and along K, under N_BUFFER_33.
constexpr int64_t kLeastKSlice = 128;

struct Box {
  int64_t m, n, k;
};

int64_t Pieces(int64_t length, int64_t piece) { return (length + piece - 1) / piece; }
int64_t RoundUp(int64_t length, int64_t unit) { return Pieces(length, unit) * unit; }
int64_t FloorToPowerOfTwo(int64_t value) {
  return static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(value)));
}
bool IsSet(int32_t length) { return length > 0; }

int64_t Bits(const Matrix& matrix) { return matmul_tiling::DTYPE_BIT_TAB.at(matrix.type); }
int64_t Bytes(const Matrix& matrix, int64_t elements) { return Pieces(elements, 8) * Bits(matrix); }
int64_t PerBlock(const Matrix& matrix) { return 256 / Bits(matrix); }
bool IsInL1(const Matrix& matrix) { return matrix.position == TPosition::TSCM; }
bool IsInUb(const Matrix& matrix) {
  return matrix.position >= TPosition::VECIN && matrix.position <= TPosition::VECCALC;
}
bool IsMx(const MatmulRequest& request) {
  return request.mad == matmul_tiling::MatrixMadType::MXMODE;
}
bool FixesTile(const MatmulRequest& request) {
  return IsSet(request.m.tile.fixed) && IsSet(request.n.tile.fixed);
}

// The sides of the least tile: whole fractals, and whole blocks along each matrix's rows.
Box Granules(const MatmulRequest& request) {
  const Matrix& a = request.a;
  const Matrix& b = request.b;
  int64_t k = std::max(PerBlock(a), PerBlock(b));
  if (a.transposed || !b.transposed) k = std::max(k, kFractal);
  if (request.sparse || IsMx(request)) k = std::max(k, 2 * kMxGroup);
  return {std::max(kFractal, a.transposed ? PerBlock(a) : 0),
          std::max(kFractal, b.transposed ? 0 : PerBlock(b)), k};
}

// ---- Slices ----

// The lengths that a core's slice may have along one axis, longest first.
std::vector<int64_t> SliceLengths(const Axis& axis, int64_t granule, int64_t most_cuts) {
  const int64_t whole = axis.computed;
  if (IsSet(axis.slice.fixed)) return {std::min<int64_t>(axis.slice.fixed, whole)};
  const int64_t unit = std::lcm<int64_t>(IsSet(axis.tile.fixed) ? axis.tile.fixed : granule,
                                         std::max(axis.slice_multiple, 1));
  std::vector<int64_t> lengths;
  for (int64_t cuts = 1; cuts <= most_cuts; ++cuts) {
    const int64_t wanted = std::max<int64_t>(Pieces(whole, cuts), axis.slice.least);
    const int64_t length = std::min(RoundUp(wanted, unit), whole);
    if (IsSet(axis.slice.most) && length > axis.slice.most) continue;
    if (lengths.empty() || length < lengths.back()) lengths.push_back(length);
  }
  return lengths;
}

int64_t CountSlices(const MatmulRequest& request, const Box& slice) {
  // Each factor is limited, so that the product cannot overflow.
  const auto count = [&](const Axis& axis, int64_t length) {
    return std::min<int64_t>(Pieces(axis.computed, length), request.cores + 1);
  };
  return count(request.m, slice.m) * count(request.n, slice.n) *
         (request.may_cut_k ? count(request.k, slice.k) : 1);
}

// Lower is better. Kernels often have no code for tails, or launch usedCoreNum / 2 blocks, so cuts
// that suit them win unless they are much slower.
auto Rank(const MatmulRequest& request, const Box& slice) {
  constexpr double kLoadCost = 32;  // Of a row of A or a column of B, in elements of C.
  const int64_t slices = CountSlices(request, slice);
  const auto rows = static_cast<double>(RoundUp(slice.m, kFractal));
  const auto columns = static_cast<double>(RoundUp(slice.n, kFractal));
  double cost = rows * columns + (FixesTile(request) ? 0 : kLoadCost * (rows + columns));
  cost *= static_cast<double>(slice.k);
  if (request.m.computed % slice.m + request.n.computed % slice.n + request.k.computed % slice.k) {
    cost *= 1.5;
  }
  if (slices % 2 > request.cores % 2) cost *= 1.5;
  if (slice.k < request.k.computed) cost *= 2;
  const bool cuts_resident_a = IsInL1(request.a) && slice.m < request.m.computed;
  const bool one_column_of_tiles = slice.n == request.n.tile.fixed;
  return std::tuple(cuts_resident_a, cost, !one_column_of_tiles, rows + columns, slice.m);
}

// The ways to share the product among the cores, best first.
std::vector<Box> RankedSlices(const MatmulRequest& request) {
  const Box granule = Granules(request);
  // Every slice of K would add the bias.
  const bool cuts_k = request.may_cut_k && !request.has_bias;
  const auto ms = SliceLengths(request.m, granule.m, request.cores);
  const auto ns = SliceLengths(request.n, granule.n, request.cores);
  const bool short_k = request.config.scheduleType == ScheduleType::N_BUFFER_33;
  const auto ks =
      SliceLengths(request.k, short_k ? granule.k : kLeastKSlice, cuts_k ? request.cores : 1);
  if (ms.empty() || ns.empty() || ks.empty()) return {};

  // A caller who fixes more slices than there are cores hands them out in turn.
  const Box longest{ms[0], ns[0], ks[0]};
  const bool fixes_slice =
      IsSet(request.m.slice.fixed) || IsSet(request.n.slice.fixed) || IsSet(request.k.slice.fixed);
  if (fixes_slice && CountSlices(request, longest) > request.cores) return {longest};

  const auto overflows_l1 = [&](const Matrix& matrix, const Axis& axis, int64_t side, int64_t k) {
    return IsInL1(matrix) && request.cores > 1 && !IsSet(axis.slice.fixed) &&
           side * k > request.chip.l1 * 8 / Bits(matrix);
  };
  std::vector<Box> slices;
  for (const int64_t m : ms) {
    for (const int64_t n : ns) {
      for (const int64_t k : ks) {
        if (CountSlices(request, {m, n, k}) > request.cores) break;
        if (overflows_l1(request.a, request.m, m, k) || overflows_l1(request.b, request.n, n, k)) {
          continue;
        }
        slices.push_back({m, n, k});
      }
    }
  }
  std::ranges::stable_sort(slices, {}, [&](const Box& slice) { return Rank(request, slice); });
  return slices;
}

// ---- Tiles ----

// How many tiles of A and of B L1 holds at once.
struct Residency {
  Box steps{1, 1, 1};
  int64_t copies = 1;  // 2 for double buffering.
};

class SliceTiler {
 public:
  SliceTiler(const MatmulRequest& request, const Box& slice)
      : request_(request), slice_(slice), granule_(Granules(request)) {}

  MatmulPlan Plan() const {
    const Box least = LeastTile();
    if (const char* reason = Obstacle(least, LeastL0Copies())) {
      return absl::StrFormat("a tile of %d x %d x %d, the least for a slice of %d x %d x %d, %s",
                             least.m, least.n, least.k, slice_.m, slice_.n, slice_.k, reason);
    }
    const int64_t l0_copies = Obstacle(least, 2) == nullptr ? 2 : 1;
    Box tile = Widen(least, l0_copies);
    tile.k = Deepen(tile, l0_copies);
    return Describe(tile, ChooseResidency(tile));
  }

 private:
  bool Uses(ScheduleType schedule) const { return request_.config.scheduleType == schedule; }
  // Whether tiles alternate in L0 along M or N, which leaves no loop along K.
  bool TakesKAtOnce() const {
    return Uses(ScheduleType::OUTER_PRODUCT) &&
           (request_.config.mmConfigType != 0 || request_.batches > 0);
  }
  int64_t LeastL0Copies() const { return TakesKAtOnce() ? 2 : 1; }
  bool GoesAlongNFirst() const {
    return request_.config.traverse == matmul_tiling::MatrixTraverse::FIRSTN;
  }
  Box CountTiles(const Box& tile) const {
    return {Pieces(slice_.m, tile.m), Pieces(slice_.n, tile.n), Pieces(slice_.k, tile.k)};
  }

  Box LeastTile() const {
    const auto side = [](const Axis& axis, int64_t needed, int64_t granule) {
      return IsSet(axis.tile.fixed) ? axis.tile.fixed
                                    : RoundUp(std::max<int64_t>(needed, axis.tile.least), granule);
    };
    Box needed{1, 1, TakesKAtOnce() ? slice_.k : 1};
    if (Uses(ScheduleType::N_BUFFER_33)) {
      needed = {Pieces(slice_.m, kResidentTiles), 1, Pieces(slice_.k, kResidentTiles)};
    }
    return {side(request_.m, needed.m, granule_.m), side(request_.n, needed.n, granule_.n),
            RoundUp(side(request_.k, needed.k, granule_.k), granule_.k)};
  }

  static int64_t LongestSide(const Axis& axis, int64_t least, int64_t wanted, int64_t granule) {
    if (IsSet(axis.tile.fixed)) return least;
    if (IsSet(axis.tile.most)) wanted = std::min<int64_t>(wanted, axis.tile.most);
    return std::max(least, RoundUp(wanted, granule));
  }

  Residency LeastResidency(const Box& tile) const {
    const Box count = CountTiles(tile);
    if (Uses(ScheduleType::N_BUFFER_33)) return {{count.m, 1, count.k}};
    if (!TakesKAtOnce()) return {};
    if (GoesAlongNFirst()) return {{std::min<int64_t>(count.m, 2), 1, 1}};
    return {{1, std::min<int64_t>(count.n, 2), 1}};
  }

  // What Matmul itself takes. A matrix that is in L1 already is the kernel's.
  int64_t L1Bytes(const Box& tile, const Residency& held) const {
    const auto cached = [&](const Matrix& matrix, int64_t lines) {
      const int64_t elements = lines * tile.k * held.steps.k * held.copies;
      return (IsInL1(matrix) ? 0 : Bytes(matrix, elements)) +
             (IsMx(request_) ? elements / kMxGroup : 0);
    };
    const bool has_scales = request_.dequant == matmul_tiling::DequantType::TENSOR;
    return cached(request_.a, tile.m * held.steps.m) + cached(request_.b, tile.n * held.steps.n) +
           (request_.has_bias ? Bytes(request_.bias, tile.n) : 0) +
           (has_scales ? tile.n * kQuantScaleBytes : 0);
  }
  bool FitsL1(const Box& tile, const Residency& held) const {
    return L1Bytes(tile, held) <= request_.allowed.l1;
  }

  // Why `tile` cannot be used, or null.
  const char* Obstacle(const Box& tile, int64_t l0_copies) const {
    const MatmulRequest::Buffers& room = request_.allowed;
    if (tile.m * tile.n > room.l0c / kSumBytes) return "does not fit in L0C";
    if (Bytes(request_.a, tile.m * tile.k) * l0_copies > room.l0a) return "does not fit in L0A";
    if (Bytes(request_.b, tile.n * tile.k) * l0_copies > room.l0b) return "does not fit in L0B";
    if (request_.has_bias && Bytes(request_.bias, tile.n) > room.bias_table) {
      return "has more bias than the bias table holds";
    }
    const Box count = CountTiles(tile);
    if (Uses(ScheduleType::N_BUFFER_33) && std::max(count.m, count.k) > kResidentTiles) {
      return "cuts A into more than the 3 x 3 tiles of N_BUFFER_33";
    }
    if (TakesKAtOnce() && count.k > 1) return "does not cover K, as OUTER_PRODUCT needs";
    return FitsL1(tile, LeastResidency(tile)) ? nullptr : "does not fit in L1";
  }

  // Higher is better. A kernel that takes tiles into UB usually keeps two there, and often has no
  // code for a partial one.
  auto Merit(const Box& tile) const {
    int64_t worth = tile.m * tile.n;
    bool leaves_room = !TakesKAtOnce() || 2 * worth * kSumBytes <= request_.allowed.l0c;
    if (IsInUb(request_.c)) {
      leaves_room = leaves_room && 2 * Bytes(request_.c, worth) <= request_.chip.ub;
      if (tile.m >= slice_.m || slice_.m % tile.m == 0) worth *= 2;
      if (tile.n >= slice_.n || slice_.n % tile.n == 0) worth *= 2;
    }
    return std::tuple(leaves_room ? worth : -worth, -(tile.m + tile.n), tile.n);
  }

  Box Widen(const Box& least, int64_t l0_copies) const {
    const int64_t most_n =
        LongestSide(request_.n, least.n, std::min(slice_.n, 2 * kShortSide), granule_.n);
    const int64_t wanted_m = most_n <= kShortSide ? 2 * kShortSide : kShortSide;
    const int64_t most_m =
        LongestSide(request_.m, least.m, std::min(slice_.m, wanted_m), granule_.m);
    Box best = least;
    for (Box tile = least; tile.m <= most_m; tile.m += granule_.m) {
      for (tile.n = least.n; tile.n <= most_n; tile.n += granule_.n) {
        if (Obstacle(tile, l0_copies) == nullptr && Merit(tile) > Merit(best)) best = tile;
      }
    }
    return best;
  }

  // All of K if that fits, and else a power of two.
  int64_t Deepen(Box tile, int64_t l0_copies) const {
    const int64_t least = tile.k;
    for (tile.k = LongestSide(request_.k, least, slice_.k, granule_.k); tile.k > least;
         tile.k = FloorToPowerOfTwo(tile.k - 1)) {
      if (Obstacle(tile, l0_copies) == nullptr) return tile.k;
    }
    return least;
  }

  Residency ChooseResidency(const Box& tile) const {
    if (Uses(ScheduleType::N_BUFFER_33)) return LeastResidency(tile);
    // Steps along M and N change the order of the tiles. A kernel that takes tiles of the tiler's
    // choosing is spared that, since the vendor's tiler may have given it fewer.
    const Box count = CountTiles(tile);
    const bool may_reorder = !IsInUb(request_.c) || FixesTile(request_);
    const bool small = std::max({slice_.m, slice_.n, slice_.k}) <= request_.chip.l1;
    if (may_reorder && small && FitsL1(tile, {count})) return {count};
    if (TakesKAtOnce()) return LeastResidency(tile);
    if (const Residency all_of_k{{1, 1, count.k}}; FitsL1(tile, all_of_k)) return all_of_k;
    for (int64_t step = FloorToPowerOfTwo(count.k); step > 0; step /= 2) {
      if (const Residency part{{1, 1, step}, 2}; FitsL1(tile, part)) return part;
    }
    return {};
  }

  TCubeTiling Describe(const Box& tile, const Residency& held) const {
    const auto narrow = [](int64_t value) { return static_cast<int32_t>(value); };
    const auto copies = [](int64_t bytes, int64_t room) { return 2 * bytes <= room ? 2 : 1; };
    const int64_t sum_bytes = tile.m * tile.n * kSumBytes;
    TCubeTiling tiling;
    tiling.usedCoreNum = std::min(narrow(CountSlices(request_, slice_)), request_.cores);
    tiling.singleCoreM = narrow(slice_.m);
    tiling.singleCoreN = narrow(slice_.n);
    tiling.singleCoreK = narrow(slice_.k);
    tiling.baseM = narrow(tile.m);
    tiling.baseN = narrow(tile.n);
    tiling.baseK = narrow(tile.k);
    tiling.stepM = narrow(held.steps.m);
    tiling.stepN = narrow(held.steps.n);
    tiling.stepKa = tiling.stepKb = narrow(held.steps.k);
    tiling.depthA1 = narrow(held.steps.m * held.steps.k * held.copies);
    tiling.depthB1 = narrow(held.steps.n * held.steps.k * held.copies);
    tiling.iterateOrder = GoesAlongNFirst();
    tiling.dbL0A = copies(Bytes(request_.a, tile.m * tile.k), request_.allowed.l0a);
    tiling.dbL0B = copies(Bytes(request_.b, tile.n * tile.k), request_.allowed.l0b);
    tiling.dbL0C = TakesKAtOnce() ? copies(sum_bytes, request_.allowed.l0c) : 1;
    tiling.shareL1Size = narrow(L1Bytes(tile, held));
    tiling.shareL0CSize = narrow(sum_bytes * tiling.dbL0C);
    return tiling;
  }

  const MatmulRequest& request_;
  Box slice_;
  Box granule_;
};

// ---- The request as a whole ----

// Fills in each length that stands for another, and says what is wrong with the request.
std::optional<std::string> Complete(MatmulRequest& request) {
  if (!request.has_bias) request.bias = {};
  for (const auto& [name, matrix] : {std::pair("A", request.a), std::pair("B", request.b),
                                     std::pair("C", request.c), std::pair("bias", request.bias)}) {
    if (!matmul_tiling::DTYPE_BIT_TAB.contains(matrix.type)) {
      return absl::StrFormat("%s cannot have data type %d", name, static_cast<int>(matrix.type));
    }
  }
  if (!IsSet(request.cores)) return "SetDim has left no core to use";
  request.cores = std::min(request.cores, request.chip_cores);

  for (const auto& [name, axis] :
       {std::pair('M', &request.m), std::pair('N', &request.n), std::pair('K', &request.k)}) {
    if (axis->computed == MatmulRequest::kUnset) axis->computed = axis->stored;
    if (axis->stored == MatmulRequest::kUnset) axis->stored = axis->computed;
    if (!IsSet(axis->computed) || !IsSet(axis->stored)) {
      return absl::StrFormat("%c must be positive; set it with SetShape and SetOrgShape", name);
    }
  }
  if (request.stored_k_of_b == MatmulRequest::kUnset) request.stored_k_of_b = request.k.stored;
  if (!IsSet(request.stored_k_of_b)) return "Kb must be positive";

  for (const auto& [name, axis, unit] :
       {std::tuple('M', request.m, Granules(request).m),
        std::tuple('N', request.n, std::max(kFractal, PerBlock(request.b)))}) {
    const int64_t slice = IsSet(axis.slice.fixed) ? axis.slice.fixed : axis.computed;
    if (IsSet(axis.tile.fixed) && axis.tile.fixed % kFractal != 0) {
      return absl::StrFormat("SetFixSplit's base%c of %d is not a multiple of 16", name,
                             axis.tile.fixed);
    }
    if (axis.tile.fixed > RoundUp(slice, unit)) {
      return absl::StrFormat("SetFixSplit's base%c of %d is more than a core's %c of %d needs",
                             name, axis.tile.fixed, name, slice);
    }
  }
  return std::nullopt;
}

// Copies what the kernel needs to know of the request.
void PassOn(const MatmulRequest& request, TCubeTiling& tiling) {
  const auto fields = [](const MatmulRequest::Layout& layout) {
    return std::tie(layout.b, layout.s, layout.n, layout.g, layout.d);
  };
  tiling.M = request.m.stored;
  tiling.N = request.n.stored;
  tiling.Ka = request.k.stored;
  tiling.Kb = request.stored_k_of_b;
  tiling.isBias = request.has_bias;
  tiling.batchM = tiling.batchN = tiling.singleBatchM = tiling.singleBatchN = 1;
  std::tie(tiling.ALayoutInfoB, tiling.ALayoutInfoS, tiling.ALayoutInfoN, tiling.ALayoutInfoG,
           tiling.ALayoutInfoD) = fields(request.a_layout);
  std::tie(tiling.BLayoutInfoB, tiling.BLayoutInfoS, tiling.BLayoutInfoN, tiling.BLayoutInfoG,
           tiling.BLayoutInfoD) = fields(request.b_layout);
  std::tie(tiling.CLayoutInfoB, tiling.CLayoutInfoS1, tiling.CLayoutInfoN, tiling.CLayoutInfoG,
           tiling.CLayoutInfoS2) = fields(request.c_layout);
  tiling.BatchNum = request.batches;
  // Four factors of 1: scales are loaded as often as their matrices.
  tiling.mxTypePara = IsMx(request) ? 0x01010101 : 0;
}

}  // namespace

MatmulPlan PlanMatmul(MatmulRequest request) {
  if (auto mistake = Complete(request)) return *mistake;
  const std::vector<Box> slices = RankedSlices(request);
  if (slices.empty()) {
    return absl::StrFormat(
        "%d x %d x %d cannot be cut for %d cores into slices that obey SetSingleRange and "
        "SetAlignSplit, and whose TSCM matrices fit in L1",
        request.m.computed, request.n.computed, request.k.computed, request.cores);
  }
  for (const Box& slice : slices) {
    MatmulPlan plan = SliceTiler(request, slice).Plan();
    if (auto* tiling = std::get_if<TCubeTiling>(&plan)) {
      PassOn(request, *tiling);
      return plan;
    }
  }
  return SliceTiler(request, slices.front()).Plan();
}

}  // namespace foothill::tiling
