#include "runtime/core/cross_core_flags.h"

namespace foothill {
namespace {

using abi::CoreKind;
using abi::CrossCoreMode;

uint64_t Key(uint32_t core, uint32_t id, CrossCoreMode mode = {}) {
  return uint64_t{core} << 16 | static_cast<uint64_t>(mode) << 8 | id;
}

// Returns what is left, or -1 if the count was zero.
int64_t CountDown(absl::flat_hash_map<uint64_t, uint32_t>& counts, uint64_t key) {
  const auto entry = counts.find(key);
  if (entry == counts.end()) return -1;
  const uint32_t left = --entry->second;
  if (left == 0) counts.erase(entry);
  return left;
}

}  // namespace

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
  if (!Arrive(sender.index, senders, mode, id)) return;
  Group receivers = senders;
  if (mode == CrossCoreMode::kWithinBlock) {
    receivers.kind = sender.kind == CoreKind::kCube ? CoreKind::kVector : CoreKind::kCube;
  }
  ForEachCore(receivers, [&](uint32_t core) {
    if (!wake(core, id)) ++raised_[Key(core, id)];
  });
}

bool CrossCoreFlags::Arrive(uint32_t sender, Group senders, CrossCoreMode mode, uint32_t id) {
  if (sent_[Key(sender, id, mode)]++ > 0) return false;
  const auto arrived =
      arrived_.try_emplace(Key(layout_.IndexOf(senders.first_block, senders.kind, 0), id, mode))
          .first;
  if (++arrived->second < senders.blocks * layout_.PerBlock(senders.kind)) return false;
  // A member that ran ahead has already arrived for the next round.
  arrived->second = 0;
  ForEachCore(senders,
              [&](uint32_t core) { arrived->second += CountDown(sent_, Key(core, id, mode)) > 0; });
  if (arrived->second == 0) arrived_.erase(arrived);
  return true;
}

bool CrossCoreFlags::TryTake(uint32_t core, uint32_t id) {
  return CountDown(raised_, Key(core, id)) >= 0;
}

}  // namespace foothill
