// Watchpoints on UB.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::abi {

inline constexpr uint32_t kWatchpoints = 4;

// The chosen accesses to the bytes from `begin` up to `end` are faults.
struct Watchpoint {
  struct Accesses {
    bool reads;
    bool writes;
  };

  uint32_t begin;
  uint32_t end;
  Accesses scalar;
  Accesses vector;
  Accesses copies;
};

// Replaces one of the core's watchpoints until its block ends.
FOOTHILL_API void SetWatchpoint(const char* call, uint32_t index, const Watchpoint& watchpoint);

}  // namespace foothill::abi
