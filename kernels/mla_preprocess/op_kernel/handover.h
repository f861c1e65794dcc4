// Ordering between the stages.
//
// Each stage needs what all the cores of the other kind wrote, but a flag crosses kinds only within
// a block. So the writers first meet at a barrier, and then each signals to its own block. Flags
// count, so the same ids serve every handover. Cores that had no work must take part too.
#pragma once

#include "layout.h"

namespace AtbOps::mla {

constexpr uint8_t kAllOfOneKind = 0;
constexpr uint8_t kWithinBlock = 2;

enum Flag : uint16_t { kVectorsMet, kCubesMet, kForCube, kForVectors };

// A flag is set from the pipe that writes the results, so that it follows them.
__aicore__ inline void HandToCubes() {
  CrossCoreSetFlag<kAllOfOneKind, PIPE_MTE3>(kVectorsMet);
  CrossCoreWaitFlag(kVectorsMet);
  CrossCoreSetFlag<kWithinBlock, PIPE_MTE3>(kForCube);
}

// On return, the other cube cores' results are there for the caller too.
__aicore__ inline void HandToVectors() {
  CrossCoreSetFlag<kAllOfOneKind, PIPE_FIX>(kCubesMet);
  CrossCoreWaitFlag(kCubesMet);
  CrossCoreSetFlag<kWithinBlock, PIPE_FIX>(kForVectors);
}

__aicore__ inline void AwaitVectors() { CrossCoreWaitFlag(kForCube); }
__aicore__ inline void AwaitCubes() { CrossCoreWaitFlag(kForVectors); }

// Orders two pipes of this core where no queue does.
template <HardEvent kEvent>
__aicore__ inline void Order() {
  const TEventID id = GetTPipePtr()->FetchEventID(kEvent);
  SetFlag<kEvent>(id);
  WaitFlag<kEvent>(id);
}

}  // namespace AtbOps::mla
