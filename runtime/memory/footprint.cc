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

bool operator==(const Footprint& a, const Footprint& b) {
  return a.start_ == b.start_ && a.run_ == b.run_ && a.space_ == b.space_ &&
         std::equal(a.axes_, a.axes_ + a.rank_, b.axes_, b.axes_ + b.rank_,
                    [](auto x, auto y) { return x.count == y.count && x.stride == y.stride; });
}

}  // namespace foothill
