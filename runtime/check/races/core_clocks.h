// Vector clocks between the cores of a launch, and the flags and words that carry them.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "runtime/check/races/pipe_clocks.h"
#include "runtime/core/layout.h"

namespace foothill::check {

// What is known to be done on each core. Cores of which nothing is known take no room.
class CoreClock {
 public:
  const PipeClock& Of(uint32_t core) const;
  size_t size() const { return cores_.size(); }

  void Clear() { cores_.clear(); }
  void Join(uint32_t core, const PipeClock& done);
  void Join(const CoreClock& other);

 private:
  struct Known {
    uint32_t core;
    PipeClock done;
  };

  std::vector<Known> cores_;  // In order of core.
};

// Pairs each wait for a cross-core flag with the signals that counted it up. Not thread-safe.
class SignalRounds {
 public:
  // The most that a flag can count.
  static constexpr uint64_t kMaxCount = 15;

  explicit SignalRounds(Layout layout) : layout_(layout) {}

  // `done` comes before the signal. `overflow` is told of each receiver for which nothing keeps
  // this signal from finding the flag full, with the lowest sender and its site.
  using Overflow = absl::FunctionRef<void(uint32_t receiver, uint32_t sender, const CallSite*)>;
  void Signal(const CoreId& sender, abi::CrossCoreMode mode, uint32_t id, const CoreClock& done,
              const CallSite* site, Overflow overflow);

  // What comes before the end of a wait that the core's scalar pipe made in `epoch`.
  std::shared_ptr<const CoreClock> Wait(uint32_t core, uint32_t id, uint64_t epoch);

 private:
  // One signal from each member of a group.
  struct Round {
    CoreClock done;
    uint32_t arrived = 0;
    uint32_t lowest_sender = UINT32_MAX;
    const CallSite* site = nullptr;
  };

  // One flag of one core.
  struct Inbox {
    uint64_t raised = 0;
    uint64_t taken = 0;
    std::map<uint64_t, std::shared_ptr<const CoreClock>> counts;  // Those not taken, by number.
    std::array<uint64_t, kMaxCount> wait_epochs = {};             // Of the latest, in a ring.
  };

  void Deliver(uint32_t receiver, uint32_t id, const std::shared_ptr<const CoreClock>& done,
               const Round& round, Overflow overflow);

  Layout layout_;
  // By core, mode and flag.
  absl::flat_hash_map<std::tuple<uint32_t, abi::CrossCoreMode, uint32_t>, uint64_t> sent_;
  // By the group's first core, mode, flag and number.
  absl::flat_hash_map<std::tuple<uint32_t, abi::CrossCoreMode, uint32_t, uint64_t>, Round> rounds_;
  // By core and flag.
  absl::flat_hash_map<std::pair<uint32_t, uint32_t>, Inbox> inboxes_;
};

}  // namespace foothill::check
