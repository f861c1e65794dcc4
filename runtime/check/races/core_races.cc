#include "runtime/check/races/core_races.h"

#include <numeric>

#include "absl/hash/hash.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "runtime/base/names.h"
#include "runtime/report/hazard_log.h"

namespace foothill::check {
namespace {

constexpr uint32_t kSweepsPerLaunch = 1 << 17;
constexpr uint32_t kLeastSweepsPerCore = 8;
// A sweep of no more steps is likely to be scattered accesses that happened to follow each other.
constexpr uint64_t kMostScatteredSteps = 3;
// A chain through more cores than this would take time by the square of its length.
constexpr size_t kMostKnownCores = 1024;
constexpr size_t kMostWords = 1 << 14;

constexpr uint64_t kLine = abi::kScalarLineBytes;

ByteRange LinesOf(ByteRange bytes) {
  return {bytes.begin & -kLine, (bytes.end + kLine - 1) & -kLine};
}

// A line that both `stores` and `other` touch. Steps at the same place in their lines go together.
std::optional<ByteRange> SharedLine(const Sweep& stores, const Footprint& other) {
  const uint64_t stride = std::abs(stores.stride);
  const uint64_t period = kLine / std::gcd(stride, kLine);
  const uint64_t lowest = stores.Steps().start();
  for (uint64_t step = 0; step < std::min(period, stores.count); ++step) {
    const uint64_t start = lowest + step * stride;
    const ByteRange lines = LinesOf({start, start + stores.first.extent()});
    Footprint all({abi::Space::kGlobal, lines.begin}, lines.end - lines.begin);
    all.Repeat((stores.count - step + period - 1) / period, period * stride);
    if (const auto met = Meeting(all, other)) return LinesOf({met->begin, met->begin + 1});
  }
  return std::nullopt;
}

// Whether two accesses that meet are a core waiting for another, by other means than an uncached
// store and load.
bool IsUnfollowedPoll(Use a, Use b) {
  const auto [read, write] = Writes(a) ? std::pair(b, a) : std::pair(a, b);
  return !Writes(read) && !(read == Use::kUncachedRead && write == Use::kUncachedWrite);
}

}  // namespace

CoreRaces::CoreRaces(const abi::LaunchRequest& request)
    : layout_{request.blocks, request.kernel.cube_cores, request.kernel.vector_cores},
      share_(std::max(kLeastSweepsPerCore, kSweepsPerLaunch / std::max(layout_.cores(), 8U))) {}

void CoreRaces::HandOver(Member& core) {
  if (core.log.entries().empty()) return;
  const std::lock_guard lock(mutex_);
  Take(core);
}

void CoreRaces::Signal(Member& core, const PipeClock& done, abi::CrossCoreMode mode, uint32_t id,
                       const CallSite* site) {
  core.known.Join(core.id.index, done);
  const std::lock_guard lock(mutex_);
  Take(core);
  rounds_.Signal(
      core.id, mode, id, core.known, site,
      [&](uint32_t receiver, uint32_t sender, const CallSite* sent) {
        Keep({Kind::kOverflow, {sent, sender, {}, {}}, {sent, receiver, {}, {}}, {}, id});
      });
}

void CoreRaces::Wait(Member& core, uint32_t id, uint64_t scalar_epoch) {
  const std::lock_guard lock(mutex_);
  Take(core);
  if (const auto done = rounds_.Wait(core.id.index, id, scalar_epoch)) return Learn(core, *done);
  order_unknown_ = true;
}

void CoreRaces::Release(Member& core, const PipeClock& done, uintptr_t word) {
  const std::lock_guard lock(mutex_);
  Take(core);
  if (words_.size() >= kMostWords) {
    order_unknown_ = true;
    return;
  }
  CoreClock& released = words_[word];
  released.Join(core.known);
  released.Join(core.id.index, done);
}

void CoreRaces::Acquire(Member& core, uintptr_t word) {
  const std::lock_guard lock(mutex_);
  const auto released = words_.find(word);
  if (released == words_.end()) return;
  Take(core);
  Learn(core, released->second);
}

void CoreRaces::Learn(Member& core, const CoreClock& done) {
  if (done.size() > kMostKnownCores) order_unknown_ = true;
  if (!order_unknown_ || layout_.cores() <= kMostKnownCores) core.known.Join(done);
}

void CoreRaces::Take(Member& core) {
  for (const auto& [sweep, epochs, stored] : core.log.entries()) {
    if (sweep.count > kMostScatteredSteps || sweep.Steps().contiguous()) {
      TakeSweep(core, sweep, epochs, stored);
      continue;
    }
    for (uint64_t step = 0; step < sweep.count; ++step) {
      const Footprint bytes = sweep.first.At(sweep.first.start() + step * sweep.stride);
      TakeSweep(core, {sweep.site, sweep.pipe, sweep.use, bytes},
                {epochs.first + step * epochs.step}, stored);
    }
  }
  core.log.Clear();
}

void CoreRaces::TakeSweep(Member& core, const Sweep& sweep, Epochs epochs, uint64_t stored) {
  if (!Takes(core, sweep.use)) return;
  if (core.kept >= 2 * share_) {
    order_unknown_ = true;
    return;
  }
  if (layout_.cores() > 1 && !order_unknown_) {
    const Footprint all = sweep.Steps();
    const ByteRange hull{all.start(), all.end()};
    const auto compare = [&](const SweepIndex::Entry& other) {
      Compare(core, sweep, stored, all, other);
    };
    index_.ForEachNear(true, sweep.stores_lines() ? LinesOf(hull) : hull, compare);
    if (Writes(sweep.use)) index_.ForEachNear(false, hull, compare);
  }
  core.kept += index_.Add(sweep, {core.id.index, epochs, stored}) ? 1 : 0;
}

void CoreRaces::Compare(const Member& core, const Sweep& sweep, uint64_t stored,
                        const Footprint& all, const SweepIndex::Entry& other) {
  const Sweep& theirs = other.sweep;
  const bool is_data = IsData(sweep.use) && IsData(theirs.use);
  if (!Conflict(sweep.use, theirs.use) || !(is_data || IsUnfollowedPoll(sweep.use, theirs.use)))
    return;
  for (const SweepIndex::Maker& maker : other.makers) {
    if (maker.core == core.id.index) continue;
    // Cores that run the same store on the same data leave the same bytes in either order.
    if (stored != 0 && stored == maker.stored && sweep == theirs) continue;
    const Footprint open =
        theirs.After(maker.epochs, core.known.Of(maker.core)[Index(theirs.pipe)]);
    if (open.empty()) continue;

    Party first{sweep.site, core.id.index, sweep.pipe, sweep.use};
    Party second{theirs.site, maker.core, theirs.pipe, theirs.use};
    const bool swapped =
        std::pair(Writes(second.use), second.core) < std::pair(Writes(first.use), first.core);
    if (swapped) std::swap(first, second);
    if (const auto bytes = swapped ? Meeting(open, all) : Meeting(all, open)) {
      if (is_data) return Keep({Kind::kRace, first, second, *bytes});
      order_unknown_ = true;
      return;
    }
    if (sweep.stores_lines() && theirs.stores_lines()) {
      if (const auto line = SharedLine(sweep, open))
        return Keep({Kind::kSharedLine, first, second, *line});
    }
    // What misses the whole of the sweep misses it for every maker.
    if (open.extent() == other.hull.end - other.hull.begin) return;
  }
}

void CoreRaces::Keep(const Clash& clash) {
  const auto [low, high] = std::minmax(clash.first.site, clash.second.site, std::less());
  const auto [kept, is_new] = clashes_.try_emplace({clash.kind, low, high}, clash);
  if (!is_new && clash.rank() < kept->second.rank()) kept->second = clash;
}

void CoreRaces::OnLaunchEnd(HazardLog& hazards) {
  const std::lock_guard lock(mutex_);
  if (clashes_.empty()) return;
  std::vector<const Clash*> sorted;
  for (const auto& [key, clash] : clashes_) {
    if (!order_unknown_ || clash.kind == Kind::kOverflow) sorted.push_back(&clash);
  }
  std::ranges::sort(sorted, {}, [](const Clash* clash) {
    return std::tuple(clash->rank(), clash->first.site->frames[0], clash->second.site->frames[0]);
  });
  for (const Clash* clash : sorted) {
    hazards.Add(absl::HashOf(clash->kind, clash->first.site, clash->second.site),
                [&] { return Describe(*clash); });
  }
}

Finding CoreRaces::Describe(const Clash& clash) const {
  const auto& [kind, first, second, bytes, flag] = clash;
  const std::string other = report::Describe(layout_.IdOf(second.core));
  Finding finding{.is_fault = false,
                  .kind = "race",
                  .headline = {},
                  .core = layout_.IdOf(first.core),
                  .places = {{RoleOf(first.use), *first.site},
                             {RoleOf(second.use), *second.site, absl::StrCat("on ", other)}}};
  if (kind == Kind::kOverflow) {
    finding.kind = "unpaired-flag";
    finding.headline = absl::StrFormat("cross-core flag %d may count past %d on %s", flag,
                                       SignalRounds::kMaxCount, other);
    finding.places = {{"set", *first.site}};
    finding.fix = "wait for the receiver to answer before sending more signals";
  } else if (kind == Kind::kSharedLine) {
    finding.kind = "shared-line";
    finding.headline =
        absl::StrFormat("two cores store to one cache line, %s, and each writes back all of it",
                        DescribeBytes(abi::Space::kGlobal, bytes));
    finding.fix = absl::StrFormat(
        "give each core its own %d bytes, or store with DataCopyPad or WriteGmByPassDCache", kLine);
  } else {
    finding.headline =
        RaceHeadline(NameOf(first.pipe), first.use, DescribeBytes(abi::Space::kGlobal, bytes),
                     absl::StrCat(NameOf(second.pipe), " of another core"), second.use);
    finding.fix =
        "put a SyncAll between them, or a cross-core flag set from the pipe of the earlier one";
  }
  return finding;
}

}  // namespace foothill::check
