// The softmax of each row of a matrix, and its gradient.
#pragma once

#include "runtime/abi/float_rows.h"

namespace foothill::abi {

// With m the row's maximum, and s its sum of e^(x - m). A result may lie exactly over its source.
struct SoftmaxInstruction {
  enum class Function : uint8_t {
    kQuotient,       // e^(x - m) / s
    kExponential,    // e^(x - m)
    kLog10,          // Of the quotient.
    kKnownQuotient,  // The quotient, with m and s taken from `previous`.
  };

  // A value for each row.
  struct Statistics {
    FloatOperand max = {};
    FloatOperand sum = {};
    FloatOperand mean = {};
  };

  const char* call;
  Function function;
  RowLayout layout;
  FloatOperand dst;
  FloatOperand src;
  Statistics results = {};
  // If given, the rows continue others that had these statistics, and the results cover both.
  Statistics previous = {};
  FloatOperand correction = {};  // The factor that brings the previous parts' results up to date.
  FloatOperand own_max = {};     // Of this part alone.

  // With `results.mean`, each eighth of a row first moves by `mean_gain` times the distance of its
  // mean from the mean of all `parts` so far. Rows are then at least 8 whole repeats of floats.
  float mean_gain = 0;
  uint32_t parts = 1;
};

FOOTHILL_API void Softmax(const SoftmaxInstruction& softmax);

// With p the row's sum of gradient * softmax, `dst` is (gradient - p) * softmax.
struct SoftmaxGradientInstruction {
  const char* call;
  RowLayout layout;
  FloatOperand gradient;
  FloatOperand softmax;
  FloatOperand dst = {};
  FloatOperand products = {};  // p, for each row.
};

FOOTHILL_API void SoftmaxGradient(const SoftmaxGradientInstruction& gradient);

}  // namespace foothill::abi
