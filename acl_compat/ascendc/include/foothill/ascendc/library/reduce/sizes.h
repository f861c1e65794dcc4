// The scratch memory that these calls need on the device.
#pragma once

#include "foothill/ascendc/library/scratch_sizes.h"

namespace foothill::ascendc {

namespace reduce_sizes {

constexpr uint32_t InBlocks(uint64_t bytes) {
  return static_cast<uint32_t>((bytes + 31) / 32 * 32);
}

// What is left of `count` things after the first round of pairing them up: a power of two.
constexpr uint32_t Halved(uint32_t count) {
  uint32_t left = 1;
  while (uint64_t{left} * 2 < count) left *= 2;
  return left;
}

}  // namespace reduce_sizes

// A partial sum for each repeat of a row, in whole blocks.
constexpr uint32_t SumScratchBytes(uint32_t row_elements, uint32_t element_bytes) {
  const uint64_t repeats = (uint64_t{row_elements} * element_bytes + 255) / 256;
  return reduce_sizes::InBlocks(repeats * element_bytes);
}

// A sum that is wider than the elements also needs a wide copy of a row.
constexpr uint32_t MeanScratchBytes(uint32_t row_elements, uint32_t element_bytes,
                                    uint32_t sum_bytes) {
  if (sum_bytes <= element_bytes) return SumScratchBytes(row_elements, element_bytes);
  return SumScratchBytes(row_elements, sum_bytes) +
         reduce_sizes::InBlocks(uint64_t{row_elements} * element_bytes) * 2;
}

constexpr uint32_t XorSumScratchBytes(uint64_t count, uint32_t element_bytes, bool reuse_source) {
  return ScratchNeed{reuse_source ? 2U : 3U, element_bytes}.Most(count);
}

// The reductions by pattern, as far as their needs differ.
enum class AxisFold { kSum, kProduct, kExtreme, kLogical };

// For reducing each row of a matrix, or else each column.
constexpr uint32_t AxisScratchBytes(AxisFold fold, bool of_rows, uint32_t rows, uint32_t columns,
                                    uint32_t element_bytes, bool reuse_source) {
  using namespace reduce_sizes;
  const uint32_t row_bytes = columns * element_bytes;
  if (!of_rows) return reuse_source ? 0 : Halved(rows) * InBlocks(row_bytes);
  // Bytes are reduced as halves: one row at a time, and into a block for each.
  if (fold == AxisFold::kLogical && element_bytes == 1) return 2 * InBlocks(row_bytes) + rows * 32;
  const uint32_t halved_bytes = Halved(columns) * element_bytes;
  if (fold == AxisFold::kProduct) {
    return 256 + (reuse_source || row_bytes <= 32 ? 0 : rows * 32 + halved_bytes);
  }
  if (reuse_source) return 0;
  if (fold == AxisFold::kSum) return row_bytes <= 256 ? 0 : rows * halved_bytes;
  return rows * (row_bytes <= 32 ? 0 : row_bytes < 256 ? 32 : 256);
}

}  // namespace foothill::ascendc
