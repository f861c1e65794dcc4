// The hazards of a core or a launch, merged by where they happened.
#pragma once

#include <algorithm>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "runtime/report/finding.h"

namespace foothill {

class HazardLog {
 public:
  // `key` stands for the kind and the sites. `describe` is called only for the first of a key.
  void Add(uint64_t key, absl::FunctionRef<Finding()> describe) {
    if (const auto known = entries_.find(key); known != entries_.end()) {
      ++known->second.finding.count;
    } else {
      entries_.emplace(key, Entry{describe(), entries_.size()});
    }
  }

  // Empties `other` into this log. The lowest core speaks for the rest, whichever ended first.
  void Absorb(HazardLog& other) {
    for (auto& [key, entry] : other.entries_) {
      auto [known, is_new] = entries_.try_emplace(key, entry);
      if (is_new) continue;
      const uint64_t count = known->second.finding.count + entry.finding.count;
      if (Before(entry, known->second)) known->second = std::move(entry);
      known->second.finding.count = count;
    }
    other.entries_.clear();
  }

  bool empty() const { return entries_.empty(); }

  // Appends them by core, and for each core in program order.
  void AppendTo(std::vector<Finding>& findings) const {
    std::vector<const Entry*> sorted;
    sorted.reserve(entries_.size());
    for (const auto& [key, entry] : entries_) sorted.push_back(&entry);
    std::ranges::sort(sorted, [](const Entry* a, const Entry* b) { return Before(*a, *b); });
    for (const Entry* entry : sorted) findings.push_back(entry->finding);
  }

 private:
  struct Entry {
    Finding finding;
    size_t order;
  };

  static bool Before(const Entry& a, const Entry& b) {
    return std::tie(a.finding.core.index, a.order) < std::tie(b.finding.core.index, b.order);
  }

  absl::flat_hash_map<uint64_t, Entry> entries_;
};

}  // namespace foothill
