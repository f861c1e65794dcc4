#include "runtime/abi/tile.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <vector>

#include "runtime/abi/core.h"
#include "runtime/isa/issue.h"
#include "runtime/isa/ub.h"
#include "runtime/numeric/neighbours.h"
#include "runtime/numeric/rank.h"
#include "runtime/numeric/saturation.h"
#include "runtime/numeric/scratch.h"

namespace foothill::isa {
namespace {

using abi::Fault;
using abi::Operation;
using abi::Type;
using numeric::BFloat16;
using numeric::Half;
using Fold = abi::TileFoldInstruction::Fold;
using Function = abi::TileMapInstruction::Function;

// Calls `visit` with a value of whichever of the candidates is `type`.
template <class... Candidates, class Visit>
void WithType(Type type, Visit visit) {
  if (!((type == numeric::TypeOf<Candidates>() && (visit(Candidates()), true)) || ...)) {
    Fail(Fault::kBadArgument, "this operation does not take %s", NameOf(type));
  }
}

// Floats compute as float, and integers as unsigned ones, which wrap.
template <class T>
auto Widen(T value) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>>(value);
  } else if constexpr (std::is_same_v<T, float>) {
    return value;
  } else {
    return numeric::ToFloat(value);
  }
}

template <class T, class Wide>
T Narrow(Wide value) {
  if constexpr (std::is_same_v<T, Half>) {
    return numeric::ToHalf(value);
  } else if constexpr (std::is_same_v<T, BFloat16>) {
    return numeric::ToBFloat16(value);
  } else {
    return static_cast<T>(value);
  }
}

template <class T>
class Rows {
 public:
  Rows() = default;
  Rows(const char* role, const abi::TileOperand& tile)
      : start_(UbOffset(role, tile.address)), step_(uint64_t{tile.row_stride} * sizeof(T)) {}

  uint64_t OffsetOf(uint32_t row, uint32_t column = 0) const {
    return start_ + row * step_ + column * sizeof(T);
  }

  Footprint Region(uint32_t rows, uint32_t columns) const {
    const uint64_t row_bytes = columns * sizeof(T);
    if (row_bytes == step_) return UbBytes(start_, rows * row_bytes);
    return UbBytes(start_, row_bytes).Repeat(rows, step_);
  }

 private:
  uint64_t start_ = 0;
  uint64_t step_ = 0;
};

class Results {
 public:
  Results(const char* role, const abi::TileFoldInstruction::Results& results, uint32_t bytes)
      : role_(role),
        start_(results.stride == 0 ? 0 : UbOffset(role, results.address, bytes)),
        step_(uint64_t{results.stride} * bytes),
        bytes_(bytes) {}

  bool wanted() const { return step_ != 0; }

  void Declare(Accesses& accesses, uint32_t count) const {
    if (!wanted()) return;
    accesses.Write(role_, step_ == bytes_ ? UbBytes(start_, count * step_)
                                          : UbBytes(start_, bytes_).Repeat(count, step_));
  }

  template <class T>
  void Store(std::byte* ub, uint32_t line, T value) const {
    if (!wanted()) return;
    std::byte* const to = ub + start_ + line * step_;
    if (bytes_ >= sizeof(T)) return WriteAs(to, value);
    std::memcpy(to, &value, bytes_);
  }

  template <class T>
  void StoreAll(std::byte* ub, const std::vector<T>& values) const {
    if (step_ == sizeof(T)) {
      std::memcpy(ub + start_, values.data(), values.size() * sizeof(T));
      return;
    }
    for (uint32_t line = 0; line < values.size(); ++line) Store(ub, line, values[line]);
  }

 private:
  const char* role_;
  uint64_t start_;
  uint64_t step_;
  uint32_t bytes_;
};

// Calls `join(left, right)` up a binary tree over `count` nodes. Each result replaces the left
// node.
template <class Join>
void JoinNeighbours(uint32_t count, Join join) {
  for (uint32_t gap = 1; gap < count; gap *= 2) {
    for (uint32_t left = 0; left + gap < count; left += 2 * gap) join(left, left + gap);
  }
}

