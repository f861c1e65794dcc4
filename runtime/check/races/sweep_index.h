// The sweeps of a launch's cores, by where they lie.
#pragma once

#include <bit>
#include <deque>

#include "absl/container/btree_map.h"
#include "absl/container/inlined_vector.h"
#include "runtime/check/races/sweep.h"

namespace foothill::check {

class SweepIndex {
 public:
  // A core that made a sweep, and when it last did. What races with an earlier time races with
  // that.
  struct Maker {
    uint32_t core;
    Epochs epochs;
    uint64_t stored;  // As in SweepLog::Entry.
  };

  struct Entry {
    Sweep sweep;
    ByteRange hull;
    absl::InlinedVector<Maker, 1> makers;  // In order of core.
  };

  // Returns whether the core had not made this sweep before.
  bool Add(const Sweep& sweep, const Maker& maker);

  // Visits the entries that write, or else those that read, whose hulls reach into `range`.
  // Columns of a matrix all do, so of each size only those that start nearest are visited.
  template <class Visit>
  void ForEachNear(bool writers, ByteRange range, Visit visit) const {
    for (uint64_t sizes = sizes_[writers]; sizes != 0; sizes &= sizes - 1) {
      const int size = std::countr_zero(sizes);
      const uint64_t lowest = range.begin - std::min(range.begin, uint64_t{1} << size);
      const auto middle = by_start_.lower_bound(KeyOf(writers, size, range.begin));
      auto next = middle;
      for (int left = kMostNeighbours; left > 0 && next != by_start_.begin(); --left) {
        if ((--next)->first < KeyOf(writers, size, lowest)) break;
        if (next->second->hull.end > range.begin) visit(*next->second);
      }
      next = middle;
      for (int left = kMostNeighbours; left > 0 && next != by_start_.end(); --left, ++next) {
        if (next->first >= KeyOf(writers, size, range.end)) break;
        visit(*next->second);
      }
    }
  }

  const std::deque<Entry>& entries() const { return entries_; }

 private:
  static constexpr int kMostNeighbours = 256;  // On each side.

  // An address leaves the top bits free. `size` is the log of a bound on the hull's length.
  static uint64_t KeyOf(bool writes, int size, uint64_t start) {
    return uint64_t{writes} << 63 | static_cast<uint64_t>(size) << 57 | start;
  }

  std::deque<Entry> entries_;
  absl::btree_multimap<uint64_t, Entry*> by_start_;
  uint64_t sizes_[2] = {};  // Of readers and of writers, a bit for each size that there is.
};

}  // namespace foothill::check
