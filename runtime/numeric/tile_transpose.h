// Transposes a small matrix.
#pragma once

#include <cstddef>
#include <cstdint>

namespace foothill::numeric {

struct TileShape {
  uint32_t element_bits;  // 4, 8, 16 or 32.
  uint32_t rows;          // Of the source. Both must come to a multiple of 16 bytes.
  uint32_t columns;
  uint32_t src_pitch;  // In bytes, from row to row.
  uint32_t dst_pitch;
};

// The two must not overlap.
void TransposeTile(const TileShape& shape, const std::byte* src, std::byte* dst);

}  // namespace foothill::numeric
