// Where a tile of a reduction is in global memory, and how it and its results lie in UB.
#pragma once

#include "foothill/atvoss/evaluator.h"
#include "foothill/atvoss/reduce_data.h"

namespace foothill::atvoss {

inline uint32_t ElementBytes(Argument argument) {
  if (argument.element_bits % 8 != 0) {
    abi::Fail("ReduceSch", abi::Fault::kUnsupported, "an argument has one bit for each element");
  }
  return argument.element_bits / 8;
}

// Gives the lanes between lines a value, since operations run over them too.
inline void ClearPadding(Sequence& sequence, const Bytes& buffer, uint32_t bytes) {
  sequence.Next(PIPE_V);
  AscendC::Duplicate(buffer.ReinterpretCast<int16_t>(), int16_t{0}, AscendC::DivCeil(bytes, 2));
}

// Consecutive results. In UB they are lines that start `pitch` elements apart.
struct ResultTile {
  uint32_t Lanes() const { return (lines - 1) * pitch + length; }

  void Load(Sequence& sequence, const Bytes& local, Argument global) const {
    if (Lanes() != lines * length) ClearPadding(sequence, local, Lanes() * global.element_bits / 8);
    Move<PIPE_MTE2>(sequence, local, global);
  }
  void Store(Sequence& sequence, const Bytes& local, Argument global) const {
    Move<PIPE_MTE3>(sequence, local, global);
  }

  template <pipe_t kPipe>
  void Move(Sequence& sequence, const Bytes& local, Argument global) const {
    sequence.Next(kPipe);
    const uint32_t size = ElementBytes(global);
    CopyLines<kPipe>(local, global.address + first * size,
                     {lines, length * size, pitch * size, length * size});
  }

  uint64_t first;
  uint32_t lines;
  uint32_t length;
  uint32_t pitch;
};

// In UB a tile is a matrix. It has a row for each index of the reduced axes, the last axis apart.
// A row has a line for each index of the kept axes, and a line runs along the last axis.
class ReduceTile {
 public:
  // Lines start at multiples of `alignment` elements. It begins as the first tile, which no other
  // exceeds.
  ReduceTile(const Ops::Base::ReduceOpTilingData& tiling, ReducePattern pattern, uint32_t alignment)
      : tiling_(tiling), pattern_(pattern), last_(pattern.rank - 1), alignment_(alignment) {
    MoveTo(0, 0);
  }

  // Tiles are numbered along the kept axes, and along the reduced ones.
  void MoveTo(uint64_t kept_index, uint64_t reduced_index) {
    Place(0, pattern_.kept_cut, tiling_.ubFactorA, kept_index);
    Place(1, pattern_.reduced_cut, tiling_.ubFactorR, reduced_index);
    pitch_ = AscendC::AlignUp(length(), alignment_);
    lines_ = LayOut(0, pitch_);
    rows_ = LayOut(1, width());
  }

  uint32_t rows() const { return rows_; }
  uint32_t lines() const { return lines_; }
  uint32_t length() const { return extent_[last_]; }
  uint32_t pitch() const { return pitch_; }
  uint32_t width() const { return lines_ * pitch_; }

  // From the start of a row to the end of the last line of `rows` rows.
  uint32_t Lanes(uint32_t rows) const { return rows * width() - (pitch_ - length()); }

  ResultTile Results() const {
    uint64_t first = 0;
    for (int axis = 0; axis <= last_; axis += 2) first += origin_[axis] * tiling_.dstStride[axis];
    if (pattern_.EndsReduced()) return {first, 1, lines_, lines_};
    return {first, lines_, length(), pitch_};
  }

  [[gnu::noinline]] void Load(Sequence& sequence, const Bytes& local, Argument global) const {
    const uint32_t size = ElementBytes(global);
    if (rows_ * lines_ > 1 && pitch_ != length())
      ClearPadding(sequence, local, Lanes(rows_) * size);
    sequence.Next(PIPE_MTE2);

    // Each copy runs along the longest axis, and a loop covers the others.
    int along = last_;
    Lines lines{1, length() * size};
    for (int axis = 0; axis <= last_; ++axis) {
      global.address += static_cast<int64_t>(origin_[axis]) * tiling_.stride[axis] * size;
      if (axis == last_ || extent_[axis] <= lines.count) continue;
      along = axis;
      lines = {extent_[axis], lines.bytes, local_stride_[axis] * size, tiling_.stride[axis] * size};
    }
    for (uint32_t copy = 0; copy < rows_ * lines_ / lines.count; ++copy) {
      uint32_t local_offset = 0;
      int64_t global_offset = 0;
      uint32_t rest = copy;
      for (int axis = last_ - 1; rest != 0; --axis) {
        if (axis == along) continue;
        local_offset += rest % extent_[axis] * local_stride_[axis];
        global_offset += rest % extent_[axis] * tiling_.stride[axis];
        rest /= extent_[axis];
      }
      CopyLines<PIPE_MTE2>(local[local_offset * size], global.address + global_offset * size,
                           lines);
    }
  }

 private:
  int Innermost(int parity, int last) const { return (last - parity) % 2 == 0 ? last : last - 1; }

  void Place(int parity, int cut, uint64_t cut_step, uint64_t index) {
    for (int axis = Innermost(parity, last_); axis >= 0; axis -= 2) {
      const uint64_t size = tiling_.shape[axis];
      const uint64_t step = axis > cut ? size : axis == cut ? cut_step : 1;
      const uint64_t steps = (size + step - 1) / step;
      origin_[axis] = index % steps * step;
      extent_[axis] = static_cast<uint32_t>(AscendC::Std::min(step, size - origin_[axis]));
      index /= steps;
    }
  }

  // Gives strides to the axes of one kind but the last, and returns the number of their indices.
  uint32_t LayOut(int parity, uint32_t stride) {
    uint32_t count = 1;
    for (int axis = Innermost(parity, last_ - 1); axis >= 0; axis -= 2) {
      local_stride_[axis] = count * stride;
      count *= extent_[axis];
    }
    return count;
  }

  const Ops::Base::ReduceOpTilingData& tiling_;
  ReducePattern pattern_;
  int last_;
  uint32_t alignment_;
  uint64_t origin_[kMaxAxes] = {};
  uint32_t extent_[kMaxAxes] = {};
  uint32_t local_stride_[kMaxAxes] = {};
  uint32_t pitch_ = 0;
  uint32_t lines_ = 0;
  uint32_t rows_ = 0;
};

}  // namespace foothill::atvoss
