// Ordering between the pipes of a core, and between cores.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::abi {

inline constexpr uint32_t kPipeFlagIds = 8;
inline constexpr uint32_t kCrossCoreFlagIds = 16;

// Raises a flag once `from` has finished what was issued to it before.
FOOTHILL_API void SetFlag(const char* call, Pipe from, Pipe to, uint32_t id);

// Holds `to` until the flag is raised, and lowers it. The other pipes go on, so the set may come
// later in the program, unless `to` is the scalar pipe.
FOOTHILL_API void WaitFlag(const char* call, Pipe from, Pipe to, uint32_t id);

// Orders a pipe after its own earlier work. With kAll, the core waits for every pipe.
FOOTHILL_API void PipeBarrier(const char* call, Pipe pipe);

// Who must signal a cross-core flag before it counts up, and on which cores it then does.
enum class CrossCoreMode : uint8_t {
  kAllOfKind = 0,     // Every core of the caller's kind in the launch, for all of them.
  kBlockVectors = 1,  // The vector cores of a block, for each other.
  kWithinBlock = 2,   // A cube core for its vector cores, or all of those for the cube core.
};

// Signals once `pipe` has finished what was issued to it before.
FOOTHILL_API void SignalCores(const char* call, Pipe pipe, CrossCoreMode mode, uint32_t id);

// Parks the core until its flag `id` is above zero, and counts it down.
FOOTHILL_API void WaitCores(const char* call, uint32_t id);

enum class BarrierScope : uint8_t { kVectorCores, kCubeCores, kAllCores };

// The hardware barrier over the launch. It drains every pipe and, as on the device, uses the
// cross-core flags 11 to 14. A core outside `scope` passes straight through.
FOOTHILL_API void SyncCores(const char* call, BarrierScope scope);

// Cores that poll global memory say so with these. All that the scalar pipe has done or waited for
// before a Release comes before all that follows a later Acquire of the same `word`, which is only
// a name. Release goes before the store that others poll for, and Acquire after the load.
FOOTHILL_API void Release(const char* call, const volatile void* word);
FOOTHILL_API void Acquire(const char* call, const volatile void* word);

// A line of the cache through which the scalar pipe reaches global memory.
inline constexpr uint32_t kScalarLineBytes = 64;

// Writes back and drops the line that holds `address`, or the whole cache. Memory is coherent here,
// but a kernel that does this may be polling, so other cores run.
FOOTHILL_API void RefreshCache(const char* call, const volatile void* address, bool whole);

// As ScalarAccess, for global memory and past that cache.
FOOTHILL_API void* UncachedAccess(const char* call, const volatile void* address, uint32_t bytes,
                                  bool write);

}  // namespace foothill::abi
