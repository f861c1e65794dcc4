#include "runtime/check/races/access_history.h"

#include <bit>
#include <utility>

#include "absl/container/fixed_array.h"

namespace foothill::check {

void AccessHistory::AddElement(const Footprint& element, uint64_t epoch, const CallSite* site) {
  constexpr size_t kLookBack = 4;
  for (size_t back = 1; back <= std::min(kLookBack, entries_.size()); ++back) {
    Entry& entry = entries_[entries_.size() - back];
    ByteRange& run = entry.hull;
    if (entry.epoch != epoch) break;
    if (entry.site != site || element.start() > run.end || run.begin > element.end()) continue;
    run = {std::min(run.begin, element.start()), std::max(run.end, element.end())};
    return ExtendHull(entries_.size() - back);
  }
  Add(element, epoch, site);
}

void AccessHistory::Compact() {
  if (space_ != abi::Space::kGlobal) {
    DropRepeats();
  } else if (entries_.size() > kGlobalEntries) {
    entries_.erase(entries_.begin(), entries_.end() - kGlobalEntries);
  }
  hulls_.clear();
  const std::vector<Footprint> shapes = std::exchange(shapes_, {});
  for (size_t index = 0; index < entries_.size(); ++index) {
    ExtendHull(index);
    if (int32_t& shape = entries_[index].shape; shape != kContiguous) shape = Keep(shapes[shape]);
  }
  compact_at_ = std::max(kMinCompactAt, 2 * entries_.size());
}

// Whatever races with an access races with a later one of the same bytes too. Keeping only the
// latest bounds the history by the kernel's distinct operands, not by how long it runs.
void AccessHistory::DropRepeats() {
  const size_t mask = std::bit_ceil(2 * entries_.size()) - 1;
  absl::FixedArray<const Entry*, 2 * kMinCompactAt> seen(mask + 1, nullptr);
  const auto same = [&](const Entry& a, const Entry& b) {
    return a.hull.begin == b.hull.begin && a.hull.end == b.hull.end &&
           (a.shape == b.shape || FootprintOf(a) == FootprintOf(b));
  };
  auto kept = entries_.rbegin();
  for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
    size_t slot = (entry->hull.begin << 20 ^ entry->hull.end) * 0x9E3779B97F4A7C15 >> 40;
    while (seen[slot & mask] != nullptr && !same(*seen[slot & mask], *entry)) ++slot;
    if (seen[slot & mask] != nullptr) continue;
    *kept = *entry;
    seen[slot & mask] = &*kept++;
  }
  entries_.erase(entries_.begin(), kept.base());
}

}  // namespace foothill::check
