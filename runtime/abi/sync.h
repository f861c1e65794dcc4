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

}  // namespace foothill::abi
