// The process-wide locks of streams, memory and the host interface. They are few so that fork can
// take them all, which leaves the child a consistent copy of what they guard.
#pragma once

#include <cstdint>
#include <mutex>

namespace foothill {

// In the order in which they may be taken. While holding one, call neither the scheduler nor the
// user's code.
enum class Lock { kInterface, kHandles, kStreams, kChecks, kMemory, kCount };

[[nodiscard]] std::unique_lock<std::mutex> Hold(Lock lock);

// How many forks lie between the first process and this one. A thread that was started under
// another count does not exist here.
uint32_t ForkCount();

}  // namespace foothill