// Partial is the type of the tree's inner nodes.
template <class T, class Partial = T>
class FoldPlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kReduction;

  FoldPlan(Core& core, const abi::TileFoldInstruction& fold)
      : fold_(fold.fold == Fold::kMean ? Fold::kSum : fold.fold),
        divides_(fold.fold == Fold::kMean),
        saturates_(std::is_same_v<Partial, Half> && fold_ == Fold::kSum &&
                   numeric::ArithmeticSaturates(core.registers()[abi::Register::kControl],
                                                Operation::kAdd, Type::kF16, core.chip().arch)),
        of_rows_(fold.of_rows),
        rows_(fold.rows),
        columns_(fold.columns),
        src_("src", fold.src),
        values_("dst", fold.values, sizeof(T)),
        indices_("the indices", fold.indices, fold.index_bytes) {}

  void Describe(Accesses& accesses) const {
    accesses.Read("src", src_.Region(rows_, columns_));
    values_.Declare(accesses, lines());
    indices_.Declare(accesses, lines());
  }

  void Execute(Core& core) const {
    std::byte* const ub = UbOf(core);
    // All is read before anything is written, so the results may lie over the source.
    std::vector<Partial> elements;
    ReadLines(ub, elements);
    const uint32_t length = elements.size() / lines();
    if (!kWide && length == 1 && !divides_ && !indices_.wanted()) {
      return values_.StoreAll(ub, elements);
    }
    for (uint32_t line = 0; line < lines(); ++line) {
      Partial* const first = &elements[uint64_t{line} * length];
      if (fold_ == Fold::kSum || fold_ == Fold::kProduct) {
        values_.Store(ub, line, Finish(Tree(first, length)));
        continue;
      }
      const Partial* const best = std::max_element(
          first, first + length, [&](Partial a, Partial b) { return Rank(a) < Rank(b); });
      values_.Store(ub, line, Finish(*best));
      indices_.Store(ub, line, static_cast<uint32_t>(best - first));
    }
  }

 private:
  static constexpr bool kWide = !std::is_same_v<T, Partial>;
  static constexpr uint32_t kWidth = abi::kRepeatBytes / sizeof(Partial);

  uint32_t lines() const { return of_rows_ ? rows_ : columns_; }

  // Lays the lines side by side. Where the vector loops can, they have already taken the lower
  // levels of the tree.
  void ReadLines(const std::byte* ub, std::vector<Partial>& elements) const {
    if constexpr (std::is_same_v<T, float> || std::is_same_v<T, Half>) {
      if (!indices_.wanted()) {
        if (of_rows_ && fold_ != Fold::kProduct) return FoldRepeats(ub, elements);
        if (!of_rows_ && !kWide) return FoldColumns(ub, elements);
      }
    }
    elements.resize(uint64_t{rows_} * columns_);
    for (uint32_t row = 0; row < rows_; ++row) {
      for (uint32_t column = 0; column < columns_; ++column) {
        Partial& element = elements[of_rows_ ? row * columns_ + column : column * rows_ + row];
        const T value = ReadAs<T>(ub + src_.OffsetOf(row, column));
        if constexpr (kWide) {
          element = static_cast<Partial>(Widen(value));
        } else {
          element = value;
        }
      }
    }
  }

  // Leaves one element for each repeat's worth of a row, or for all of it if a batch is whole rows.
  void FoldRepeats(const std::byte* ub, std::vector<Partial>& elements) const {
    constexpr uint32_t kBatch = 64;
    constexpr float kInfinity = std::numeric_limits<float>::infinity();
    constexpr float kIdentities[] = {-0.0F, -kInfinity, kInfinity};
    const T identity = Narrow<T>(kIdentities[static_cast<int>(fold_)]);
    const uint32_t per_row = (columns_ + kWidth - 1) / kWidth;
    const uint32_t joined = kBatch % per_row == 0 ? per_row : 1;
    const numeric::Fold levels{static_cast<abi::Reduction>(fold_), numeric::TypeOf<Partial>(),
                               static_cast<uint32_t>(std::countr_zero(kWidth * joined)),
                               saturates_};
    const uint32_t repeats = rows_ * per_row;
    const bool dense =
        src_.OffsetOf(1) - src_.OffsetOf(0) == columns_ * sizeof(T) && columns_ % kWidth == 0;
    elements.resize(repeats / joined);
    alignas(64) T staged[kBatch * kWidth];
    alignas(64) std::byte results[kBatch * abi::kRepeatBytes / 2];
    for (uint32_t first = 0; first < repeats; first += kBatch) {
      const uint32_t count = std::min(kBatch, repeats - first);
      for (uint32_t i = 0; !dense && i < count; ++i) {
        const uint32_t column = (first + i) % per_row * kWidth;
        const uint32_t taken = std::min(kWidth, columns_ - column);
        T* const to = &staged[uint64_t{i} * kWidth];
        std::memcpy(to, ub + src_.OffsetOf((first + i) / per_row, column), taken * sizeof(T));
        std::fill(to + taken, to + kWidth, identity);
      }
      const std::byte* leaves = dense ? ub + src_.OffsetOf(0, first * kWidth)
                                      : reinterpret_cast<const std::byte*>(staged);
      if constexpr (kWide) {
        std::byte* const widened = numeric::Scratch(size_t{count} * abi::kRepeatBytes);
        numeric::FindConversion(Type::kF32, Type::kF16, false)(
            {widened, nullptr, {leaves, nullptr}, size_t{count} * kWidth}, {});
        leaves = widened;
      }
      numeric::FoldNeighbours(levels, leaves, count, results);
      std::memcpy(&elements[first / joined], results, count / joined * sizeof(Partial));
    }
  }

  // Leaves one element for each column: the nodes of the tree are whole rows.
  void FoldColumns(const std::byte* ub, std::vector<Partial>& elements) const {
    constexpr Operation kOperations[] = {Operation::kAdd, Operation::kMax, Operation::kMin,
                                         Operation::kMul};
    constexpr Type kType = numeric::TypeOf<T>();
    const numeric::Loop loop =
        numeric::FindArithmetic(kOperations[static_cast<int>(fold_)], kType, kType, saturates_);
    const size_t lanes =
        (columns_ + numeric::kLoopLanes - 1) / numeric::kLoopLanes * numeric::kLoopLanes;
    const size_t pitch = lanes * sizeof(T), row_bytes = columns_ * sizeof(T);
    std::byte* const nodes = numeric::Scratch(rows_ * pitch);
    for (uint32_t row = 0; row < rows_; ++row) {
      std::memcpy(nodes + row * pitch, ub + src_.OffsetOf(row), row_bytes);
      std::memset(nodes + row * pitch + row_bytes, 0, pitch - row_bytes);
    }
    JoinNeighbours(rows_, [&](uint32_t left, uint32_t right) {
      std::byte* const into = nodes + left * pitch;
      loop({into, nullptr, {into, nodes + right * pitch}, lanes}, {.saturate = saturates_});
    });
    elements.resize(columns_);
    std::memcpy(elements.data(), nodes, row_bytes);
  }

  Partial Tree(Partial* nodes, uint32_t count) const {
    JoinNeighbours(count, [&](uint32_t left, uint32_t right) {
      const auto a = Widen(nodes[left]);
      const auto b = Widen(nodes[right]);
      auto joined = fold_ == Fold::kSum ? a + b : a * b;
      if constexpr (std::is_same_v<Partial, Half>) {
        constexpr float kMost = numeric::kHalfMax;
        if (saturates_) joined = std::isnan(joined) ? 0 : std::clamp(joined, -kMost, kMost);
      }
      nodes[left] = Narrow<Partial>(joined);
    });
    return nodes[0];
  }

  T Finish(Partial root) const {
    if constexpr (!std::is_integral_v<T>) {
      if (divides_) return Narrow<T>(Widen(root) / static_cast<float>(of_rows_ ? columns_ : rows_));
    }
    if constexpr (!kWide) {
      return root;
    } else if constexpr (std::is_integral_v<T>) {
      return static_cast<T>(std::clamp<int64_t>(root, numeric::kLowest<T>, numeric::kHighest<T>));
    } else {
      return Narrow<T>(root);
    }
  }

  // The higher, the nearer to being the result.
  uint64_t Rank(Partial value) const { return numeric::RankOf(value, fold_ == Fold::kMax); }

  Fold fold_;
  bool divides_;
  bool saturates_;
  bool of_rows_;
  uint32_t rows_;
  uint32_t columns_;
  Rows<T> src_;
  Results values_;
  Results indices_;
};

