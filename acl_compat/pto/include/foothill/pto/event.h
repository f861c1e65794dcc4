// Events: flags between pipes, named after the instructions on either side.
#pragma once

#include "foothill/pto/vocabulary.h"

namespace pto {

enum class Op : uint16_t {
  SCALAR,
  VECTOR,
  TSTORE_VEC,
#define FOOTHILL_PTO(name, form, operation, types) name,
#include "foothill/pto/table.def"
#undef FOOTHILL_PTO
};

// What every instruction returns. Assigning it to an Event sets that event's flag.
struct RecordEvent {};

}  // namespace pto

namespace foothill::tiles {

constexpr abi::Pipe PipeOf(pto::Op op) {
  if (op == pto::Op::SCALAR) return abi::Pipe::kScalar;
  if (op == pto::Op::TLOAD) return abi::Pipe::kMte2;
  return op == pto::Op::TSTORE_VEC || op == pto::Op::TSTORE ? abi::Pipe::kMte3 : abi::Pipe::kVector;
}

// The events of a pair of pipes take its flag ids in turn.
inline uint32_t NextFlagId(abi::Pipe from, abi::Pipe to) {
  using Counters = uint8_t[abi::kPipeCount][abi::kPipeCount];
  static const char key = 0;
  auto& counters = *static_cast<Counters*>(abi::CoreLocal(&key, sizeof(Counters)));
  return counters[static_cast<int>(from)][static_cast<int>(to)]++ % abi::kPipeFlagIds;
}

}  // namespace foothill::tiles

namespace pto {

// Within one pipe an event is a barrier.
template <Op kSource, Op kTarget, bool kChooseId = true, event_t kId = EVENT_ID0>
class Event {
 public:
  Event() = default;
  Event(RecordEvent) { Record(); }

  Event& operator=(RecordEvent) {
    Record();
    return *this;
  }

  Event& Record() {
    if (kFrom != kTo) foothill::abi::SetFlag("Event", kFrom, kTo, id_);
    return *this;
  }

  Event& Wait() {
    if (kFrom != kTo) {
      foothill::abi::WaitFlag("Event", kFrom, kTo, id_);
    } else if (kFrom != foothill::abi::Pipe::kScalar) {
      foothill::abi::PipeBarrier("Event", kFrom);
    }
    return *this;
  }

 private:
  static constexpr foothill::abi::Pipe kFrom = foothill::tiles::PipeOf(kSource);
  static constexpr foothill::abi::Pipe kTo = foothill::tiles::PipeOf(kTarget);

  uint32_t id_ = kChooseId ? foothill::tiles::NextFlagId(kFrom, kTo) : uint32_t{kId};
};

// Waits for the events. Every instruction does so for those that follow its operands.
template <class... Events>
void TSYNC(Events&... events) {
  (events.Wait(), ...);
}

// A barrier on the pipe of that instruction.
template <Op kOp>
void TSYNC() {
  foothill::abi::PipeBarrier("TSYNC", foothill::tiles::PipeOf(kOp));
}

}  // namespace pto
