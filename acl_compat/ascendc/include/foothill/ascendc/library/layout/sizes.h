// The scratch memory that these calls need on the device.
#pragma once

#include "foothill/ascendc/library/scratch_range.h"

namespace foothill::ascendc {

// The least for a TransposeType: one or two fractals, or none for a dense array.
constexpr uint32_t TransposeScratchBytes(uint32_t type, uint32_t element_bytes) {
  return (type <= 2 ? 1 : type <= 6 ? 2 : 0) * 256 * element_bytes;
}

// Pad realigns rows in units of sixteen elements, each of which takes two blocks.
inline constexpr uint32_t kPadUnitBytes = 16 * 2 * 32;

// For a result of `rows` by `columns` on dav-2201. Its source is a column, a row, or neither when
// it is one element or all of them. With few rows the device's most is below its least.
constexpr ScratchBytes BroadcastScratchBytes(uint32_t src_count, uint32_t rows, uint32_t columns,
                                             bool of_column, uint32_t element_bytes) {
  if (element_bytes == 1) {  // Bytes are broadcast as halves.
    const uint32_t halves = 2 * (WholeUnits(src_count, 16) + WholeUnits(rows * columns, 16));
    const ScratchBytes rest = BroadcastScratchBytes(src_count, rows, columns, of_column, 2);
    return {halves + rest.least, halves + rest.most};
  }
  if (src_count == 1 || src_count == rows * columns) return {};
  if (!of_column) return {32, 32};
  const uint32_t row_bytes = columns * element_bytes;
  const uint32_t staged_row_bytes = row_bytes % 32 == 0 ? 0 : WholeUnits(row_bytes, 32);
  return {32 / element_bytes * (32 + staged_row_bytes),
          WholeUnits(rows, 8) * 32 + rows * staged_row_bytes};
}

}  // namespace foothill::ascendc
