// The life of one buffer of a queue. It goes round from a producing pipe to a consuming one and
// back, with a flag for each hand-over.
#pragma once

#include "foothill/ascendc/constants.h"
#include "foothill/ascendc/flags.h"
#include "foothill/ascendc/local_tensor.h"

namespace foothill::ascendc {

using Buffer = AscendC::TBufType;

struct Route {
  AscendC::HardEvent filled;   // Set by EnQue and awaited by DeQue.
  AscendC::HardEvent drained;  // Set by FreeTensor and awaited by the next AllocTensor.
};

constexpr Route RouteBetween(abi::Pipe producer, abi::Pipe consumer) {
  return {EventOf(producer, consumer), EventOf(consumer, producer)};
}

// The route of a queue whose data moves from one position to the other. MAX if there is none.
constexpr Route RouteOf(AscendC::TPosition source, AscendC::TPosition destination) {
  using abi::Space;
  const Space from = SpaceOf(source);
  const Space to = SpaceOf(destination);
  const abi::Pipe reader = to == Space::kUb        ? kPipeV
                           : to == Space::kL1      ? kPipeMTE1
                           : to == Space::kFixpipe ? kPipeFIX
                                                   : kPipeM;
  if (from == Space::kUb && to == Space::kGlobal) return RouteBetween(kPipeV, kPipeMTE3);
  if (from == Space::kUb && to == Space::kUb) return RouteBetween(kPipeMTE2, kPipeMTE3);
  if (from == Space::kUb && to == Space::kL1) return RouteBetween(kPipeMTE3, reader);
  if (from == Space::kL0C) return RouteBetween(kPipeM, kPipeFIX);
  if (from == Space::kGlobal && to != Space::kGlobal) return RouteBetween(kPipeMTE2, reader);
  if (from == Space::kL1 && to != Space::kGlobal) return RouteBetween(kPipeMTE1, reader);
  return {AscendC::HardEvent::MAX, AscendC::HardEvent::MAX};
}

constexpr uint64_t WholeBlocks(uint64_t bytes) {
  return (bytes + abi::kBlockBytes - 1) / abi::kBlockBytes * abi::kBlockBytes;
}

constexpr Buffer FreshBuffer(uint32_t address, uint32_t bytes) {
  return {AscendC::TBufState::FREE,
          AscendC::HardEvent::MAX,
          AscendC::INVALID_TEVENTID,
          AscendC::INVALID_TEVENTID,
          address,
          static_cast<uint32_t>(WholeBlocks(bytes)),
          -1};
}

inline AscendC::TBufHandle HandleOf(Buffer& buffer) {
  return reinterpret_cast<AscendC::TBufHandle>(&buffer);
}

// Sets a flag with an id from the pool, and notes the id.
FOOTHILL_PER_TILE inline void RaiseNew(const char* call, AscendC::HardEvent event,
                                       AscendC::TEventID& id) {
  id = AllocateEventId(call, event);
  Raise(call, event, id);
}

// Waits for the flag that RaiseNew noted, if it did, and gives the id back.
FOOTHILL_PER_TILE inline void AwaitNoted(const char* call, AscendC::HardEvent event,
                                         AscendC::TEventID& id) {
  if (id == AscendC::INVALID_TEVENTID) return;
  Await(call, event, id);
  ReleaseEventId(event, id);
  id = AscendC::INVALID_TEVENTID;
}

// Consumes the flags that freeing these buffers set, so that none is left raised.
inline void AwaitFreed(const char* call, Buffer* buffers, uint32_t count) {
  for (Buffer* buffer = buffers; buffer != buffers + count; ++buffer) {
    if (buffer->state == AscendC::TBufState::FREE) {
      AwaitNoted(call, buffer->freeBufEvt, buffer->freeBufEvtID);
    }
  }
}

}  // namespace foothill::ascendc
