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

// An operand in fractals (abi/cube.h), whose rows of one block each run along k.
struct Fractals {
  const std::byte* data;
  size_t row_group_stride;  // In bytes, from a fractal to the one with the next 16 rows.
  size_t block_stride;      // And to the one with the next block of the same rows.
  bool turned;  // Its rows run along m or n instead, one for each k, and follow each other.
};

// result = addend + left times right.
//
// Each float is the addend with its k terms fused into it one by one, in order, so neither the CPU
// nor the way a kernel splits k changes a bit. Each integer is the exact sum, saturated.
struct MatrixProduct {
  abi::Type type;  // Of the operands: kI4, kI8, kF16, kBF16 or kF32.
  uint32_t rows;
  uint32_t columns;  // Whole strips are written; what follows these columns has no meaning.
  uint32_t k;

  Fractals left;
  Fractals right;
  const std::byte* positions;  // Null unless `right` is sparse. Laid out as it is, at 1/4 the size.

  WordStrips<const std::byte> addend;  // May be the result.
  WordStrips<std::byte> result;

  uint32_t dropped_bits;  // Low bits that float operands are rounded off by.
  bool ties_away;         // Else to even.

  uint32_t strips() const { return (columns + 15) / 16; }
};

void Multiply(const MatrixProduct& product);

}  // namespace foothill::numeric
