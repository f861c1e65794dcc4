// The scratch memory that normalizations need on the device.
#pragma once

#include <cstdint>

#include "foothill/ascendc/library/scratch_sizes.h"

namespace foothill::ascendc {

// The device works through lines (rows, groups or columns) in chunks. Sizes are in floats.
struct NormNeed {
  static constexpr uint64_t InBlocks(uint64_t floats) { return (floats + 7) / 8 * 8; }
  static constexpr uint32_t Bytes(uint64_t floats) {
    return floats > UINT32_MAX / 4 ? UINT32_MAX : static_cast<uint32_t>(floats * 4);
  }

  // Only a source of floats can stand in for a temporary.
  static constexpr bool Reuses(uint32_t element_bytes, bool may) {
    return may && element_bytes == 4;
  }

  // For LayerNorm, DeepNorm, GroupNorm and BatchNorm, which keep a mean and a variance a line.
  static constexpr NormNeed Standard(uint32_t lines, uint32_t length, bool reuses) {
    return {lines, length, reuses ? 2U : 3U, 2 * InBlocks(lines)};
  }

  static constexpr NormNeed Rms(uint32_t rows, uint32_t length, uint32_t element_bytes) {
    return {rows, length, element_bytes == 2 ? 2U : 1U, 0, true};
  }

  static constexpr NormNeed Gradient(uint32_t rows, uint32_t length, uint32_t element_bytes,
                                     bool reuses) {
    return {rows, length, element_bytes == 2 ? 9U : reuses ? 4U : 6U, 0};
  }

  static constexpr NormNeed ParameterGradient(uint32_t rows, uint32_t length,
                                              uint32_t element_bytes) {
    return element_bytes == 2 ? NormNeed{rows, length, 2, 2 * uint64_t{length}}
                              : NormNeed{rows, length, 1, 0};
  }

  constexpr uint32_t BytesFor(uint64_t chunk_lines) const {
    return Bytes(fixed + temporaries * chunk_lines * length +
                 (has_sum_per_line ? InBlocks(chunk_lines) : 0));
  }

  uint32_t lines;
  uint32_t length;
  uint32_t temporaries;  // Each holds a chunk.
  uint64_t fixed;
  bool has_sum_per_line = false;
};

// The bounds for a call that has no tiling to say more, in bytes.
struct NormBounds {
  // Short floats as gamma and beta are widened.
  static constexpr NormBounds Normalize(uint32_t rows, uint32_t length, uint32_t parameter_bytes) {
    const uint64_t row = NormNeed::InBlocks(length);
    return {NormNeed::Bytes((parameter_bytes == 2 ? 4 : 2) * row),
            NormNeed::Bytes(2 * row * (1 + NormNeed::InBlocks(rows)))};
  }

  // The LayerNorm that gives the inverse deviation keeps the variances, and then normalizes.
  static constexpr NormBounds SeparateLayerNorm(uint32_t rows, uint32_t length,
                                                uint32_t parameter_bytes) {
    const NormBounds rest = Normalize(rows, length, parameter_bytes);
    const uint64_t variances = NormNeed::InBlocks(rows);
    return {NormNeed::Bytes(variances + rest.least / 4),
            NormNeed::Bytes(variances + rest.most / 4)};
  }

  static constexpr NormBounds WelfordUpdate(uint64_t count, uint32_t element_bytes, bool reuse) {
    const ScratchNeed need{(element_bytes == 2 ? 3U : 2U) - (reuse ? 1 : 0), sizeof(float)};
    return {need.Least(), need.Most((count + 63) / 64 * 64)};
  }

  static constexpr NormBounds WelfordFinalize(uint32_t count) {
    constexpr uint64_t kRepeat = 64;
    return {NormNeed::Bytes(4 * kRepeat),
            NormNeed::Bytes(2 * (kRepeat + (count > kRepeat ? count : kRepeat)))};
  }

  uint32_t least;
  uint32_t most;
};

}  // namespace foothill::ascendc
