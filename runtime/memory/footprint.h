// The exact bytes that an instruction reads or writes through one operand.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "runtime/abi/machine.h"

namespace foothill {

struct ByteRange {
  uint64_t begin;
  uint64_t end;
};

// A contiguous run of bytes, repeated along up to four strided axes.
class Footprint {
 public:
  static constexpr int kMaxAxes = 4;

  Footprint(abi::Address start, uint64_t run_bytes)
      : start_(start.value), run_(run_bytes), extent_(run_bytes), space_(start.space) {}

  // Repeats all that is here `count` times, `stride` bytes apart. An axis that continues the run or
  // the axis before it is merged, so dense data stays a single run.
  Footprint& Repeat(uint64_t count, uint64_t stride) {
    if (count == 0) run_ = extent_ = 0;
    if (count <= 1 || stride == 0 || empty()) return *this;
    uint64_t reach = 0;
    if (__builtin_mul_overflow(count - 1, stride, &reach) ||
        __builtin_add_overflow(extent_, reach, &extent_)) {
      extent_ = UINT64_MAX;
    }
    if (rank_ == 0 && stride <= run_) {
      run_ = extent_;
    } else if (rank_ > 0 && stride == axes_[rank_ - 1].count * axes_[rank_ - 1].stride) {
      axes_[rank_ - 1].count *= count;
    } else {
      assert(rank_ < kMaxAxes);
      axes_[rank_++] = {count, stride};
    }
    return *this;
  }

  abi::Space space() const { return space_; }
  uint64_t start() const { return start_; }
  // From the first byte to just past the last. Saturates rather than wraps.
  uint64_t extent() const { return extent_; }
  uint64_t end() const { return start_ + extent_; }
  bool empty() const { return run_ == 0; }
  bool contiguous() const { return rank_ == 0; }

  bool can_repeat() const { return rank_ < kMaxAxes; }

  // The same shape, somewhere else.
  Footprint At(uint64_t start) const {
    Footprint moved = *this;
    moved.start_ = start;
    return moved;
  }
  bool HasShapeOf(const Footprint& other) const {
    return run_ == other.run_ && rank_ == other.rank_ &&
           std::equal(axes_, axes_ + rank_, other.axes_);
  }

  void ForEachRun(absl::FunctionRef<void(ByteRange)> visit) const;

  // The span from the first to the last byte that both cover, if they share any.
  friend std::optional<ByteRange> Overlap(const Footprint& a, const Footprint& b);

  // One run of bytes that both cover. Unlike Overlap it skips what cannot meet, so that operands
  // which interleave with the same strides take constant time.
  friend std::optional<ByteRange> Meeting(const Footprint& a, const Footprint& b);

  friend bool operator==(const Footprint& a, const Footprint& b) {
    return a.start_ == b.start_ && a.space_ == b.space_ && a.HasShapeOf(b);
  }

  template <class Hash>
  friend Hash AbslHashValue(Hash hash, const Footprint& footprint) {
    return Hash::combine(std::move(hash), footprint.start_, footprint.extent_);
  }

 private:
  struct Axis {
    uint64_t count;
    uint64_t stride;

    bool operator==(const Axis&) const = default;
  };
  class Lattice;

  uint64_t start_;
  uint64_t run_;
  uint64_t extent_;
  abi::Space space_;
  uint8_t rank_ = 0;
  Axis axes_[kMaxAxes];  // Innermost first; only the first rank_ are set.
};

}  // namespace foothill
