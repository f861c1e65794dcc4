// Picks elements from the rows of a tile. Like the operations of tile.h, each is one step of the
// vector pipe, and neither heeds nor changes the mask registers.
#pragma once

#include "runtime/abi/tile.h"

namespace foothill::abi {

// The first `count` elements of each row once it is sorted, with their indices. The order is
// stable, and a NaN comes first in either direction.
struct TopInstruction {
  const char* call;
  Type type;  // Half, bfloat16, float or an integer of 8 bits or more.
  bool largest;
  uint32_t rows;
  uint32_t columns;
  uint32_t count;
  TileOperand values;
  TileOperand indices;
  TileOperand src;
  // Without these, an element's index is its column.
  bool has_src_indices = false;
  TileOperand src_indices = {};
  // A byte for each row. Where it is not 0, every index of the row is `void_index`.
  bool has_void_rows = false;
  Address void_rows = {};
  uint32_t void_index = 0;
  uint32_t index_bytes = 4;  // Or 8, or 0 for no indices.
  // In place of the order above: -NaN, -infinity, ..., -0, 0, ..., infinity, NaN.
  bool in_total_order = false;
};

FOOTHILL_API void PickTop(const TopInstruction& top);

// Copies a tile, but puts `fill` in place of the elements that a mask picks. dst may be src.
struct MaskedFillInstruction {
  const char* call;
  uint32_t element_bytes;  // 2 or 4.
  uint32_t rows;
  uint32_t columns;
  TileOperand dst;
  TileOperand src;
  Address mask;
  uint32_t mask_bits;  // For each element: 1, with the first in the low bit, or 8, 16 or 32.
  uint32_t mask_row_bytes;
  bool fills_zeros;  // Whether it fills where the mask is 0, or else where it is not.
  uint64_t fill;
};

FOOTHILL_API void FillMasked(const MaskedFillInstruction& fill);

}  // namespace foothill::abi