uint32_t WrappingPower(int64_t base, int64_t exponent) {
  if (exponent < 0 && base != 1 && base != -1) return 0;
  uint32_t power = 1;
  auto square = static_cast<uint32_t>(base);
  for (int64_t rest = std::abs(exponent); rest != 0; rest /= 2, square *= square) {
    if (rest % 2 != 0) power *= square;
  }
  return power;
}

template <class T>
T WithSignOfDivisor(T remainder, T divisor) {
  return remainder != 0 && (remainder < 0) != (divisor < 0) ? remainder + divisor : remainder;
}

int64_t Apply(Function function, int64_t a, int64_t b) {
  const uint64_t distance = std::min<uint64_t>(b, 32);
  if (function == Function::kShiftLeft) return a << distance;
  if (function == Function::kShiftRight) return a >> distance;
  if (function == Function::kPower) return WrappingPower(a, b);
  if (function == Function::kQuotient) return b == 0 ? 0 : a / b;
  if (function == Function::kInverseQuotient) return a == 0 ? 0 : b / a;
  const int64_t remainder = b == 0 ? 0 : a % b;
  return function == Function::kFlooredRemainder ? WithSignOfDivisor(remainder, b) : remainder;
}

float Apply(Function function, float a, float b) {
  if (function == Function::kPower) return std::pow(a, b);
  if (function == Function::kQuotient) return a / b;
  if (function == Function::kInverseQuotient) return b / a;
  const float remainder = std::fmod(a, b);
  return function == Function::kFlooredRemainder ? WithSignOfDivisor(remainder, b) : remainder;
}

