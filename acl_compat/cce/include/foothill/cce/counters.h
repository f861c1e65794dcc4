// The special registers that tell a kernel when and where it is.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::cce {

// The device's 50 MHz counter.
FOOTHILL_API uint64_t SystemCycle();

// A host address in the calling function.
__attribute__((noinline)) inline int64_t ProgramCounter() {
  return reinterpret_cast<int64_t>(__builtin_return_address(0));
}

}  // namespace foothill::cce

inline int64_t get_sys_cnt() { return static_cast<int64_t>(foothill::cce::SystemCycle()); }
