#include "runtime/abi/transpose.h"

#include <algorithm>

#include "runtime/isa/issue.h"
#include "runtime/isa/ub.h"
#include "runtime/numeric/neighbours.h"

namespace foothill::isa {
namespace {

using abi::kBlockBytes;
using abi::kTransposeRows;

// The sixteen rows on one side of a transpose.
class ListedRows {
 public:
  ListedRows(const char* role, const abi::Address (&addresses)[kTransposeRows], uint32_t repeats,
             uint32_t repeat_stride, bool high_half)
      : step_(uint64_t{repeat_stride} * kBlockBytes) {
    const uint64_t shift = (repeats == 1 ? step_ : 0) + (high_half ? kBlockBytes / 2 : 0);
    for (uint32_t row = 0; row < kTransposeRows; ++row) {
      starts_[row] = UbOffset(role, addresses[row]) + shift;
    }
  }

  uint64_t OffsetOf(uint32_t repeat, uint32_t row) const { return starts_[row] + repeat * step_; }

  // Rows are nearly always evenly spaced, and then make one footprint.
  template <class Visit>
  void ForEachFootprint(uint32_t row_bytes, uint32_t repeats, Visit visit) const {
    for (uint32_t first = 0, end = 0; first < kTransposeRows; first = end) {
      end = first + 1;
      const bool rising = end < kTransposeRows && starts_[end] >= starts_[first];
      const uint64_t spacing = rising ? starts_[end] - starts_[first] : 0;
      while (end < kTransposeRows && starts_[end] == starts_[end - 1] + spacing) ++end;
      Footprint rows = UbBytes(starts_[first], row_bytes);
      visit(step_ < spacing ? rows.Repeat(repeats, step_).Repeat(end - first, spacing)
                            : rows.Repeat(end - first, spacing).Repeat(repeats, step_));
    }
  }

 private:
  uint64_t starts_[kTransposeRows];
  uint64_t step_;
};

class BlockTransposePlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kIndexed;

  explicit BlockTransposePlan(const abi::BlockTransposeInstruction& transpose)
      : element_bytes_(transpose.element_bytes),
        repeats_(transpose.repeats),
        dst_("a destination block", transpose.dst, repeats_, transpose.dst_repeat_stride,
             element_bytes_ == 1 && transpose.dst_high_half),
        src_("a source block", transpose.src, repeats_, transpose.src_repeat_stride,
             element_bytes_ == 1 && transpose.src_high_half) {}

  void Describe(Accesses& accesses) const {
    const uint32_t row_bytes = element_bytes_ == 1 ? kBlockBytes / 2 : kBlockBytes;
    src_.ForEachFootprint(row_bytes, repeats_,
                          [&](const Footprint& rows) { accesses.Read("src", rows); });
    dst_.ForEachFootprint(row_bytes, repeats_,
                          [&](const Footprint& rows) { accesses.Write("dst", rows); });
  }

  void Execute(Core& core) const {
    element_bytes_ == 1 ? Run<kBlockBytes / 2>(UbOf(core)) : Run<kBlockBytes>(UbOf(core));
  }

 private:
  template <uint32_t kRowBytes>
  void Run(std::byte* ub) const {
    numeric::TransposeTile tile;
    for (uint32_t repeat = 0; repeat < repeats_; ++repeat) {
      for (uint32_t row = 0; row < kTransposeRows; ++row) {
        std::memcpy(tile.bytes + row * kRowBytes, ub + src_.OffsetOf(repeat, row), kRowBytes);
      }
      numeric::Transpose(element_bytes_, tile);
      for (uint32_t row = 0; row < kTransposeRows; ++row) {
        std::memcpy(ub + dst_.OffsetOf(repeat, row), tile.bytes + row * kRowBytes, kRowBytes);
      }
    }
  }

  uint32_t element_bytes_;
  uint32_t repeats_;
  ListedRows dst_;
  ListedRows src_;
};

class MatrixTransposePlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kIndexed;

  explicit MatrixTransposePlan(const abi::MatrixTransposeInstruction& transpose)
      : shape_(transpose),
        dst_(UbOffset("dst", transpose.dst)),
        src_(UbOffset("src", transpose.src)) {}

  void Describe(Accesses& accesses) const {
    const Footprint src = Whole(src_);
    const Footprint dst = Whole(dst_);
    accesses.Read("src", src);
    accesses.Write("dst", dst);
    if (Overlap(src, dst)) {
      Fail(abi::Fault::kBadArgument, "dst at UB %#x and src at %#x, of %u bytes each, overlap",
           dst_, src_, src.extent());
    }
  }

  void Execute(Core& core) const {
    if (shape_.element_bytes == 1) return Run<uint8_t>(UbOf(core));
    shape_.element_bytes == 2 ? Run<uint16_t>(UbOf(core)) : Run<uint32_t>(UbOf(core));
  }

 private:
  Footprint Whole(uint64_t start) const {
    Footprint whole = UbBytes(start, shape_.element_bytes);
    for (const uint32_t count : {shape_.columns, shape_.rows, shape_.matrices}) {
      whole.Repeat(count, whole.extent());
    }
    return whole;
  }

  template <class T>
  void Run(std::byte* ub) const {
    const uint64_t rows = shape_.rows;
    const uint64_t columns = shape_.columns;
    std::byte* to = ub + dst_;
    for (uint64_t matrix = 0; matrix < shape_.matrices; ++matrix) {
      const std::byte* from = ub + src_ + matrix * rows * columns * sizeof(T);
      for (uint64_t column = 0; column < columns; ++column) {
        for (uint64_t row = 0; row < rows; ++row, to += sizeof(T)) {
          WriteAs(to, ReadAs<T>(from + (row * columns + column) * sizeof(T)));
        }
      }
    }
  }

  abi::MatrixTransposeInstruction shape_;
  uint64_t dst_;
  uint64_t src_;
};

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void TransposeBlocks(const BlockTransposeInstruction& transpose) {
  Enter(transpose.call, [&](Core& core) {
    isa::CheckElementBytes(transpose.element_bytes, 1);
    if (transpose.repeats != 0) isa::Issue(core, isa::BlockTransposePlan(transpose));
  });
}

void TransposeMatrices(const MatrixTransposeInstruction& transpose) {
  Enter(transpose.call, [&](Core& core) {
    isa::CheckElementBytes(transpose.element_bytes, 1);
    if (transpose.matrices == 0 || transpose.rows == 0 || transpose.columns == 0) return;
    isa::Issue(core, isa::MatrixTransposePlan(transpose));
  });
}

}  // namespace foothill::abi