template <class T>
class MapPlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kElementwise;

  explicit MapPlan(const abi::TileMapInstruction& map)
      : function_(map.function),
        rows_(map.rows),
        columns_(map.columns),
        dst_("dst", map.dst),
        a_("src0", map.a),
        b_(map.b_is_scalar ? Rows<T>() : Rows<T>("src1", map.b)),
        b_is_scalar_(map.b_is_scalar),
        scalar_(ReadAs<T>(reinterpret_cast<const std::byte*>(&map.scalar))) {}

  void Describe(Accesses& accesses) const {
    accesses.Read("src0", a_.Region(rows_, columns_));
    if (!b_is_scalar_) accesses.Read("src1", b_.Region(rows_, columns_));
    accesses.Write("dst", dst_.Region(rows_, columns_));
  }

  void Execute(Core& core) const {
    using Wide = std::conditional_t<std::is_integral_v<T>, int64_t, float>;
    std::byte* const ub = UbOf(core);
    for (uint32_t row = 0; row < rows_; ++row) {
      for (uint32_t column = 0; column < columns_; ++column) {
        const T a = ReadAs<T>(ub + a_.OffsetOf(row, column));
        const T b = b_is_scalar_ ? scalar_ : ReadAs<T>(ub + b_.OffsetOf(row, column));
        WriteAs(ub + dst_.OffsetOf(row, column),
                static_cast<T>(Apply(function_, Wide{a}, Wide{b})));
      }
    }
  }

 private:
  Function function_;
  uint32_t rows_;
  uint32_t columns_;
  Rows<T> dst_;
  Rows<T> a_;
  Rows<T> b_;
  bool b_is_scalar_;
  T scalar_;
};

template <class T>
void WriteProgression(std::byte* to, uint32_t count, uint64_t first, int32_t step) {
  const auto start = Widen(ReadAs<T>(reinterpret_cast<const std::byte*>(&first)));
  for (uint32_t i = 0; i < count; ++i) {
    WriteAs(to + i * sizeof(T), Narrow<T>(start + static_cast<decltype(start)>(int64_t{step} * i)));
  }
}

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void FoldTile(const TileFoldInstruction& fold) {
  Enter(fold.call, [&](Core& core) {
    core.RequireKind(CoreKind::kVector);
    if (fold.indices.stride != 0) {
      isa::CheckElementBytes(fold.index_bytes);
      if (fold.fold != isa::Fold::kMax && fold.fold != isa::Fold::kMin) {
        foothill::Fail(Fault::kBadArgument, "only a maximum or a minimum has an index");
      }
    }
    if (fold.fold == isa::Fold::kMean && numeric::IsInteger(fold.type)) {
      foothill::Fail(Fault::kBadArgument, "only floats have a mean");
    }
    if (fold.rows == 0 || fold.columns == 0) return;
    if (fold.wide) {
      return isa::WithType<numeric::Half, int16_t>(fold.type, [&]<class T>(T) {
        isa::Issue(core, isa::FoldPlan<T, numeric::Wide<T>>(core, fold));
      });
    }
    isa::WithType<float, numeric::Half, numeric::BFloat16, int8_t, uint8_t, int16_t, uint16_t,
                  int32_t, uint32_t, int64_t, uint64_t>(
        fold.type, [&]<class T>(T) { isa::Issue(core, isa::FoldPlan<T>(core, fold)); });
  });
}

void MapTile(const TileMapInstruction& map) {
  Enter(map.call, [&](Core& core) {
    core.RequireKind(CoreKind::kVector);
    if (map.type == Type::kF32 && map.function < isa::Function::kPower) {
      foothill::Fail(Fault::kBadArgument, "only integers can be shifted");
    }
    if (map.rows == 0 || map.columns == 0) return;
    isa::WithType<float, int8_t, uint8_t, int16_t, uint16_t, int32_t, uint32_t>(
        map.type, [&]<class T>(T) { isa::Issue(core, isa::MapPlan<T>(map)); });
  });
}

void StoreProgression(const char* call, Type type, Address dst, uint32_t count, uint64_t first,
                      int32_t step) {
  if (count == 0) return;
  auto* const to =
      static_cast<std::byte*>(ScalarAccess(call, dst, count * (BitsOf(type) / 8), true));
  Enter(call, [&](Core& /*core*/) {
    isa::WithType<float, numeric::Half, numeric::BFloat16, int16_t, uint16_t, int32_t, uint32_t>(
        type, [&]<class T>(T) { isa::WriteProgression<T>(to, count, first, step); });
  });
}

}  // namespace foothill::abi
