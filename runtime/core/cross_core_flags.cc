#include "runtime/core/cross_core_flags.h"

namespace foothill {

using abi::CoreKind;
using abi::CrossCoreMode;

std::vector<CrossCoreFlags::Counters>& CrossCoreFlags::CountersOf(uint32_t id) {
  if (counters_[id].empty()) counters_[id].resize(layout_.cores());
  return counters_[id];
}

template <class Visit>
void CrossCoreFlags::ForEachCore(Group group, Visit visit) const {
  for (uint32_t block = group.first_block; block < group.first_block + group.blocks; ++block) {
    for (uint32_t sub_block = 0; sub_block < layout_.PerBlock(group.kind); ++sub_block) {
      visit(layout_.IndexOf(block, group.kind, sub_block));
    }
  }
}

void CrossCoreFlags::Signal(const CoreId& sender, CrossCoreMode mode, uint32_t id, Wake wake) {
  const Group senders = mode == CrossCoreMode::kAllOfKind ? Group{0, layout_.blocks, sender.kind}
                                                          : Group{sender.block, 1, sender.kind};
  std::vector<Counters>& counters = CountersOf(id);
  if (!Arrive(sender.index, senders, static_cast<int>(mode), counters)) return;
  Group receivers = senders;
  if (mode == CrossCoreMode::kWithinBlock) {
    receivers.kind = sender.kind == CoreKind::kCube ? CoreKind::kVector : CoreKind::kCube;
  }
  ForEachCore(receivers, [&](uint32_t core) {
    if (!wake(core, id)) ++counters[core].raised;
  });
}

void CrossCoreFlags::Nudge(uint32_t core, uint32_t id, Wake wake) {
  if (!wake(core, id)) CountersOf(id)[core].raised = 1;
}

bool CrossCoreFlags::Arrive(uint32_t sender, Group senders, int mode,
                            std::vector<Counters>& counters) const {
  if (counters[sender].sent[mode]++ > 0) return false;
  uint32_t& arrived = counters[layout_.IndexOf(senders.first_block, senders.kind, 0)].arrived[mode];
  if (++arrived < senders.blocks * layout_.PerBlock(senders.kind)) return false;
  // A member that ran ahead has already arrived for the next round.
  arrived = 0;
  ForEachCore(senders, [&](uint32_t core) { arrived += --counters[core].sent[mode] > 0; });
  return true;
}

bool CrossCoreFlags::TryTake(uint32_t core, uint32_t id) {
  uint32_t& raised = CountersOf(id)[core].raised;
  if (raised == 0) return false;
  --raised;
  return true;
}

}  // namespace foothill
