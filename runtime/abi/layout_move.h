// Copies that change the layout of a matrix, or that fill one of the cube core's small tables.
// One call in a front end can mean either kind of core, so they are outside abi::cube.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::abi {

// In bytes. Matrices are cut into strips of columns; in plain rows, `strip` is the strip's width.
struct MatrixStrides {
  uint64_t matrix;
  uint64_t row;
  uint64_t strip;
};

// Copies matrices between rows in global memory and strips in UB or L1. On the way in, a last strip
// that the rows do not fill is completed with zeros. On the way out, atomics apply.
struct StripMoveInstruction {
  const char* call;
  Address dst;
  Address src;
  uint32_t matrices;
  uint32_t rows;
  uint32_t row_bytes;
  uint32_t strip_bytes;  // A multiple of 32.
  MatrixStrides dst_strides;
  MatrixStrides src_strides;
};
FOOTHILL_API void MoveStrips(const StripMoveInstruction& move);

// The unit of a copy into the bias table or the fixpipe buffer.
constexpr uint32_t TableBlockBytes(Space table) { return table == Space::kBias ? 64 : 128; }

// Copies bursts from L1 into either table.
struct TableMoveInstruction {
  const char* call;
  Address dst;
  Address src;
  bool widen_halves;  // To floats, so that a burst writes twice what it reads.
  uint32_t bursts;
  uint32_t burst_blocks;  // In table blocks.
  uint32_t src_gap;       // In 32-byte blocks.
  uint32_t dst_gap;       // In table blocks.
};
FOOTHILL_API void MoveToTable(const TableMoveInstruction& move);

}  // namespace foothill::abi
