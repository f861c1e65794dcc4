// The arithmetic of the matrix unit.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/abi/machine.h"

namespace foothill::numeric {

// Rows of 16 words, in strips. A stride of zero repeats a row.
template <class Byte>
struct WordStrips {
  Byte* data;
  size_t row_stride;  // In bytes.
  size_t strip_stride;
};

// result = addend + left times right, over operands that are laid out as fractals (abi/cube.h).
//
// Each float is the addend with its k terms fused into it one by one, in order, so neither the CPU
// nor the way a kernel splits k changes a bit. Each integer is the exact sum, saturated.
struct MatrixProduct {
  abi::Type type;  // Of the operands: kI4, kI8, kF16, kBF16 or kF32.
  uint32_t rows;
  uint32_t strips;
  uint32_t k;

  const std::byte* left;
  size_t left_m_stride;  // In bytes, from fractal to fractal.
  size_t left_k_stride;
  const std::byte* right;      // A fractal for each strip, then the same for the next part of k.
  const std::byte* positions;  // Null unless `right` is sparse.

  WordStrips<const std::byte> addend;  // May be the result.
  WordStrips<std::byte> result;

  uint32_t dropped_bits;  // Low bits that float operands are rounded off by.
  bool ties_away;         // Else to even.
};

void Multiply(const MatrixProduct& product);

}  // namespace foothill::numeric
