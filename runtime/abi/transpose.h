// Transposes within UB, on the vector pipe. They ignore the mask.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::abi {

inline constexpr uint32_t kTransposeRows = 16;

// Each repeat reads sixteen blocks as the rows of a matrix, and writes its transpose to sixteen
// others. Of 8-bit elements, it reads and writes only one half of each block.
struct BlockTransposeInstruction {
  const char* call;
  uint32_t element_bytes;  // 1, 2 or 4.
  uint32_t repeats;
  Address dst[kTransposeRows];
  Address src[kTransposeRows];
  // In blocks. As on the device, a single repeat starts one stride on.
  uint32_t dst_repeat_stride;
  uint32_t src_repeat_stride;
  bool dst_high_half;
  bool src_high_half;
};

FOOTHILL_API void TransposeBlocks(const BlockTransposeInstruction& transpose);

// Transposes each of a run of dense, row-major matrices. Source and destination may not overlap.
struct MatrixTransposeInstruction {
  const char* call;
  uint32_t element_bytes;  // 1, 2 or 4.
  uint32_t matrices;
  uint32_t rows;
  uint32_t columns;
  Address dst;
  Address src;
};

FOOTHILL_API void TransposeMatrices(const MatrixTransposeInstruction& transpose);

}  // namespace foothill::abi
