// The mutexes of a dav-3510 core, which hand a buffer from pipe to pipe in the order of the
// program.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::abi {

inline constexpr uint32_t kMutexIds = 32;

// Holds `pipe` until the pipe that last locked this mutex has reached its unlock. Locks and unlocks
// of one mutex must alternate in the program, each pair on one pipe.
FOOTHILL_API void LockMutex(const char* call, Pipe pipe, uint32_t id);
FOOTHILL_API void UnlockMutex(const char* call, Pipe pipe, uint32_t id);

}  // namespace foothill::abi
