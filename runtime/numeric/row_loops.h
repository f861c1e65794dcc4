// Loops over one row of floats, which give the same bits on every CPU. They work in groups of
// kRowGroup elements, so every array of floats must have room for whole groups.
#pragma once

#include <cstddef>

#include "runtime/abi/machine.h"

namespace foothill::numeric {

inline constexpr size_t kRowGroup = 16;

// Half, bfloat16 or float elements, whose groups lie `group_step` bytes apart. Only `count` of them
// are touched.
struct StoredRow {
  abi::Type type;
  std::byte* start;
  size_t count;
  size_t group_step;
};

void WidenRow(const StoredRow& from, float* to);
// `saturate` applies to the short floats.
void NarrowRow(const float* from, bool saturate, const StoredRow& to);

// A NaN wins.
float RowMaximum(const float* x, size_t count);

// These add in double precision, and so neither overflow nor lose small terms.
double RowSum(const float* x, size_t count);
double RowDotProduct(const float* a, const float* b, size_t count);
double RowSquaredDistance(const float* x, size_t count, double center);

// e^(x - shift). `to` may be `x`.
void ExponentiateRow(const float* x, size_t count, float shift, float* to);

void DivideRow(float* x, size_t count, float divisor);

// x becomes (x - center) * scale * gains[i] + offset + biases[i], rounded to float once.
struct Rescaling {
  double center = 0;
  double scale = 1;
  double offset = -0.0;
  const float* gains = nullptr;
  const float* biases = nullptr;
};

void RescaleRow(float* x, size_t count, const Rescaling& rescaling);

}  // namespace foothill::numeric
