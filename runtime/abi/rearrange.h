// Copies of single elements for which the chip has no one instruction. On the device they are
// sequences of vector and scalar steps; here each is one step, which ignores the mask registers.
#pragma once

#include "runtime/abi/move.h"

namespace foothill::abi {

// MoveElements within UB, on the vector pipe, for elements of up to 32 bits that need not start on
// a block. All are read before any is written.
FOOTHILL_API void RearrangeElements(const ElementMoveInstruction& move);

// The same with no source: every element gets `padding`.
FOOTHILL_API void FillElements(const ElementMoveInstruction& move);

// A matrix cut into strips of columns. Strides are in elements.
struct StripMatrix {
  static constexpr uint32_t kOneStrip = UINT32_MAX;

  constexpr uint64_t IndexOf(uint64_t row, uint64_t column) const {
    return row * row_stride + column / strip_columns * strip_stride + column % strip_columns;
  }

  Address address;
  uint64_t row_stride;
  uint32_t strip_columns = kOneStrip;
  uint64_t strip_stride = 0;
};

// Copies between a tile in UB or L1 and the places in a table that unsigned indices name. The
// table's space and the direction decide the pipe. Of writes to one place, the last wins.
struct IndexedMoveInstruction {
  enum class Beyond : uint8_t {  // What becomes of an index that the table does not have.
    kUnchecked,
    kClamp,
    kWrap,
    kDrop,  // A gather gives zeros, and a scatter writes nothing.
  };

  const char* call;
  bool scatters;
  Type type;
  uint32_t rows;
  uint32_t columns;
  StripMatrix tile;
  StripMatrix indices;  // In UB or, for a tile in L1, in global memory.
  uint32_t index_bytes;
  StripMatrix table;
  // Whether the first row of `indices` names a row of the table for each row of the tile.
  // Otherwise each element has an index, which counts the table's elements row by row.
  bool whole_rows = false;
  uint64_t table_rows = 0;
  uint64_t table_columns = 1;
  Beyond beyond = Beyond::kUnchecked;
  AtomicOperation atomic = AtomicOperation::kNone;  // For a scatter to global memory.
};

FOOTHILL_API void MoveIndexed(const IndexedMoveInstruction& move);

// For each row of `src`, lists the positions of the elements that equal, or exceed, that row's key.
// A position is `first` plus the element's distance from the start of `src`. It runs on the vector
// pipe, and every matrix has one strip.
struct SearchInstruction {
  const char* call;
  Type type;  // Half, float or int32.
  bool greater;
  uint32_t rows;
  uint32_t columns;
  StripMatrix src;
  StripMatrix keys;  // Signed integers of 16 or 32 bits, which are converted to `type`.
  uint32_t key_bytes;
  uint32_t first;
  StripMatrix positions;  // Of 32 bits, as the counts are.
  StripMatrix counts;
};

FOOTHILL_API void SearchRows(const SearchInstruction& search);

}  // namespace foothill::abi
