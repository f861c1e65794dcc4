// Ordering between the pipes of one core, and the pool of event ids.
#pragma once

#include "foothill/ascendc/core_state.h"
#include "foothill/cce/sync.h"

// For calls that a kernel makes several times for each tile. Inlined, they keep tensors in
// registers, know their pipes as constants and ask for the core once.
#define FOOTHILL_PER_TILE __attribute__((always_inline))

namespace foothill::ascendc {

// Both kinds of core run the whole of a mix kernel, and each skips the other's flags and barriers.
inline bool CoreHas(abi::Pipe pipe) {
  if (pipe == kPipeV) return !OnCubeCore();
  if (pipe == kPipeM || pipe == kPipeMTE1 || pipe == kPipeFIX) return OnCubeCore();
  return true;
}

// A flag from a pipe to itself is a barrier where it is set, and nothing where it is awaited.
FOOTHILL_PER_TILE inline void Raise(const char* call, AscendC::HardEvent event, int32_t id) {
  const EventInfo& pipes = InfoOf(event);
  if (!CoreHas(pipes.from) || !CoreHas(pipes.to)) return;
  if (pipes.from != pipes.to) {
    abi::SetFlag(call, pipes.from, pipes.to, static_cast<uint32_t>(id));
  } else if (event != AscendC::HardEvent::MAX) {
    abi::PipeBarrier(call, pipes.from);
  }
}

FOOTHILL_PER_TILE inline void Await(const char* call, AscendC::HardEvent event, int32_t id) {
  const EventInfo& pipes = InfoOf(event);
  if (!CoreHas(pipes.from) || !CoreHas(pipes.to) || pipes.from == pipes.to) return;
  abi::WaitFlag(call, pipes.from, pipes.to, static_cast<uint32_t>(id));
}

inline uint8_t& IdsInUse(AscendC::HardEvent event) {
  return State().event_ids[static_cast<int>(event)];
}

// The lowest id that is not allocated.
inline AscendC::TEventID FreeEventId(const char* call, AscendC::HardEvent event) {
  const int id = __builtin_ctz(~unsigned{IdsInUse(event)});
  if (id >= AscendC::QUE_MAX_EVENT) {
    abi::Fail(call, abi::Fault::kBadArgument,
              "all %d ids of the %s event are in use; a queue holds one for each buffer that is "
              "enqueued, or freed and not yet allocated again",
              AscendC::QUE_MAX_EVENT, InfoOf(event).name);
  }
  return static_cast<AscendC::TEventID>(id);
}

inline AscendC::TEventID AllocateEventId(const char* call, AscendC::HardEvent event) {
  const AscendC::TEventID id = FreeEventId(call, event);
  IdsInUse(event) |= static_cast<uint8_t>(1U << id);
  return id;
}

inline void ReleaseEventId(AscendC::HardEvent event, AscendC::TEventID id) {
  IdsInUse(event) &= static_cast<uint8_t>(~(1U << id));
}

// Holds `to` until `from` has finished what was issued to it so far.
inline void OrderPipes(const char* call, abi::Pipe from, abi::Pipe to) {
  const AscendC::HardEvent event = EventOf(from, to);
  if (event == AscendC::HardEvent::MAX) return abi::PipeBarrier(call, abi::Pipe::kAll);
  const AscendC::TEventID id = FreeEventId(call, event);
  Raise(call, event, id);
  Await(call, event, id);
}

}  // namespace foothill::ascendc

namespace AscendC {

enum class MemoryT : uint8_t { L1, L0A, L0B, L0C, UB, BIAS };
enum class MemDsbT : uint8_t { ALL, DDR, UB, SEQ };

template <HardEvent kEvent>
void SetFlag(int32_t id) {
  foothill::ascendc::Raise("SetFlag", kEvent, id);
}

template <HardEvent kEvent>
void WaitFlag(int32_t id) {
  foothill::ascendc::Await("WaitFlag", kEvent, id);
}

template <pipe_t kPipe>
void PipeBarrier() {
  const foothill::abi::Pipe pipe = foothill::cce::PipeOf("PipeBarrier", kPipe);
  if (foothill::ascendc::CoreHas(pipe)) foothill::abi::PipeBarrier("PipeBarrier", pipe);
}

// Holds the scalar pipe until its earlier loads and stores are done.
template <MemDsbT kScope>
void DataSyncBarrier() {
  dsb(static_cast<mem_dsb_t>(kScope));
}

template <pipe_t kFrom, pipe_t kTo>
class TQueSync {
  static_assert(kFrom != kTo, "TQueSync orders two different pipes; for one, use PipeBarrier");

 public:
  void SetFlag(TEventID id) { Use(foothill::abi::SetFlag, "TQueSync::SetFlag", id); }
  void WaitFlag(TEventID id) { Use(foothill::abi::WaitFlag, "TQueSync::WaitFlag", id); }

 private:
  static void Use(decltype(foothill::abi::SetFlag)& operation, const char* call, TEventID id) {
    const foothill::abi::Pipe from = foothill::cce::PipeOf(call, kFrom);
    const foothill::abi::Pipe to = foothill::cce::PipeOf(call, kTo);
    if (foothill::ascendc::CoreHas(from) && foothill::ascendc::CoreHas(to)) {
      operation(call, from, to, static_cast<uint32_t>(id));
    }
  }
};

}  // namespace AscendC
