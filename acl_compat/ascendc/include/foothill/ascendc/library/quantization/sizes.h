// The scratch memory that these calls need on dav-2201, as the vendor's host functions give it.
#pragma once

#include "foothill/ascendc/library/scratch_range.h"

namespace foothill::ascendc {

// A half for each element of a chunk.
constexpr ScratchBytes QuantScratchBytes(uint32_t count) {
  return {512, WholeUnits(2 * count, 32)};
}

// Floats: the scales, and at least one row. This many more are a margin that is never written.
inline constexpr uint32_t kDequantSpareFloats = 72;

constexpr ScratchBytes DequantScratchBytes(uint32_t rows, uint32_t columns) {
  return {4 * (kDequantSpareFloats + 2 * columns),
          4 * (kDequantSpareFloats + (rows + 1) * columns)};
}

// For bfloat16 results; halves need none. `scales` is 1 if all elements share one.
constexpr ScratchBytes AntiQuantScratchBytes(uint32_t count, uint32_t k, uint32_t scales,
                                             bool transposed) {
  if (scales == 1) return {1024, 4 * count};
  const uint32_t bytes = transposed ? 320 * scales : 8 * scales + 256 * k;
  return {bytes, bytes};
}

}  // namespace foothill::ascendc
