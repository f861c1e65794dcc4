// The scratch memory that these calls need on the device.
#pragma once

#include "foothill/ascendc/library/scratch_sizes.h"

namespace foothill::ascendc {

// A partial sum for each repeat of a row, in whole blocks.
constexpr uint32_t SumScratchBytes(uint32_t row_elements, uint32_t element_bytes) {
  const uint64_t repeats = (uint64_t{row_elements} * element_bytes + 255) / 256;
  return static_cast<uint32_t>((repeats * element_bytes + 31) / 32 * 32);
}

// For the maximum or minimum of each row of a matrix, or else of each column.
constexpr uint32_t ExtremeScratchBytes(bool of_rows, uint32_t rows, uint32_t columns,
                                       uint32_t element_bytes) {
  const uint32_t row_bytes = columns * element_bytes;
  if (of_rows) return rows * (row_bytes <= 32 ? 0 : row_bytes < 256 ? 32 : 256);
  uint32_t folded_rows = 1;
  while (uint64_t{folded_rows} * 2 < rows) folded_rows *= 2;
  return folded_rows * ((row_bytes + 31) / 32 * 32);
}

}  // namespace foothill::ascendc
