// Bringing data to a mean of 0 and a variance of 1, the gradients of that, and running moments.
// A result may lie exactly over a source of its shape.
#pragma once

#include "runtime/abi/float_rows.h"

namespace foothill::abi {

// dst = (x - mean) / sqrt(variance + epsilon) * gamma + beta, where gamma and beta may be left out.
struct StandardizeInstruction {
  // What shares a mean and a variance. Gamma and beta have a value for each column with kRow, and
  // else for each of `channels` rows, after which they start again.
  enum class Over : uint8_t { kRow, kRowGroup, kColumn };

  const char* call;
  RowLayout layout;
  FloatOperand dst;
  FloatOperand src;
  float epsilon;
  FloatOperand gamma = {};
  FloatOperand beta = {};
  FloatOperand mean = {};
  FloatOperand variance = {};
  FloatOperand inverse_deviation = {};

  Over over = Over::kRow;
  uint32_t channels = 1;
  uint32_t group_rows = 1;

  // The rest is only for kRow.
  bool centered = true;        // If not, the mean counts as 0.
  bool moments_given = false;  // Whether `mean` and `variance` are sources, rather than results.
  FloatOperand residual = {};  // If given, x is src * src_weight + residual.
  float src_weight = 1;
};

FOOTHILL_API void Standardize(const StandardizeInstruction& standardize);

// From the gradient of standardized rows to that of their source.
struct StandardizeGradientInstruction {
  const char* call;
  RowLayout layout;
  FloatOperand dst;
  FloatOperand standardized;  // A result: the rows as they were before gamma and beta.
  FloatOperand gradient;
  FloatOperand src;
  FloatOperand mean;
  FloatOperand variance;
  FloatOperand gamma;
  float epsilon;
};

FOOTHILL_API void StandardizeGradient(const StandardizeGradientInstruction& gradient);

// The sum of each column of `a`, and that of a * b.
struct ColumnSumsInstruction {
  const char* call;
  RowLayout layout;
  FloatOperand sums;
  FloatOperand products;
  FloatOperand a;
  FloatOperand b;
};

FOOTHILL_API void SumColumns(const ColumnSumsInstruction& sums);

// For each of several series: its mean, and its sum of squared distances from that mean.
struct Moments {
  FloatOperand mean;
  FloatOperand squares;
};

// Welford's step: adds a sample to each of the first `layout.counted` series, and copies the
// moments of the others. The layout has one row.
struct MomentsUpdateInstruction {
  const char* call;
  RowLayout layout;
  Moments results;
  Moments previous;
  FloatOperand samples;
  float weight;  // One over the number of samples, this one included.
};

FOOTHILL_API void UpdateMoments(const MomentsUpdateInstruction& update);

// Joins series into one, and gives its mean and its variance.
struct MomentsMergeInstruction {
  const char* call;
  uint32_t series;
  FloatOperand mean;
  FloatOperand variance;
  Moments parts;
  double mean_scale;      // Multiplies the sum of all samples.
  double variance_scale;  // Multiplies the sum of their squared distances.

  // Each series has as many samples as an int32 at `counts` says. Without those, the first
  // `head_series` have `head_count` and the others `tail_count`.
  bool has_counts = false;
  Address counts = {};
  uint32_t head_series = 0;
  uint32_t head_count = 0;
  uint32_t tail_count = 0;
};

FOOTHILL_API void MergeMoments(const MomentsMergeInstruction& merge);

}  // namespace foothill::abi
