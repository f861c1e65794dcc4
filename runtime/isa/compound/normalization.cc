#include "runtime/abi/normalization.h"

#include <cmath>
#include <vector>

#include "runtime/isa/compound/float_rows.h"
#include "runtime/isa/issue.h"

namespace foothill::isa {
namespace {

double InverseDeviation(double variance, float epsilon) {
  return 1 / std::sqrt(variance + epsilon);
}

// Rounds a value for each column into the only row of `line`.
void StoreDoubles(std::byte* ub, const FloatRows& line, const std::vector<double>& values,
                  float* room) {
  std::ranges::transform(values, room, [](double value) { return static_cast<float>(value); });
  line.Store(ub, 0, room);
}

class StandardizePlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kReduction;

  StandardizePlan(Core& core, const abi::StandardizeInstruction& what)
      : what_(what),
        dst_(core, what.dst, what.layout),
        src_(core, what.src, what.layout),
        residual_(core, what.residual, what.layout),
        gamma_(Parameter(core, what.gamma)),
        beta_(Parameter(core, what.beta)),
        mean_(Statistic(core, what.mean)),
        variance_(Statistic(core, what.variance)),
        inverse_deviation_(Statistic(core, what.inverse_deviation)) {}

  void Describe(Accesses& accesses) const {
    for (const FloatRows* in : {&src_, &residual_, &gamma_, &beta_}) in->DeclareRead(accesses);
    for (const FloatRows* moment : {&mean_, &variance_})
      what_.moments_given ? moment->DeclareRead(accesses) : moment->DeclareWrite(accesses);
    dst_.DeclareWrite(accesses);
    inverse_deviation_.DeclareWrite(accesses);
  }

  void Execute(Core& core) const {
    if (what_.over == Over::kRow) return OverRows(UbOf(core));
    what_.over == Over::kRowGroup ? OverGroups(UbOf(core)) : OverColumns(UbOf(core));
  }

 private:
  using Over = abi::StandardizeInstruction::Over;

  FloatRows Parameter(Core& core, const abi::FloatOperand& operand) const {
    return what_.over == Over::kRow ? FloatRows::Line(core, operand, what_.layout.columns)
                                    : FloatRows::Values(core, operand, what_.channels);
  }

  FloatRows Statistic(Core& core, const abi::FloatOperand& operand) const {
    return what_.over == Over::kColumn
               ? FloatRows::Line(core, operand, what_.layout.columns)
               : FloatRows::Values(core, operand, what_.layout.rows / what_.group_rows);
  }

  // The rescaling of a row by its channel's gamma and beta.
  numeric::Rescaling OfChannel(std::byte* ub, uint32_t row) const {
    return {.scale = gamma_ ? gamma_.At(ub, row % what_.channels) : 1,
            .offset = beta_ ? beta_.At(ub, row % what_.channels) : -0.0};
  }

  void OverRows(std::byte* ub) const {
    const abi::RowLayout& layout = what_.layout;
    const auto [x, residual, gains, biases] = RowArrays<4>(layout.columns);
    numeric::Rescaling rescaling{.gains = gamma_.Load(ub, 0, gains),
                                 .biases = beta_.Load(ub, 0, biases)};
    for (uint32_t row = 0; row < layout.rows; ++row) {
      src_.Load(ub, row, x);
      if (residual_.Load(ub, row, residual) != nullptr)
        numeric::RescaleRow(x, layout.columns, {.scale = what_.src_weight, .biases = residual});
      double variance = 0;
      if (what_.moments_given) {
        rescaling.center = mean_.At(ub, row);
        variance = variance_.At(ub, row);
      } else {
        if (what_.centered) rescaling.center = numeric::RowSum(x, layout.counted) / layout.counted;
        variance =
            numeric::RowSquaredDistance(x, layout.counted, rescaling.center) / layout.counted;
        mean_.Fill(ub, row, rescaling.center);
        variance_.Fill(ub, row, variance);
      }
      rescaling.scale = InverseDeviation(variance, what_.epsilon);
      inverse_deviation_.Fill(ub, row, rescaling.scale);
      numeric::RescaleRow(x, layout.columns, rescaling);
      dst_.Store(ub, row, x);
    }
  }

