// The scratch memory that the softmax family needs on the device, and the tilings that follow.
#pragma once

#include <cstdint>

namespace foothill::ascendc {

// The device takes as many rows at a time as its scratch memory holds floats for.
struct SoftmaxNeed {
  static constexpr uint32_t kRepeat = 64;  // Floats.
  static constexpr uint32_t kRowStep = 8;  // One Brcb spreads the statistics of so many rows.

  static constexpr uint32_t BlockOf(uint32_t element_bytes) { return element_bytes == 2 ? 16 : 8; }

  static constexpr SoftmaxNeed Plain(uint32_t rows, uint32_t columns, uint32_t statistic_bytes) {
    const uint32_t block = BlockOf(statistic_bytes);
    return {rows, columns, block, block + columns + kRepeat};
  }

  static constexpr SoftmaxNeed Flash(uint32_t rows, uint32_t columns, uint32_t statistic_bytes,
                                     bool update) {
    SoftmaxNeed need = Plain(rows, columns, statistic_bytes);
    if (update) need.row_floats = 4 * need.block + 2 * columns;
    return need;
  }

  static constexpr SoftmaxNeed FlashV2(uint32_t rows, uint32_t columns, uint32_t element_bytes,
                                       uint32_t statistic_bytes, bool basic_block, bool packed) {
    const uint32_t block = BlockOf(statistic_bytes);
    const uint32_t widened = element_bytes == 2 ? columns : 0;
    SoftmaxNeed need{rows, columns, block, widened + kRepeat + 2 * block, 1, basic_block};
    if (basic_block) {
      need.row_floats = widened + (columns == 1024 ? 2 : 1) * kRepeat + block;
      need.least_rows = kRowStep;
      need.basic_block = true;
    }
    // Packed statistics must start on a block.
    if (packed) need.least_rows = BlockOf(element_bytes);
    return need;
  }

  static constexpr SoftmaxNeed FlashV3(uint32_t rows, uint32_t columns) {
    return {rows, columns, BlockOf(4), 5 * BlockOf(4) + 2 * columns + kRepeat};
  }

  static constexpr SoftmaxNeed Gradient(uint32_t rows, uint32_t columns, uint32_t element_bytes,
                                        bool front) {
    SoftmaxNeed need = Plain(rows, columns, element_bytes);
    if (element_bytes == 2) need.row_floats += 2 * columns;
    if (element_bytes == 2 || !front) need.row_floats += need.block;
    return need;
  }

  constexpr uint32_t Least() const { return BytesFor(rows < least_rows ? rows : least_rows); }
  constexpr uint32_t Most() const { return BytesFor(basic_block ? RowsAtOnce(UINT32_MAX) : rows); }

  constexpr uint32_t RowsAtOnce(uint32_t scratch_bytes) const {
    uint32_t taken = scratch_bytes / sizeof(float) / row_floats;
    const uint32_t step = least_rows > kRowStep ? least_rows : kRowStep;
    if (taken >= rows) {
      taken = rows;
    } else if (taken > step) {
      taken -= taken % step;
    }
    if (!even_chunks || rows % kRowStep != 0 || columns % kRepeat != 0) return taken;
    // A basic block leaves no tail, and one instruction covers it.
    while (taken > step &&
           (taken % step != 0 || rows % taken != 0 || taken * columns > UINT8_MAX * kRepeat)) {
      --taken;
    }
    return taken;
  }

  template <class Tiling>
  constexpr void Fill(uint32_t scratch_bytes, Tiling& tiling) const {
    const uint32_t taken = RowsAtOnce(scratch_bytes);
    tiling.srcM = tiling.outMaxM = rows;
    tiling.srcK = tiling.splitK = columns;
    tiling.srcSize = rows * columns;
    tiling.outMaxK = tiling.reduceK = block;
    tiling.outMaxSize = rows * block;
    tiling.splitM = tiling.reduceM = taken;
    tiling.splitSize = taken * columns;
    tiling.reduceSize = taken * block;
    tiling.rangeM = taken == 0 ? 0 : rows / taken;
    tiling.tailM = taken == 0 ? 0 : rows % taken;
    tiling.tailSplitSize = tiling.tailM * columns;
    tiling.tailReduceSize = tiling.tailM * block;
  }

  constexpr uint32_t BytesFor(uint32_t taken) const {
    const uint64_t bytes = uint64_t{taken} * row_floats * sizeof(float);
    return bytes > UINT32_MAX ? UINT32_MAX : static_cast<uint32_t>(bytes);
  }

  uint32_t rows;
  uint32_t columns;
  uint32_t block;  // The copies of a row's statistic.
  uint32_t row_floats;
  uint32_t least_rows = 1;
  bool even_chunks = true;  // Whether it prefers basic blocks, where the shape allows them.
  bool basic_block = false;
};

}  // namespace foothill::ascendc
