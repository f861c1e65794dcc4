#include "runtime/check/races/sweep_index.h"

#include <algorithm>

namespace foothill::check {

bool SweepIndex::Add(const Sweep& sweep, const Maker& maker) {
  const Footprint all = sweep.Steps();
  const int size = std::bit_width(all.extent() - 1);
  const uint64_t key = KeyOf(Writes(sweep.use), size, all.start());
  auto next = by_start_.lower_bound(key);
  for (int left = kMostNeighbours; left > 0 && next != by_start_.end() && next->first == key;
       --left, ++next) {
    if (next->second->sweep != sweep) continue;
    auto& makers = next->second->makers;
    const auto place = std::ranges::lower_bound(makers, maker.core, {}, &Maker::core);
    if (place != makers.end() && place->core == maker.core) {
      *place = maker;
      return false;
    }
    makers.insert(place, maker);
    return true;
  }
  entries_.push_back({sweep, {all.start(), all.end()}, {maker}});
  by_start_.insert(next, {key, &entries_.back()});
  sizes_[Writes(sweep.use)] |= uint64_t{1} << size;
  return true;
}

}  // namespace foothill::check
