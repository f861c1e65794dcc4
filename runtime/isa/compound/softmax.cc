#include "runtime/abi/softmax.h"

#include <cmath>
#include <numbers>

#include "runtime/isa/compound/float_rows.h"
#include "runtime/isa/issue.h"

namespace foothill::isa {
namespace {

class SoftmaxPlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kReduction;

  SoftmaxPlan(Core& core, const abi::SoftmaxInstruction& softmax)
      : function_(softmax.function),
        layout_(softmax.layout),
        dst_(core, softmax.dst, layout_),
        src_(core, softmax.src, layout_),
        results_(core, softmax.results, layout_.rows),
        previous_(core, softmax.previous, layout_.rows),
        correction_(FloatRows::Values(core, softmax.correction, layout_.rows)),
        own_max_(FloatRows::Values(core, softmax.own_max, layout_.rows)),
        mean_gain_(softmax.mean_gain),
        parts_(softmax.parts) {
    if (results_.mean && (layout_.columns < kPieces * kRepeat || layout_.columns % kRepeat != 0)) {
      Fail(abi::Fault::kBadArgument,
           "rows have %u elements; they need a multiple of %u that is at least %u", layout_.columns,
           kRepeat, kPieces * kRepeat);
    }
  }

  void Describe(Accesses& accesses) const {
    for (const FloatRows* in : {&src_, &previous_.max, &previous_.sum, &previous_.mean})
      in->DeclareRead(accesses);
    for (const FloatRows* out :
         {&dst_, &results_.max, &results_.sum, &results_.mean, &correction_, &own_max_}) {
      out->DeclareWrite(accesses);
    }
  }

  void Execute(Core& core) const {
    std::byte* const ub = UbOf(core);
    const auto [x, exponentials] = RowArrays<2>(layout_.columns);
    for (uint32_t row = 0; row < layout_.rows; ++row) {
      src_.Load(ub, row, x);
      if (function_ == Function::kKnownQuotient) {
        numeric::ExponentiateRow(x, layout_.columns, previous_.max.At(ub, row), x);
        numeric::DivideRow(x, layout_.columns, previous_.sum.At(ub, row));
      } else {
        Reduce(ub, row, x, function_ == Function::kLog10 ? exponentials : x);
      }
      dst_.Store(ub, row, x);
    }
  }

 private:
  using Function = abi::SoftmaxInstruction::Function;

  static constexpr uint32_t kPieces = 8;
  static constexpr uint32_t kRepeat = abi::kRepeatBytes / sizeof(float);

  struct Statistics {
    Statistics(Core& core, const abi::SoftmaxInstruction::Statistics& operands, uint32_t rows)
        : max(FloatRows::Values(core, operands.max, rows)),
          sum(FloatRows::Values(core, operands.sum, rows)),
          mean(FloatRows::Values(core, operands.mean, rows)) {}

    FloatRows max;
    FloatRows sum;
    FloatRows mean;
  };

  // What to add to this part's values, and to the previous maximum, to make them comparable.
  struct Shifts {
    float own = 0;
    float previous = 0;
  };

  // Stores the row's statistics, and leaves its results in `x`.
  void Reduce(std::byte* ub, uint32_t row, float* x, float* exponentials) const {
    const Shifts shifts = results_.mean ? ShiftByMeans(ub, row, x) : Shifts();
    const float own_max = numeric::RowMaximum(x, layout_.counted);
    float max = own_max + shifts.own;
    double correction = 0;
    double carried = 0;
    if (previous_.max) {
      const float previous_max = previous_.max.At(ub, row) + shifts.previous;
      if (previous_max > max || std::isnan(previous_max)) max = previous_max;
      correction = std::exp(double{previous_max} - max);
      carried = correction * previous_.sum.At(ub, row);
    }
    numeric::ExponentiateRow(x, layout_.columns, max - shifts.own, exponentials);
    const double sum = carried + numeric::RowSum(exponentials, layout_.counted);
    if (function_ == Function::kQuotient) {
      numeric::DivideRow(x, layout_.columns, static_cast<float>(sum));
      correction = carried / sum;
    } else if (function_ == Function::kLog10) {
      numeric::RescaleRow(x, layout_.columns, {max, std::numbers::log10e, -std::log10(sum)});
    }
    results_.max.Fill(ub, row, max);
    results_.sum.Fill(ub, row, sum);
    correction_.Fill(ub, row, correction);
    own_max_.Fill(ub, row, own_max);
  }

