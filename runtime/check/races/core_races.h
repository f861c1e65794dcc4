// Finds races, and shared cache lines, between the cores of one launch.
//
// A core hands over its sweeps before it signals, waits or ends. So whatever is ordered before a
// sweep is here when that arrives, and a pair that is not ordered is met whichever arrives first.
#pragma once

#include <map>
#include <mutex>

#include "runtime/check/races/core_clocks.h"
#include "runtime/check/races/sweep_index.h"

namespace foothill::check {

// Thread-safe.
class CoreRaces final : public LaunchObserver {
 public:
  // What a core keeps between its calls.
  struct Member {
    CoreId id;
    CoreClock known;
    SweepLog log;
    uint32_t kept = 0;  // How many of its sweeps are in the index.
  };

  explicit CoreRaces(const abi::LaunchRequest& request);

  // Whether sweeps of this sort are still taken from the core. Each has a share of the memory, and
  // keeps half of it for writes.
  bool Takes(const Member& core, Use use) const {
    return core.kept < (use == Use::kRead ? share_ / 2 : share_) || !IsData(use);
  }

  // Each of these first empties the core's log. `done` is its own work that the event comes after.
  void HandOver(Member& core);
  void Signal(Member& core, const PipeClock& done, abi::CrossCoreMode mode, uint32_t id,
              const CallSite* site);
  void Wait(Member& core, uint32_t id, uint64_t scalar_epoch);
  void Release(Member& core, const PipeClock& done, uintptr_t word);
  void Acquire(Member& core, uintptr_t word);

  void OnLaunchEnd(HazardLog& hazards) override;

  // Once the launch has ended.
  const SweepIndex& sweeps() const { return index_; }

 private:
  struct Party {
    const CallSite* site;
    uint32_t core;
    abi::Pipe pipe;
    Use use;
  };

  enum class Kind { kRace, kSharedLine, kOverflow };

  struct Clash {
    Kind kind;
    Party first;  // The reader, or else the lower core. For an overflow, the sender.
    Party second;
    ByteRange bytes;
    uint32_t flag = 0;

    auto rank() const {
      return std::tuple(first.core, second.core, kind, bytes.begin, bytes.end, flag);
    }
  };

  void Take(Member& core);
  void TakeSweep(Member& core, const Sweep& sweep, Epochs epochs, uint64_t stored);
  void Compare(const Member& core, const Sweep& sweep, uint64_t stored, const Footprint& all,
               const SweepIndex::Entry& other);
  void Learn(Member& core, const CoreClock& done);
  void Keep(const Clash& clash);
  Finding Describe(const Clash& clash) const;

  const Layout layout_;
  const uint32_t share_;

  std::mutex mutex_;
  SweepIndex index_;
  SignalRounds rounds_{layout_};
  absl::flat_hash_map<uintptr_t, CoreClock> words_;
  // The lowest for each pair of sites, so that the same one is shown whichever was met first.
  std::map<std::tuple<Kind, const CallSite*, const CallSite*>, Clash> clashes_;
  // The cores order themselves in a way that cannot be followed, so a clash proves nothing.
  bool order_unknown_ = false;
};

}  // namespace foothill::check
