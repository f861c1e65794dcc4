// The reads, or the writes, that one pipe has made to one buffer.
#pragma once

#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "runtime/memory/footprint.h"
#include "runtime/report/call_site.h"

namespace foothill::check {

class AccessHistory {
 public:
  struct Entry {
    Footprint footprint;
    uint64_t instruction;  // Its number on its pipe.
    CallSite site;
  };

  void Clear() {
    entries_.clear();
    hulls_.clear();
    compact_at_ = kMinCompactAt;
  }

  void Add(const Footprint& footprint, uint64_t instruction, const CallSite& site) {
    if (entries_.size() >= compact_at_) Compact();
    entries_.push_back({footprint, instruction, site});
    ExtendHull(entries_.size() - 1);
  }

  // The latest entry after instruction number `known` that shares a byte with `footprint`.
  const Entry* FindAfter(uint64_t known, const Footprint& footprint) const {
    for (size_t end = entries_.size(); end > 0 && entries_[end - 1].instruction > known;) {
      const size_t group = (end - 1) / kGroupSize;
      if (!Meets(hulls_[group], footprint)) {
        end = group * kGroupSize;
        continue;
      }
      const Entry& entry = entries_[--end];
      if (Meets({entry.footprint.start(), entry.footprint.end()}, footprint) &&
          Overlap(entry.footprint, footprint)) {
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
    if (index % kGroupSize == 0) hulls_.push_back({footprint.start(), footprint.end()});
    ByteRange& hull = hulls_.back();
    hull = {std::min(hull.begin, footprint.start()), std::max(hull.end, footprint.end())};
  }

  // Whatever races with an access races with a later one of the same bytes too. Keeping only the
  // latest bounds the history by the kernel's distinct operands, not by how long it runs.
  void Compact() {
    seen_.clear();
    auto kept = entries_.rbegin();
    for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
      if (seen_.insert(entry->footprint).second) *kept++ = *entry;
    }
    entries_.erase(entries_.begin(), kept.base());
    hulls_.clear();
    for (size_t index = 0; index < entries_.size(); ++index) ExtendHull(index);
    compact_at_ = std::max(kMinCompactAt, 2 * entries_.size());
  }

  std::vector<Entry> entries_;    // In order of instruction.
  std::vector<ByteRange> hulls_;  // Of each group of entries, so that a search can skip it.
  size_t compact_at_ = kMinCompactAt;
  absl::flat_hash_set<Footprint> seen_;  // Compact's scratch.
};

}  // namespace foothill::check
