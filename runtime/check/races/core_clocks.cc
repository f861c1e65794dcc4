#include "runtime/check/races/core_clocks.h"

namespace foothill::check {

using abi::CoreKind;
using abi::CrossCoreMode;

const PipeClock& CoreClock::Of(uint32_t core) const {
  static constexpr PipeClock kNothing = {};
  const auto known = std::ranges::lower_bound(cores_, core, {}, &Known::core);
  return known != cores_.end() && known->core == core ? known->done : kNothing;
}

void CoreClock::Join(uint32_t core, const PipeClock& done) {
  const auto known = std::ranges::lower_bound(cores_, core, {}, &Known::core);
  if (known != cores_.end() && known->core == core) return check::Join(known->done, done);
  cores_.insert(known, {core, done});
}

void CoreClock::Join(const CoreClock& other) {
  // After the first barrier both know of the same cores.
  for (size_t i = 0; i < other.cores_.size(); ++i) {
    const auto& [core, done] = other.cores_[i];
    if (i < cores_.size() && cores_[i].core == core) {
      check::Join(cores_[i].done, done);
    } else {
      Join(core, done);
    }
  }
}

void SignalRounds::Signal(const CoreId& sender, CrossCoreMode mode, uint32_t id,
                          const CoreClock& done, const CallSite* site, Overflow overflow) {
  const bool everywhere = mode == CrossCoreMode::kAllOfKind;
  const uint32_t first_block = everywhere ? 0 : sender.block;
  const uint32_t blocks = everywhere ? layout_.blocks : 1;
  const uint64_t number = sent_[{sender.index, mode, id}]++;
  const auto entry =
      rounds_.try_emplace({layout_.IndexOf(first_block, sender.kind, 0), mode, id, number}).first;
  Round& round = entry->second;
  round.done.Join(done);
  if (sender.index < round.lowest_sender) {
    round.lowest_sender = sender.index;
    round.site = site;
  }
  if (++round.arrived < blocks * layout_.PerBlock(sender.kind)) return;

  const CoreKind other = sender.kind == CoreKind::kCube ? CoreKind::kVector : CoreKind::kCube;
  const CoreKind kind = mode == CrossCoreMode::kWithinBlock ? other : sender.kind;
  const auto shared = std::make_shared<const CoreClock>(std::move(round.done));
  for (uint32_t block = first_block; block < first_block + blocks; ++block) {
    for (uint32_t sub_block = 0; sub_block < layout_.PerBlock(kind); ++sub_block) {
      Deliver(layout_.IndexOf(block, kind, sub_block), id, shared, round, overflow);
    }
  }
  rounds_.erase(entry);
}

void SignalRounds::Deliver(uint32_t receiver, uint32_t id,
                           const std::shared_ptr<const CoreClock>& done, const Round& round,
                           Overflow overflow) {
  Inbox& inbox = inboxes_[{receiver, id}];
  const uint64_t number = inbox.raised++;
  inbox.counts.emplace_hint(inbox.counts.end(), number, done);
  if (number < kMaxCount) return;
  // There is room only after the wait that takes the count of kMaxCount signals ago.
  const bool has_room =
      inbox.taken > number - kMaxCount &&
      done->Of(receiver)[Index(abi::Pipe::kScalar)] >= inbox.wait_epochs[number % kMaxCount];
  if (!has_room) overflow(receiver, round.lowest_sender, round.site);
}

std::shared_ptr<const CoreClock> SignalRounds::Wait(uint32_t core, uint32_t id, uint64_t epoch) {
  Inbox& inbox = inboxes_[{core, id}];
  if (inbox.counts.empty()) return nullptr;
  inbox.wait_epochs[inbox.taken++ % kMaxCount] = epoch;
  return std::move(inbox.counts.extract(inbox.counts.begin()).mapped());
}

}  // namespace foothill::check