  // The device does not take a piece's mean over the piece. It takes one of the row's first
  // repeats, and one block of each later repeat.
  Shifts ShiftByMeans(std::byte* ub, uint32_t row, float* x) const {
    const uint32_t length = layout_.columns / kPieces;
    double sums[kPieces] = {};
    double total = 0;
    for (uint32_t i = 0; i < layout_.columns; ++i) {
      sums[i < kPieces * kRepeat ? i / kRepeat : i % kRepeat / (kRepeat / kPieces)] += x[i];
      total += x[i];
    }
    const double own_mean = total / layout_.columns;
    for (uint32_t piece = 0; piece < kPieces; ++piece) {
      const auto shift = static_cast<float>((sums[piece] / length - own_mean) * mean_gain_);
      for (uint32_t i = 0; i < length; ++i) x[piece * length + i] += shift;
    }
    const double previous_mean = previous_.mean ? previous_.mean.At(ub, row) : own_mean;
    const double mean = (own_mean + previous_mean * (parts_ - 1)) / parts_;
    results_.mean.Fill(ub, row, mean);
    return {static_cast<float>((own_mean - mean) * mean_gain_),
            static_cast<float>((previous_mean - mean) * mean_gain_)};
  }

  Function function_;
  abi::RowLayout layout_;
  FloatRows dst_;
  FloatRows src_;
  Statistics results_;
  Statistics previous_;
  FloatRows correction_;
  FloatRows own_max_;
  float mean_gain_;
  uint32_t parts_;
};

class SoftmaxGradientPlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kReduction;

  SoftmaxGradientPlan(Core& core, const abi::SoftmaxGradientInstruction& gradient)
      : layout_(gradient.layout),
        gradient_(core, gradient.gradient, layout_),
        softmax_(core, gradient.softmax, layout_),
        dst_(core, gradient.dst, layout_),
        products_(FloatRows::Values(core, gradient.products, layout_.rows)) {}

  void Describe(Accesses& accesses) const {
    gradient_.DeclareRead(accesses);
    softmax_.DeclareRead(accesses);
    dst_.DeclareWrite(accesses);
    products_.DeclareWrite(accesses);
  }

  void Execute(Core& core) const {
    std::byte* const ub = UbOf(core);
    const auto [gradient, softmax] = RowArrays<2>(layout_.columns);
    for (uint32_t row = 0; row < layout_.rows; ++row) {
      gradient_.Load(ub, row, gradient);
      softmax_.Load(ub, row, softmax);
      const double product = numeric::RowDotProduct(gradient, softmax, layout_.counted);
      products_.Fill(ub, row, product);
      if (!dst_) continue;
      numeric::RescaleRow(gradient, layout_.columns, {.center = product, .gains = softmax});
      dst_.Store(ub, row, gradient);
    }
  }

 private:
  abi::RowLayout layout_;
  FloatRows gradient_;
  FloatRows softmax_;
  FloatRows dst_;
  FloatRows products_;
};

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void Softmax(const SoftmaxInstruction& softmax) {
  Enter(softmax.call, [&](Core& core) {
    if (isa::CheckRowLayout(core, softmax.layout))
      isa::Issue(core, isa::SoftmaxPlan(core, softmax));
  });
}

void SoftmaxGradient(const SoftmaxGradientInstruction& gradient) {
  Enter(gradient.call, [&](Core& core) {
    if (isa::CheckRowLayout(core, gradient.layout))
      isa::Issue(core, isa::SoftmaxGradientPlan(core, gradient));
  });
}

}  // namespace foothill::abi
