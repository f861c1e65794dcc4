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
#include "runtime/numeric/order.h"

namespace foothill::isa {
namespace {

using abi::Fault;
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
    return static_cast<uint32_t>(int64_t{value});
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
    bytes_ == sizeof(T) ? WriteAs(to, value) : void(std::memcpy(to, &value, sizeof(uint16_t)));
  }

 private:
  const char* role_;
  uint64_t start_;
  uint64_t step_;
  uint32_t bytes_;
};

template <class T>
class FoldPlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kReduction;

  explicit FoldPlan(const abi::TileFoldInstruction& fold)
      : fold_(fold.fold),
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
    std::vector<T> elements;
    const uint32_t length = ReadLines(ub, elements);
    const uint64_t step = elements.size() / lines();
    for (uint32_t line = 0; line < lines(); ++line) {
      T* const first = &elements[line * step];
      if (fold_ == Fold::kSum || fold_ == Fold::kProduct) {
        values_.Store(ub, line, Tree(first, length));
        continue;
      }
      const T* const best =
          std::max_element(first, first + length, [&](T a, T b) { return Rank(a) < Rank(b); });
      values_.Store(ub, line, *best);
      indices_.Store(ub, line, static_cast<uint32_t>(best - first));
    }
  }

 private:
  static constexpr uint32_t kWidth = abi::kRepeatBytes / sizeof(T);

  uint32_t lines() const { return of_rows_ ? rows_ : columns_; }

  // Lays the lines side by side, and returns their length. Where the vector loops can, they have
  // already reduced each repeat's worth to one element.
  uint32_t ReadLines(const std::byte* ub, std::vector<T>& elements) const {
    if constexpr (!std::is_integral_v<T>) {
      if (of_rows_ && fold_ != Fold::kProduct && !indices_.wanted()) {
        return FoldRepeats(ub, elements);
      }
    }
    elements.resize(uint64_t{rows_} * columns_);
    for (uint32_t row = 0; row < rows_; ++row) {
      for (uint32_t column = 0; column < columns_; ++column) {
        elements[of_rows_ ? row * columns_ + column : column * rows_ + row] =
            ReadAs<T>(ub + src_.OffsetOf(row, column));
      }
    }
    return of_rows_ ? columns_ : rows_;
  }

  uint32_t FoldRepeats(const std::byte* ub, std::vector<T>& elements) const {
    constexpr uint32_t kBatch = 32;
    constexpr float kInfinity = std::numeric_limits<float>::infinity();
    constexpr float kIdentities[] = {-0.0F, -kInfinity, kInfinity};
    const T identity = Narrow<T>(kIdentities[static_cast<int>(fold_)]);
    const numeric::Fold levels{static_cast<abi::Reduction>(fold_), numeric::TypeOf<T>(),
                               static_cast<uint32_t>(std::countr_zero(kWidth)), false};
    const uint32_t per_row = (columns_ + kWidth - 1) / kWidth;
    const uint32_t repeats = rows_ * per_row;
    const bool dense =
        src_.OffsetOf(1) - src_.OffsetOf(0) == columns_ * sizeof(T) && columns_ % kWidth == 0;
    elements.resize(repeats);
    alignas(64) T staged[kBatch * kWidth];
    alignas(64) std::byte results[sizeof(staged) / 2];
    for (uint32_t first = 0; first < repeats; first += kBatch) {
      const uint32_t count = std::min(kBatch, repeats - first);
      for (uint32_t i = 0; !dense && i < count; ++i) {
        const uint32_t column = (first + i) % per_row * kWidth;
        const uint32_t taken = std::min(kWidth, columns_ - column);
        T* const to = &staged[uint64_t{i} * kWidth];
        std::memcpy(to, ub + src_.OffsetOf((first + i) / per_row, column), taken * sizeof(T));
        std::fill(to + taken, to + kWidth, identity);
      }
      numeric::FoldNeighbours(levels,
                              dense ? ub + src_.OffsetOf(0, first * kWidth)
                                    : reinterpret_cast<const std::byte*>(staged),
                              count, results);
      std::memcpy(&elements[first], results, count * sizeof(T));
    }
    return per_row;
  }

  T Tree(T* elements, uint32_t count) const {
    for (uint32_t gap = 1; gap < count; gap *= 2) {
      for (uint32_t i = 0; i + gap < count; i += 2 * gap) {
        const auto a = Widen(elements[i]);
        const auto b = Widen(elements[i + gap]);
        elements[i] = Narrow<T>(fold_ == Fold::kSum ? a + b : a * b);
      }
    }
    return elements[0];
  }

  // The higher, the nearer to being the result.
  int64_t Rank(T value) const {
    int64_t order = 0;
    if constexpr (std::is_integral_v<T>) {
      order = value;
    } else {
      order = numeric::OrderOf(value);
      if (order == numeric::kNanOrder) return order;
    }
    return fold_ == Fold::kMax ? order : -order;
  }

  Fold fold_;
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
    if (fold.rows == 0 || fold.columns == 0) return;
    isa::WithType<float, numeric::Half, int16_t, uint16_t, int32_t, uint32_t>(
        fold.type, [&]<class T>(T) { isa::Issue(core, isa::FoldPlan<T>(fold)); });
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
