#include "runtime/abi/rescale.h"

#include <algorithm>
#include <array>
#include <span>

#include "runtime/isa/issue.h"
#include "runtime/isa/ub.h"
#include "runtime/numeric/saturation.h"
#include "runtime/numeric/scratch.h"

namespace foothill::isa {
namespace {

using abi::RescaleFactors;
using abi::Rounding;
using abi::Type;

constexpr uint64_t BytesOfElements(Type type, uint64_t count) {
  return (count * abi::BitsOf(type) + 7) / 8;
}

constexpr uint32_t GroupsIn(uint32_t count, uint32_t group) { return (count - 1) / group + 1; }

// Two rows of working memory. Each step of a computation reads one and writes the other.
struct RowPair {
  void Apply(numeric::Loop loop, const numeric::LoopOptions& options, size_t lanes,
             const std::byte* second = nullptr) {
    loop({spare, spare, {values, second}, lanes}, options);
    std::swap(values, spare);
  }

  std::byte* values;
  std::byte* spare;
};

// The conversions by which the device gets from one type to another.
class ConversionRoute {
 public:
  ConversionRoute() = default;
  ConversionRoute(const Core& core, Type from, Type to, Rounding rounding) {
    const auto go = [&](Type next, Rounding mode) {
      const numeric::LoopOptions options = numeric::ConversionOptions(
          core.registers()[abi::Register::kControl], next, mode, true, core.chip().arch);
      const numeric::Loop loop = numeric::FindConversion(next, from, options.saturate);
      if (loop == nullptr) {
        Fail(abi::Fault::kBadArgument, "%s cannot become %s", NameOf(from), NameOf(to));
      }
      steps_[size_++] = {loop, options};
      from = next;
    };
    if (from == to) return;
    if (from == Type::kF32 && to == Type::kI8) {
      go(Type::kI16, rounding);
      go(Type::kF16, Rounding::kNearestEven);
    } else if (from == Type::kF32 && abi::BitsOf(to) == 4) {
      go(Type::kBF16, Rounding::kNearestEven);
    } else if (numeric::FindConversion(to, from, true) == nullptr) {
      go(numeric::IsInteger(from) ? Type::kF16 : Type::kF32, Rounding::kNearestEven);
    }
    go(to, rounding);
  }

  void Follow(RowPair& row, size_t lanes) const {
    for (const Step& step : std::span(steps_).first(size_))
      row.Apply(step.loop, step.options, lanes);
  }

 private:
  struct Step {
    numeric::Loop loop;
    numeric::LoopOptions options;
  };

  std::array<Step, 3> steps_ = {};
  size_t size_ = 0;
};

// Multiplies a row by its scales, or adds its offsets.
class FactorStep {
 public:
  FactorStep(const Core& core, const abi::RescaleInstruction& rescale, abi::Operation operation)
      : role_(operation == abi::Operation::kMul ? "scale" : "offset"),
        factors_(operation == abi::Operation::kMul ? rescale.scale : rescale.offset),
        columns_(rescale.scaled_columns) {
    if (!present()) return;
    if (factors_.group_rows == 0 || factors_.group_columns == 0) {
      Fail(abi::Fault::kBadArgument, "a group of elements that share one %s is empty", role_);
    }
    stored_bytes_ = abi::BitsOf(factors_.type) / 8;
    const Type type = factors_.type == Type::kU64 ? Type::kF32 : factors_.type;
    value_bytes_ = abi::BitsOf(type) / 8;
    row_bytes_ = uint64_t{GroupsIn(columns_, factors_.group_columns)} * stored_bytes_;
    if (factors_.form == RescaleFactors::Form::kTensor) {
      UbOffset(role_, factors_.address,
               factors_.group_columns == 1 ? abi::kBlockBytes : stored_bytes_);
    }
    const Type working = rescale.working_type;
    route_ = ConversionRoute(core, type, working, Rounding::kNearestEven);
    options_.fixed[1] = factors_.group_columns >= columns_;
    options_.saturate = numeric::ArithmeticSaturates(core.registers()[abi::Register::kControl],
                                                     operation, working, core.chip().arch);
    loop_ = working == Type::kBF16
                ? numeric::FindExtendedArithmetic(operation, working, working, options_, true)
                : numeric::FindArithmetic(operation, working, working, options_.saturate);
  }

  void Declare(Accesses& accesses, uint32_t rows) const {
    if (factors_.form != RescaleFactors::Form::kTensor) return;
    accesses.Read(
        role_, UbBytes(factors_.address.value, GroupsIn(rows, factors_.group_rows) * row_bytes_));
  }

  // Rows come in order, and `spread` keeps the factors from one to the next.
  void Apply(const std::byte* ub, uint32_t index, RowPair& spread, RowPair& row,
             size_t lanes) const {
    if (index % factors_.group_rows == 0) {
      Spread(factors_.form == RescaleFactors::Form::kScalar
                 ? reinterpret_cast<const std::byte*>(&factors_.scalar)
                 : ub + factors_.address.value + index / factors_.group_rows * row_bytes_,
             spread.values);
      route_.Follow(spread, options_.fixed[1] ? numeric::kLoopLanes : lanes);
    }
    row.Apply(loop_, options_, lanes, spread.values);
  }

  bool present() const { return factors_.form != RescaleFactors::Form::kAbsent; }

