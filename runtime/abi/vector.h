// The shape that all vector instructions share: where operands lie, and which lanes take part.
//
// An instruction runs in repeats. A repeat covers eight blocks of its widest operand, and so has
// 128 lanes of 16 bits, 64 of 32 or 32 of 64. Narrower operands have as many lanes, in fewer
// blocks.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::abi {

inline constexpr uint32_t kRepeatBlocks = 8;
inline constexpr uint32_t kRepeatBytes = kRepeatBlocks * kBlockBytes;
inline constexpr uint32_t kMaskLanes = 128;

// Block b of repeat r starts `r * repeat_stride + b * block_stride` blocks after `address`, which
// must be on a block of UB.
struct VectorOperand {
  Address address;
  uint32_t block_stride = 1;
  uint32_t repeat_stride = kRepeatBlocks;
};

// An operand whose elements follow each other, in an instruction whose widest has `widest_bits`.
constexpr VectorOperand Packed(Address address, uint32_t bits, uint32_t widest_bits) {
  return {address, 1, kRepeatBlocks * bits / widest_bits};
}

struct Lanes {
  enum class Form : uint8_t { kCount, kMask, kRegisters, kRows };

  // The first `count` lanes, in as many repeats as they need. On dav-2201 it leaves the mask
  // registers at a bit for each lane, all set.
  static constexpr Lanes Count(uint32_t count) { return {Form::kCount, 0, count, 0}; }

  // Writes `low` and `high` to the mask registers, where they stay, and goes on like Registers.
  static constexpr Lanes Mask(uint32_t repeats, uint64_t low, uint64_t high) {
    return {Form::kMask, repeats, low, high};
  }

  // What the mask registers say: the same lanes of each repeat or, when they are counting, that
  // many lanes in all, whatever `repeats` is.
  static constexpr Lanes Registers(uint32_t repeats) { return {Form::kRegisters, repeats, 0, 0}; }

  // A whole tile, without regard to the mask registers. Each row is a repeat of any length: an
  // operand's repeat stride is its row stride, and its block stride is ignored.
  static constexpr Lanes Rows(uint32_t rows, uint32_t columns) {
    return {Form::kRows, rows, columns, 0};
  }

  Form form;
  uint32_t repeats;
  uint64_t low;
  uint64_t high;
};

}  // namespace foothill::abi
