// The counters through which the cores of a launch signal each other. Not thread-safe.
#pragma once

#include "absl/container/flat_hash_map.h"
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

  // Counts the core's flag down, if it is up.
  bool TryTake(uint32_t core, uint32_t id);

 private:
  // The cores of one kind in a range of blocks.
  struct Group {
    uint32_t first_block;
    uint32_t blocks;
    abi::CoreKind kind;
  };

  template <class Visit>
  void ForEachCore(Group group, Visit visit) const;
  // Whether this signal completes a round, in which every member of the group has sent one.
  bool Arrive(uint32_t sender, Group senders, abi::CrossCoreMode mode, uint32_t id);

  Layout layout_;
  // Sparse, since a launch may have 65535 blocks. Zero counts are not kept.
  absl::flat_hash_map<uint64_t, uint32_t> raised_;  // By core and id.
  absl::flat_hash_map<uint64_t, uint32_t> sent_;    // By core, mode and id: not yet in a round.
  absl::flat_hash_map<uint64_t, uint32_t>
      arrived_;  // By group, mode and id: members that have sent.
};

}  // namespace foothill
