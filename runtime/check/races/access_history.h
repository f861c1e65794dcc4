// The accesses of one sort that one pipe has made to one buffer or allocation.
#pragma once

#include <algorithm>
#include <vector>

#include "runtime/memory/footprint.h"
#include "runtime/report/call_site.h"

namespace foothill::check {

class AccessHistory {
 public:
  struct Entry {
    Footprint footprint;
    uint64_t epoch;
    const CallSite* site;
  };

  // A kernel may never touch the same bytes of global memory twice, so only so many of the latest
  // are sure to be kept. No pipe's queue is as deep.
  static constexpr size_t kGlobalEntries = 512;

  void Clear() {
    entries_.clear();
    hulls_.clear();
    compact_at_ = kMinCompactAt;
  }

  void Add(const Footprint& footprint, uint64_t epoch, const CallSite* site) {
    if (entries_.size() >= compact_at_) Compact();
    entries_.emplace_back(Entry{footprint, epoch, site});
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
      if (Meets({entry.footprint.start(), entry.footprint.end()}, footprint) &&
          Meeting(entry.footprint, footprint)) {
        return &entry;
      }
    }
    return nullptr;
  }

 private:
  static constexpr size_t kGroupSize = 16;
  static constexpr size_t kMinCompactAt = 64;

  static bool Meets(ByteRange hull, const Footprint& footprint) {
    return hull.begin < footprint.end() && footprint.start() < hull.end;
  }

  void ExtendHull(size_t index) {
    const Footprint& footprint = entries_[index].footprint;
    if (index / kGroupSize == hulls_.size()) hulls_.push_back({footprint.start(), footprint.end()});
    ByteRange& hull = hulls_[index / kGroupSize];
    hull = {std::min(hull.begin, footprint.start()), std::max(hull.end, footprint.end())};
  }

  void Compact();
  void DropRepeats();

  std::vector<Entry> entries_;    // In order of epoch.
  std::vector<ByteRange> hulls_;  // Of each group of entries, so that a search can skip it.
  size_t compact_at_ = kMinCompactAt;
};

}  // namespace foothill::check
