// The counters through which the cores of a launch signal each other. Not thread-safe.
#pragma once

#include <array>
#include <vector>

#include "absl/functional/function_ref.h"
#include "runtime/abi/sync.h"
#include "runtime/core/layout.h"

namespace foothill {

class CrossCoreFlags {
 public:
  // Offers a count of a flag to a core, and says whether it was parked on it and so has taken it.
  using Wake = absl::FunctionRef<bool(uint32_t core, uint32_t id)>;

  explicit CrossCoreFlags(Layout layout) : layout_(layout) {}

  void Signal(const CoreId& sender, abi::CrossCoreMode mode, uint32_t id, Wake wake);

  // Raises one core's flag, unless it is up. The id may be one past the kernel's own.
  void Nudge(uint32_t core, uint32_t id, Wake wake);

  // Counts the core's flag down, if it is up.
  bool TryTake(uint32_t core, uint32_t id);

 private:
  // The cores of one kind in a range of blocks.
  struct Group {
    uint32_t first_block;
    uint32_t blocks;
    abi::CoreKind kind;
  };

  // One flag of one core. The arrays go by CrossCoreMode.
  struct Counters {
    uint32_t raised;
    std::array<uint32_t, 3> sent;     // Signals that no round has used yet.
    std::array<uint32_t, 3> arrived;  // On a group's first core: the members that have sent one.
  };

  // Those of every core. Made on first use, since a launch may have 65535 blocks.
  std::vector<Counters>& CountersOf(uint32_t id);

  template <class Visit>
  void ForEachCore(Group group, Visit visit) const;
  // Whether this signal completes a round, in which every member of the group has sent one.
  bool Arrive(uint32_t sender, Group senders, int mode, std::vector<Counters>& counters) const;

  Layout layout_;
  std::array<std::vector<Counters>, abi::kCrossCoreFlagIds + 1> counters_;
};

}  // namespace foothill
