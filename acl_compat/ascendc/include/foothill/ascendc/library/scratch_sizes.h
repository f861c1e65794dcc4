// How much scratch memory the high-level calls need on the device. The host's size functions report
// it, and the calls demand it.
#pragma once

#include <cstdint>

namespace foothill::ascendc {

// A call works through its elements in chunks of at least one repeat, with several temporaries.
struct ScratchNeed {
  static constexpr uint32_t kRepeatBytes = 256;

  constexpr uint32_t Least() const { return temporaries * kRepeatBytes; }
  // Enough to take `count` elements as one chunk.
  constexpr uint32_t Most(uint64_t count) const {
    const uint64_t bytes = count * element_bytes;
    return bytes > kRepeatBytes ? static_cast<uint32_t>(temporaries * bytes) : Least();
  }

  uint32_t temporaries;
  uint32_t element_bytes;
};

constexpr ScratchNeed CeilScratch(uint32_t element_bytes) {
  return {element_bytes == 4 ? 1U : 2U, element_bytes};
}

constexpr ScratchNeed AxpyScratch(uint32_t element_bytes) {
  return {element_bytes == 4 ? 0U : 4U, element_bytes};
}

constexpr ScratchNeed ExpScratch(uint32_t element_bytes, bool reuse_source) {
  return {element_bytes != 4 ? 4U : reuse_source ? 2U : 3U, 4};
}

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

// For selecting `count` elements at a time. `copied_mask_bytes` is for a mask that has to be packed
// but may not be changed.
constexpr uint32_t SelectScratchBytes(uint32_t count, uint32_t copied_mask_bytes) {
  const uint32_t bytes = (count + 31) / 32 * 64 + 512;
  return (bytes < 1024 ? 1024 : bytes) + (copied_mask_bytes + 31) / 32 * 32;
}
inline constexpr uint32_t kLeastSelectCount = 4096;

// The least for a TransposeType: one or two fractals, or none for a plain matrix.
constexpr uint32_t TransposeScratchBytes(uint32_t type, uint32_t element_bytes) {
  return (type <= 2 ? 1 : type <= 6 ? 2 : 0) * 256 * element_bytes;
}

}  // namespace foothill::ascendc
