// The accesses of one sort that one pipe has made to one buffer or allocation.
#pragma once

#include <algorithm>
#include <vector>

#include "runtime/memory/footprint.h"
#include "runtime/report/call_site.h"

namespace foothill::check {

class AccessHistory {
 public:
  // Small, since a streaming kernel writes them through a cache that its data keeps full.
  struct Entry {
    ByteRange hull;
    uint64_t epoch;
    const CallSite* site;
    int32_t shape;  // In shapes_, or kContiguous.
  };

  // A kernel may never touch the same bytes of global memory twice, so only so many of the latest
  // are sure to be kept. No pipe's queue is as deep.
  static constexpr size_t kGlobalEntries = 512;

  void Clear() {
    entries_.clear();
    hulls_.clear();
    shapes_.clear();
    compact_at_ = kMinCompactAt;
  }

  void Add(const Footprint& footprint, uint64_t epoch, const CallSite* site) {
    if (entries_.size() >= compact_at_) Compact();
    space_ = footprint.space();
    Entry& entry = entries_.emplace_back();
    entry = {{footprint.start(), footprint.end()},
             epoch,
             site,
             footprint.contiguous() ? kContiguous : Keep(footprint)};
    ExtendHull(entries_.size() - 1);
  }

  // For a loop of scalar accesses: grows one of the last few entries if this one adjoins it.
  void AddElement(const Footprint& element, uint64_t epoch, const CallSite* site);

  // The latest entry after epoch `known` that shares a byte with `footprint`.
  const Entry* FindAfter(uint64_t known, const Footprint& footprint) const {
    for (size_t end = entries_.size(); end > 0 && entries_[end - 1].epoch > known;) {
      const size_t group = (end - 1) / kGroupSize;
      if (!Meets(hulls_[group], footprint)) {
        end = group * kGroupSize;
        continue;
      }
      const Entry& entry = entries_[--end];
      if (Meets(entry.hull, footprint) && Meeting(FootprintOf(entry), footprint)) return &entry;
    }
    return nullptr;
  }

  Footprint FootprintOf(const Entry& entry) const {
    if (entry.shape != kContiguous) return shapes_[entry.shape].At(entry.hull.begin);
    return {{space_, entry.hull.begin}, entry.hull.end - entry.hull.begin};
  }

 private:
  static constexpr int32_t kContiguous = -1;
  static constexpr size_t kGroupSize = 16;
  static constexpr size_t kMinCompactAt = 128;

  static bool Meets(ByteRange hull, const Footprint& footprint) {
    return hull.begin < footprint.end() && footprint.start() < hull.end;
  }

  void ExtendHull(size_t index) {
    const ByteRange& added = entries_[index].hull;
    if (index / kGroupSize == hulls_.size()) hulls_.emplace_back() = {UINT64_MAX, 0};
    ByteRange& hull = hulls_[index / kGroupSize];
    hull = {std::min(hull.begin, added.begin), std::max(hull.end, added.end)};
  }

  // Returns the index of its shape.
  int32_t Keep(const Footprint& footprint) {
    if (shapes_.empty() || !shapes_.back().HasShapeOf(footprint)) shapes_.push_back(footprint);
    return static_cast<int32_t>(shapes_.size()) - 1;
  }

  void Compact();
  void DropRepeats();

  std::vector<Entry> entries_;    // In order of epoch.
  std::vector<ByteRange> hulls_;  // Of each group of entries, so that a search can skip it.
  std::vector<Footprint> shapes_;
  abi::Space space_ = {};
  size_t compact_at_ = kMinCompactAt;
};

}  // namespace foothill::check
