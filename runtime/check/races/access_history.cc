#include "runtime/check/races/access_history.h"

#include <bit>

#include "absl/container/fixed_array.h"

namespace foothill::check {

void AccessHistory::AddElement(const Footprint& element, uint64_t epoch, const CallSite* site) {
  constexpr size_t kLookBack = 4;
  for (size_t back = 1; back <= std::min(kLookBack, entries_.size()); ++back) {
    Entry& entry = entries_[entries_.size() - back];
    Footprint& run = entry.footprint;
    if (entry.epoch != epoch) break;
    if (entry.site != site || element.start() > run.end() || run.start() > element.end()) continue;
    const uint64_t start = std::min(run.start(), element.start());
    run = Footprint({run.space(), start}, std::max(run.end(), element.end()) - start);
    return ExtendHull(entries_.size() - back);
  }
  Add(element, epoch, site);
}

void AccessHistory::Compact() {
  if (entries_.front().footprint.space() != abi::Space::kGlobal) {
    DropRepeats();
  } else if (entries_.size() > kGlobalEntries) {
    entries_.erase(entries_.begin(), entries_.end() - kGlobalEntries);
  }
  hulls_.clear();
  for (size_t index = 0; index < entries_.size(); ++index) ExtendHull(index);
  compact_at_ = std::max(kMinCompactAt, 2 * entries_.size());
}

// Whatever races with an access races with a later one of the same bytes too. Keeping only the
// latest bounds the history by the kernel's distinct operands, not by how long it runs.
void AccessHistory::DropRepeats() {
  const size_t mask = std::bit_ceil(2 * entries_.size()) - 1;
  absl::FixedArray<const Footprint*, 4 * kMinCompactAt> seen(mask + 1, nullptr);
  auto kept = entries_.rbegin();
  for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
    const Footprint& footprint = entry->footprint;
    size_t slot = (footprint.start() << 20 ^ footprint.extent()) * 0x9E3779B97F4A7C15 >> 40;
    while (seen[slot & mask] != nullptr && *seen[slot & mask] != footprint) ++slot;
    if (seen[slot & mask] != nullptr) continue;
    *kept = *entry;
    seen[slot & mask] = &kept++->footprint;
  }
  entries_.erase(entries_.begin(), kept.base());
}

}  // namespace foothill::check