 private:
  // Gives each lane its factor.
  void Spread(const std::byte* from, std::byte* to) const {
    if (factors_.group_columns == 1 && stored_bytes_ == value_bytes_ && !options_.fixed[1]) {
      std::memcpy(to, from, row_bytes_);
    } else if (value_bytes_ == 1) {
      Repeat<uint8_t>(from, to);
    } else {
      value_bytes_ == 2 ? Repeat<uint16_t>(from, to) : Repeat<uint32_t>(from, to);
    }
  }

  template <class T>
  void Repeat(const std::byte* from, std::byte* to) const {
    const uint64_t lanes = options_.fixed[1] ? numeric::kLoopLanes : columns_;
    const uint64_t group = options_.fixed[1] ? lanes : factors_.group_columns;
    for (uint64_t first = 0; first < lanes; first += group, from += stored_bytes_) {
      std::fill_n(reinterpret_cast<T*>(to) + first, std::min(group, lanes - first),
                  ReadAs<T>(from));
    }
  }

  const char* role_;
  RescaleFactors factors_;
  uint32_t columns_;
  uint32_t stored_bytes_ = 0;
  uint32_t value_bytes_ = 0;
  uint64_t row_bytes_ = 0;
  ConversionRoute route_;
  numeric::Loop loop_ = nullptr;
  numeric::LoopOptions options_;
};

struct RescaledRows {
  RescaledRows(const char* role, const abi::RescaleInstruction::Matrix& matrix, uint32_t columns)
      : start(UbOffset(role, matrix.address)),
        step(BytesOfElements(matrix.type, matrix.row_stride)),
        bytes(BytesOfElements(matrix.type, columns)) {}

  Footprint Region(uint32_t rows) const { return UbBytes(start, bytes).Repeat(rows, step); }

  uint64_t start;
  uint64_t step;
  uint64_t bytes;
};

class RescalePlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kBroadcast;

  RescalePlan(const Core& core, const abi::RescaleInstruction& rescale)
      : rows_(rescale.rows),
        lanes_(GroupsIn(rescale.columns, numeric::kLoopLanes) * numeric::kLoopLanes),
        scaled_bytes_(BytesOfElements(rescale.working_type, rescale.scaled_columns)),
        working_bytes_(BytesOfElements(rescale.working_type, rescale.columns)),
        dst_("dst", rescale.dst, rescale.columns),
        src_("src", rescale.src, rescale.columns),
        inward_(core, rescale.src.type, rescale.working_type, rescale.src_rounding),
        outward_(core, rescale.working_type, rescale.dst.type, rescale.dst_rounding),
        steps_{{core, rescale, rescale.adds_first ? abi::Operation::kAdd : abi::Operation::kMul},
               {core, rescale, rescale.adds_first ? abi::Operation::kMul : abi::Operation::kAdd}} {}

  void Describe(Accesses& accesses) const {
    const Footprint src = src_.Region(rows_);
    const Footprint dst = dst_.Region(rows_);
    accesses.Read("src", src);
    for (const FactorStep& step : steps_) step.Declare(accesses, rows_);
    accesses.Write("dst", dst);
    // The device works forwards in chunks, so results may only fall behind what it has yet to read.
    if ((dst.start() > src.start() || dst.end() > src.end()) && Overlap(src, dst)) {
      Fail(abi::Fault::kBadArgument, "dst at UB %#x would overwrite src at %#x before it is read",
           dst.start(), src.start());
    }
  }

  void Execute(Core& core) const {
    std::byte* const ub = UbOf(core);
    const size_t row_bytes = lanes_ * sizeof(float);
    std::byte* const memory = numeric::Scratch(6 * row_bytes);
    const auto pair = [&](size_t index) {
      return RowPair{memory + 2 * index * row_bytes, memory + (2 * index + 1) * row_bytes};
    };
    RowPair row = pair(0);
    RowPair spreads[] = {pair(1), pair(2)};
    for (uint32_t index = 0; index < rows_; ++index) {
      std::memcpy(row.values, ub + src_.start + index * src_.step, src_.bytes);
      inward_.Follow(row, lanes_);
      for (size_t i = 0; i < std::size(steps_); ++i) {
        if (!steps_[i].present()) continue;
        steps_[i].Apply(ub, index, spreads[i], row, lanes_);
        std::copy(row.spare + scaled_bytes_, row.spare + working_bytes_,
                  row.values + scaled_bytes_);
      }
      outward_.Follow(row, lanes_);
      std::memcpy(ub + dst_.start + index * dst_.step, row.values, dst_.bytes);
    }
  }

 private:
  uint32_t rows_;
  size_t lanes_;
  uint64_t scaled_bytes_;
  uint64_t working_bytes_;
  RescaledRows dst_;
  RescaledRows src_;
  ConversionRoute inward_;
  ConversionRoute outward_;
  FactorStep steps_[2];
};

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void Rescale(const RescaleInstruction& rescale) {
  Enter(rescale.call, [&](Core& core) {
    core.RequireKind(CoreKind::kVector);
    if (rescale.rows == 0 || rescale.columns == 0) return;
    if (rescale.scaled_columns == 0 || rescale.scaled_columns > rescale.columns) {
      foothill::Fail(Fault::kBadArgument, "%u elements of each row of %u are to be scaled",
                     rescale.scaled_columns, rescale.columns);
    }
    isa::Issue(core, isa::RescalePlan(core, rescale));
  });
}

}  // namespace foothill::abi
