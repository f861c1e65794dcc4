#include "runtime/memory/footprint.h"

#include <algorithm>
#include <vector>

namespace foothill {
namespace {

std::vector<ByteRange> SortedRunsWithin(const Footprint& footprint, ByteRange window) {
  std::vector<ByteRange> runs;
  footprint.ForEachRun([&](ByteRange run) {
    if (run.begin < window.end && window.begin < run.end) runs.push_back(run);
  });
  std::ranges::sort(runs, {}, &ByteRange::begin);
  return runs;
}

}  // namespace

void Footprint::ForEachRun(absl::FunctionRef<void(ByteRange)> visit) const {
  if (empty()) return;
  uint64_t index[kMaxAxes] = {};
  for (uint64_t begin = start_;;) {
    visit({begin, begin + run_});
    int axis = 0;
    for (; axis < rank_ && ++index[axis] == axes_[axis].count; ++axis) {
      begin -= (axes_[axis].count - 1) * axes_[axis].stride;
      index[axis] = 0;
    }
    if (axis == rank_) return;
    begin += axes_[axis].stride;
  }
}

std::optional<ByteRange> Overlap(const Footprint& a, const Footprint& b) {
  const ByteRange window{std::max(a.start(), b.start()), std::min(a.end(), b.end())};
  if (a.space() != b.space() || window.begin >= window.end) return std::nullopt;
  if (a.contiguous() && b.contiguous()) return window;

  // The runs of one footprint are equally long, so they are sorted by their ends too.
  const std::vector<ByteRange> left = SortedRunsWithin(a, window);
  const std::vector<ByteRange> right = SortedRunsWithin(b, window);
  std::optional<ByteRange> span;
  for (auto l = left.begin(), r = right.begin(); l != left.end() && r != right.end();) {
    const ByteRange both{std::max(l->begin, r->begin), std::min(l->end, r->end)};
    if (both.begin < both.end) span = {span ? span->begin : both.begin, both.end};
    ++(l->end < r->end ? l : r);
  }
  return span;
}

// A footprint's axes in order of stride, from which the widest can be taken off.
class Footprint::Lattice {
 public:
  // The first `rank` axes, from `start`.
  struct Part {
    const Lattice* lattice;
    int rank;
    int64_t start;

    int64_t end() const { return start + lattice->extents_[rank]; }
    int64_t count() const { return lattice->axes_[rank - 1].count; }
    int64_t stride() const { return rank == 0 ? 0 : lattice->axes_[rank - 1].stride; }
    Part Slice(int64_t index) const { return {lattice, rank - 1, start + index * stride()}; }
  };

  explicit Lattice(const Footprint& footprint) : rank_(footprint.rank_), start_(footprint.start_) {
    for (int axis = 0; axis < rank_; ++axis) {
      int place = axis;
      for (; place > 0 && axes_[place - 1].stride > footprint.axes_[axis].stride; --place) {
        axes_[place] = axes_[place - 1];
      }
      axes_[place] = footprint.axes_[axis];
    }
    extents_[0] = footprint.run_;
    for (int axis = 0; axis < rank_; ++axis) {
      extents_[axis + 1] = extents_[axis] + (axes_[axis].count - 1) * axes_[axis].stride;
    }
  }

  Part whole() const { return {this, rank_, start_}; }

  // Their hulls must overlap.
  static std::optional<ByteRange> Meet(Part a, Part b) {
    if (a.rank == 0 && b.rank == 0) {
      return ByteRange{static_cast<uint64_t>(std::max(a.start, b.start)),
                       static_cast<uint64_t>(std::min(a.end(), b.end()))};
    }
    if (a.stride() < b.stride()) std::swap(a, b);
    // With equal strides, only the difference between the indices of two slices matters.
    const bool in_step = a.stride() == b.stride();
    const Part target = in_step ? b.Slice(0) : b;
    const int64_t first = std::max(in_step ? 1 - b.count() : 0,
                                   DivideDown(target.start - a.Slice(0).end(), a.stride()) + 1);
    for (int64_t index = first; index < a.count() && a.Slice(index).start < target.end(); ++index) {
      const auto met = index < 0 ? Meet(a.Slice(0), b.Slice(-index)) : Meet(a.Slice(index), target);
      if (met) return met;
    }
    return std::nullopt;
  }

 private:
  static int64_t DivideDown(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
  }

  int rank_;
  int64_t start_;
  Axis axes_[kMaxAxes];
  int64_t extents_[kMaxAxes + 1];  // By rank.
};

std::optional<ByteRange> Meeting(const Footprint& a, const Footprint& b) {
  if (a.space() != b.space() || std::max(a.start(), b.start()) >= std::min(a.end(), b.end())) {
    return std::nullopt;
  }
  const Footprint::Lattice left(a);
  const Footprint::Lattice right(b);
  return Footprint::Lattice::Meet(left.whole(), right.whole());
}

}  // namespace foothill