  void OverGroups(std::byte* ub) const {
    const abi::RowLayout& layout = what_.layout;
    const auto [x] = RowArrays<1>(layout.columns);
    const double count = static_cast<double>(what_.group_rows) * layout.counted;
    for (uint32_t group = 0; group < layout.rows / what_.group_rows; ++group) {
      const uint32_t first = group * what_.group_rows;
      const uint32_t end = first + what_.group_rows;
      double sum = 0;
      for (uint32_t row = first; row < end; ++row)
        sum += numeric::RowSum(src_.Load(ub, row, x), layout.counted);
      const double mean = sum / count;
      double squares = 0;
      for (uint32_t row = first; row < end; ++row)
        squares += numeric::RowSquaredDistance(src_.Load(ub, row, x), layout.counted, mean);
      const double inverse_deviation = InverseDeviation(squares / count, what_.epsilon);
      for (uint32_t row = first; row < end; ++row) {
        numeric::Rescaling rescaling = OfChannel(ub, row);
        rescaling.center = mean;
        rescaling.scale *= inverse_deviation;
        numeric::RescaleRow(src_.Load(ub, row, x), layout.columns, rescaling);
        dst_.Store(ub, row, x);
      }
      mean_.Fill(ub, group, mean);
      variance_.Fill(ub, group, squares / count);
      inverse_deviation_.Fill(ub, group, inverse_deviation);
    }
  }

  void OverColumns(std::byte* ub) const {
    const uint32_t rows = what_.layout.rows;
    const uint32_t columns = what_.layout.columns;
    const auto [x] = RowArrays<1>(columns);
    std::vector<double> means(columns);
    std::vector<double> spreads(columns);
    for (uint32_t row = 0; row < rows; ++row) {
      src_.Load(ub, row, x);
      for (uint32_t i = 0; i < columns; ++i) means[i] += x[i];
    }
    for (double& mean : means) mean /= rows;
    for (uint32_t row = 0; row < rows; ++row) {
      src_.Load(ub, row, x);
      for (uint32_t i = 0; i < columns; ++i) spreads[i] += (x[i] - means[i]) * (x[i] - means[i]);
    }
    for (double& spread : spreads) spread /= rows;
    StoreDoubles(ub, mean_, means, x);
    StoreDoubles(ub, variance_, spreads, x);
    for (double& spread : spreads) spread = InverseDeviation(spread, what_.epsilon);
    StoreDoubles(ub, inverse_deviation_, spreads, x);
    for (uint32_t row = 0; row < rows; ++row) {
      const numeric::Rescaling channel = OfChannel(ub, row);
      src_.Load(ub, row, x);
      for (uint32_t i = 0; i < columns; ++i)
        x[i] = static_cast<float>((x[i] - means[i]) * spreads[i] * channel.scale + channel.offset);
      dst_.Store(ub, row, x);
    }
  }

  abi::StandardizeInstruction what_;
  FloatRows dst_;
  FloatRows src_;
  FloatRows residual_;
  FloatRows gamma_;
  FloatRows beta_;
  FloatRows mean_;
  FloatRows variance_;
  FloatRows inverse_deviation_;
};

class StandardizeGradientPlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kReduction;

  StandardizeGradientPlan(Core& core, const abi::StandardizeGradientInstruction& what)
      : layout_(what.layout),
        dst_(core, what.dst, layout_),
        standardized_(core, what.standardized, layout_),
        gradient_(core, what.gradient, layout_),
        src_(core, what.src, layout_),
        mean_(FloatRows::Values(core, what.mean, layout_.rows)),
        variance_(FloatRows::Values(core, what.variance, layout_.rows)),
        gamma_(FloatRows::Line(core, what.gamma, layout_.columns)),
        epsilon_(what.epsilon) {}

  void Describe(Accesses& accesses) const {
    for (const FloatRows* in : {&gradient_, &src_, &mean_, &variance_, &gamma_})
      in->DeclareRead(accesses);
    dst_.DeclareWrite(accesses);
    standardized_.DeclareWrite(accesses);
  }

