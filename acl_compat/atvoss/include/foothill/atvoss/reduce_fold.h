// Reduces tiles to results. Elements meet as in a tree, which keeps the error of a long sum small.
#pragma once

#include "foothill/atvoss/reduce_tile.h"

namespace foothill::atvoss {

// The elementwise operation behind a reduction.
template <class Reduce>
struct Combination {
  static_assert(std::is_void_v<Reduce>,
                "Foothill runs only the built-in reductions, from Vec::ReduceSumOp to "
                "Vec::ReduceAllOp; it does not call the members of a class derived from one");
};
template <class T>
struct Combination<Vec::ReduceSumOp<T>> {
  using Type = Vec::Add<T>;
};
template <class T>
struct Combination<Vec::ReduceProdOp<T>> {
  using Type = Vec::Mul<T>;
};
template <class T>
struct Combination<Vec::ReduceMaxOp<T>> {
  using Type = Vec::Max<T>;
};
template <class T>
struct Combination<Vec::ReduceMinOp<T>> {
  using Type = Vec::Min<T>;
};
template <class T>
struct Combination<Vec::ReduceAnyOp<T>> : Combination<Vec::ReduceMaxOp<T>> {};
template <class T>
struct Combination<Vec::ReduceAllOp<T>> : Combination<Vec::ReduceMinOp<T>> {};

// Keeps partial results on a stack, and merges two as soon as they cover equally many tiles.
template <class Combine>
class Folder {
 public:
  using T = typename Combine::template FunRetArgType<0>;

  Folder(Sequence& sequence, const Buffers& stack, const Buffers& scratch)
      : sequence_(sequence), stack_(stack), scratch_(scratch) {}

  // Adds a tile's elements, and overwrites them.
  [[gnu::noinline]] void AddTile(const ReduceTile& tile, const Bytes& buffer, bool fold_lines) {
    const Tensor<T> elements = buffer.ReinterpretCast<T>();
    for (uint32_t rows = tile.rows(); rows > 1; rows -= rows / 2) {
      Merge(elements, elements[(rows - rows / 2) * tile.width()], tile.Lanes(rows / 2));
    }
    if (fold_lines) {
      FoldLines(tile, elements);
    } else {
      sequence_.Next(PIPE_V);
      Vec::Copy<T>(Top(), elements, tile.Lanes(1));
    }
    Push(tile.Results().Lanes());
  }

  // Adds what another core has stored.
  void AddStored(const ResultTile& results, uint8_t* address) {
    results.Load(sequence_, stack_.At(depth_), {address, 8 * sizeof(T)});
    Push(results.Lanes());
  }

  // Leaves the results in the stack's first buffer, and starts afresh.
  void Finish(const ResultTile& results) {
    while (depth_ > 1) MergeTop(results.Lanes());
    depth_ = 0;
    pushed_ = 0;
  }

 private:
  static constexpr uint32_t kBlockLanes = AscendC::ONE_BLK_SIZE / sizeof(T);
  static constexpr bool kHasInstruction =
      std::is_same_v<T, float> && !std::is_same_v<Combine, Vec::Mul<T>>;

  Tensor<T> Top() const { return stack_.At<T>(depth_); }

  void Merge(const Tensor<T>& into, const Tensor<T>& from, uint32_t count) {
    sequence_.Next(PIPE_V);
    Combine(into, into, from, count);
  }

  void MergeTop(uint32_t count) {
    --depth_;
    Merge(stack_.At<T>(depth_ - 1), Top(), count);
  }

  void Push(uint32_t count) {
    ++depth_;
    for (uint64_t carries = pushed_++; carries % 2 == 1; carries /= 2) MergeTop(count);
  }

  // Reduces each line of the first row to one result.
  void FoldLines(const ReduceTile& tile, const Tensor<T>& row) {
    constexpr uint32_t kShort = kBlockLanes * (kHasInstruction ? AscendC::DEFAULT_BLK_NUM : 1);
    uint32_t length = tile.length();
    while (length > kShort) {
      const uint32_t front = AscendC::AlignUp(length - length / 2, kBlockLanes);
      for (uint32_t start = 0; start < tile.width(); start += tile.pitch()) {
        Merge(row[start], row[start + front], length - front);
      }
      length = front;
    }
    if constexpr (kHasInstruction) {
      FoldRepeats(tile, row, length);
    } else {
      FoldColumns(tile, row, length);
    }
  }

  void FoldRepeats(const ReduceTile& tile, const Tensor<T>& row, uint32_t length) {
    using AscendC::ReduceType;
    constexpr ReduceType kType = std::is_same_v<Combine, Vec::Add<T>>   ? ReduceType::SUM
                                 : std::is_same_v<Combine, Vec::Max<T>> ? ReduceType::MAX
                                                                        : ReduceType::MIN;
    constexpr uint32_t kBatch = AscendC::MAX_REPEAT_TIMES;
    sequence_.Next(PIPE_V);
    for (uint32_t line = 0; line < tile.lines(); line += kBatch) {
      AscendC::ReduceRepeat<kType>(Top()[line], row[line * tile.pitch()], uint64_t{length},
                                   AscendC::Std::min(kBatch, tile.lines() - line), 1, 1,
                                   tile.pitch() / kBlockLanes,
                                   AscendC::ReduceOrder::ORDER_ONLY_VALUE);
    }
  }

  void FoldColumns(const ReduceTile& tile, const Tensor<T>& row, uint32_t length) {
    const Tensor<int32_t> starts = scratch_.At<int32_t>(0);
    const Tensor<T> column = scratch_.At<T>(1);
    sequence_.Next(PIPE_V);
    AscendC::CreateVecIndex(starts, 0, tile.lines());
    sequence_.Next(PIPE_V);
    AscendC::Muls(starts, starts, static_cast<int32_t>(tile.pitch() * sizeof(T)), tile.lines());
    for (uint32_t index = 0; index < length; ++index) {
      sequence_.Next(PIPE_V);
      AscendC::Gather(index == 0 ? Top() : column, row, starts.ReinterpretCast<uint32_t>(),
                      index * sizeof(T), tile.lines());
      if (index != 0) Merge(Top(), column, tile.lines());
    }
  }

  Sequence& sequence_;
  Buffers stack_;
  Buffers scratch_;
  uint32_t depth_ = 0;
  uint64_t pushed_ = 0;
};

}  // namespace foothill::atvoss