  void Execute(Core& core) const {
    std::byte* const ub = UbOf(core);
    const auto [gradient, x, gamma] = RowArrays<3>(layout_.columns);
    const double count = layout_.counted;
    gamma_.Load(ub, 0, gamma);
    for (uint32_t row = 0; row < layout_.rows; ++row) {
      gradient_.Load(ub, row, gradient);
      src_.Load(ub, row, x);
      const double mean = mean_.At(ub, row);
      const double scale = InverseDeviation(variance_.At(ub, row), epsilon_);
      double along = 0;
      double drift = 0;  // Not 0 if the mean was rounded, or is of other data.
      for (uint32_t i = 0; i < layout_.counted; ++i) {
        along += double{gradient[i]} * gamma[i] * (x[i] - mean);
        drift += x[i] - mean;
      }
      const double slope = along * scale * scale / count;
      const double level =
          (numeric::RowDotProduct(gradient, gamma, layout_.counted) - slope * drift) / count;
      for (uint32_t i = 0; i < layout_.columns; ++i) {
        gradient[i] = static_cast<float>(
            (double{gradient[i]} * gamma[i] - slope * (x[i] - mean) - level) * scale);
      }
      numeric::RescaleRow(x, layout_.columns, {mean, scale});
      standardized_.Store(ub, row, x);
      dst_.Store(ub, row, gradient);
    }
  }

 private:
  abi::RowLayout layout_;
  FloatRows dst_;
  FloatRows standardized_;
  FloatRows gradient_;
  FloatRows src_;
  FloatRows mean_;
  FloatRows variance_;
  FloatRows gamma_;
  float epsilon_;
};

class ColumnSumsPlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kReduction;

  ColumnSumsPlan(Core& core, const abi::ColumnSumsInstruction& what)
      : layout_(what.layout),
        sums_(FloatRows::Line(core, what.sums, layout_.columns)),
        products_(FloatRows::Line(core, what.products, layout_.columns)),
        a_(core, what.a, layout_),
        b_(core, what.b, layout_) {}

  void Describe(Accesses& accesses) const {
    a_.DeclareRead(accesses);
    b_.DeclareRead(accesses);
    sums_.DeclareWrite(accesses);
    products_.DeclareWrite(accesses);
  }

  void Execute(Core& core) const {
    std::byte* const ub = UbOf(core);
    const auto [a, b] = RowArrays<2>(layout_.columns);
    std::vector<double> sums(layout_.columns);
    std::vector<double> products(layout_.columns);
    for (uint32_t row = 0; row < layout_.rows; ++row) {
      a_.Load(ub, row, a);
      b_.Load(ub, row, b);
      for (uint32_t i = 0; i < layout_.columns; ++i) {
        sums[i] += a[i];
        products[i] += double{a[i]} * b[i];
      }
    }
    StoreDoubles(ub, sums_, sums, a);
    StoreDoubles(ub, products_, products, a);
  }

 private:
  abi::RowLayout layout_;
  FloatRows sums_;
  FloatRows products_;
  FloatRows a_;
  FloatRows b_;
};

class MomentsUpdatePlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kElementwise;

  MomentsUpdatePlan(Core& core, const abi::MomentsUpdateInstruction& what)
      : layout_(what.layout),
        mean_(core, what.results.mean, layout_),
        squares_(core, what.results.squares, layout_),
        previous_mean_(core, what.previous.mean, layout_),
        previous_squares_(core, what.previous.squares, layout_),
        samples_(FloatRows::Line(core, what.samples, layout_.counted)),
        weight_(what.weight) {}

  void Describe(Accesses& accesses) const {
    for (const FloatRows* in : {&previous_mean_, &previous_squares_, &samples_})
      in->DeclareRead(accesses);
    mean_.DeclareWrite(accesses);
    squares_.DeclareWrite(accesses);
  }

  void Execute(Core& core) const {
    std::byte* const ub = UbOf(core);
    const auto [mean, squares, x] = RowArrays<3>(layout_.columns);
    previous_mean_.Load(ub, 0, mean);
    previous_squares_.Load(ub, 0, squares);
    samples_.Load(ub, 0, x);
    // Every step rounds to float, as on the device: callers compare these results exactly.
    for (uint32_t i = 0; i < layout_.counted; ++i) {
      const float distance = x[i] - mean[i];
      mean[i] += distance * weight_;
      squares[i] += distance * (x[i] - mean[i]);
    }
    mean_.Store(ub, 0, mean);
    squares_.Store(ub, 0, squares);
  }

 private:
  abi::RowLayout layout_;
  FloatRows mean_;
  FloatRows squares_;
  FloatRows previous_mean_;
  FloatRows previous_squares_;
  FloatRows samples_;
  float weight_;
};

class MomentsMergePlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kReduction;

  MomentsMergePlan(Core& core, const abi::MomentsMergeInstruction& what)
      : what_(what),
        mean_(FloatRows::Values(core, what.mean, 1)),
        variance_(FloatRows::Values(core, what.variance, 1)),
        means_(FloatRows::Line(core, what.parts.mean, what.series)),
        squares_(FloatRows::Line(core, what.parts.squares, what.series)),
        counts_(what.has_counts ? UbOffset("counts", what.counts) : 0) {}

  void Describe(Accesses& accesses) const {
    means_.DeclareRead(accesses);
    squares_.DeclareRead(accesses);
    if (what_.has_counts) accesses.Read("counts", UbBytes(counts_, what_.series * sizeof(int32_t)));
    mean_.DeclareWrite(accesses);
    variance_.DeclareWrite(accesses);
  }

  void Execute(Core& core) const {
    std::byte* const ub = UbOf(core);
    const auto [means, squares] = RowArrays<2>(what_.series);
    means_.Load(ub, 0, means);
    double sum = 0;
    for (uint32_t i = 0; i < what_.series; ++i) sum += CountOf(ub, i) * means[i];
    const double mean = sum * what_.mean_scale;
    double spread = numeric::RowSum(squares_.Load(ub, 0, squares), what_.series);
    for (uint32_t i = 0; i < what_.series; ++i)
      spread += CountOf(ub, i) * (means[i] - mean) * (means[i] - mean);
    mean_.Fill(ub, 0, mean);
    variance_.Fill(ub, 0, spread * what_.variance_scale);
  }

 private:
  double CountOf(const std::byte* ub, uint32_t series) const {
    if (what_.has_counts) return ReadAs<int32_t>(ub + counts_ + series * sizeof(int32_t));
    return series < what_.head_series ? what_.head_count : what_.tail_count;
  }

  abi::MomentsMergeInstruction what_;
  FloatRows mean_;
  FloatRows variance_;
  FloatRows means_;
  FloatRows squares_;
  uint64_t counts_;
};

template <class Plan, class Instruction>
void IssueOverRows(Core& core, const Instruction& instruction) {
  if (CheckRowLayout(core, instruction.layout)) Issue(core, Plan(core, instruction));
}

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void Standardize(const StandardizeInstruction& standardize) {
  Enter(standardize.call, [&](Core& core) {
    const uint32_t channels = standardize.channels;
    if (channels == 0 || standardize.group_rows == 0 || channels % standardize.group_rows != 0) {
      foothill::Fail(Fault::kBadArgument, "%u channels do not make whole groups of %u", channels,
                     standardize.group_rows);
    }
    isa::IssueOverRows<isa::StandardizePlan>(core, standardize);
  });
}

void StandardizeGradient(const StandardizeGradientInstruction& gradient) {
  Enter(gradient.call,
        [&](Core& core) { isa::IssueOverRows<isa::StandardizeGradientPlan>(core, gradient); });
}

void SumColumns(const ColumnSumsInstruction& sums) {
  Enter(sums.call, [&](Core& core) { isa::IssueOverRows<isa::ColumnSumsPlan>(core, sums); });
}

void UpdateMoments(const MomentsUpdateInstruction& update) {
  Enter(update.call, [&](Core& core) { isa::IssueOverRows<isa::MomentsUpdatePlan>(core, update); });
}

void MergeMoments(const MomentsMergeInstruction& merge) {
  Enter(merge.call, [&](Core& core) {
    isa::CheckRowLayout(core, {1, merge.series, merge.series, merge.series});
    isa::Issue(core, isa::MomentsMergePlan(core, merge));
  });
}

}  // namespace foothill::abi
