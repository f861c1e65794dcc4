// Events: flags between pipes, named after the instructions on either side.
#pragma once

#include "foothill/pto/vocabulary.h"
#include "runtime/abi/registers.h"

namespace pto {

enum class Op : uint16_t {
  SCALAR,
  VECTOR,
  TSTORE_VEC,
  TSTORE_MAT,
  TSTORE_ACC,
  TEXPANDS_MAT,
  TFILLPAD_MAT,
  TFILLPAD_VEC,
  MGATHER_VEC,
  MGATHER_MAT,
  TMOV_V2V,
  TMOV_M2L,
  TMOV_M2R,
  TMOV_M2B,
  TMOV_M2S,
  TMOV_A2M,
  TMOV_A2V,
  TMOV_V2M,
  TEXTRACT_M2LR,
  TEXTRACT_A2M,
  TEXTRACT_V2M,
  TINSERT_A2M,
#define FOOTHILL_PTO(name, form, operation, types) name,
#include "foothill/pto/table.def"
#undef FOOTHILL_PTO
};

// What every instruction returns. Assigning it to an Event sets that event's flag.
struct RecordEvent {};

}  // namespace pto

namespace foothill::tiles {

constexpr abi::Pipe PipeOf(pto::Op op) {
  switch (op) {
    case pto::Op::SCALAR:
    case pto::Op::TCI:
    case pto::Op::TRESHAPE:
    case pto::Op::SETFMATRIX:
    case pto::Op::SET_IMG2COL_RPT:
    case pto::Op::SET_IMG2COL_PADDING:
      return abi::Pipe::kScalar;
    case pto::Op::TLOAD:
    case pto::Op::TEXPANDS_MAT:
    case pto::Op::TFILLPAD_MAT:
    case pto::Op::MGATHER_MAT:
      return abi::Pipe::kMte2;
    case pto::Op::TSTORE:
    case pto::Op::TSTORE_VEC:
    case pto::Op::TSTORE_MAT:
    case pto::Op::TMOV_V2M:
    case pto::Op::TEXTRACT_V2M:
      return abi::Pipe::kMte3;
    case pto::Op::TMOV_M2L:
    case pto::Op::TMOV_M2R:
    case pto::Op::TMOV_M2B:
    case pto::Op::TEXTRACT_M2LR:
    case pto::Op::TIMG2COL:
      return abi::Pipe::kMte1;
    case pto::Op::TMATMUL:
    case pto::Op::TMATMUL_ACC:
    case pto::Op::TMATMUL_BIAS:
    case pto::Op::TGEMV:
    case pto::Op::TGEMV_ACC:
    case pto::Op::TGEMV_BIAS:
      return abi::Pipe::kMatrix;
    case pto::Op::TSTORE_ACC:
    case pto::Op::TMOV_M2S:
    case pto::Op::TMOV_A2M:
    case pto::Op::TMOV_A2V:
    case pto::Op::TEXTRACT_A2M:
    case pto::Op::TINSERT_A2M:
      return abi::Pipe::kFix;
    default:
      return abi::Pipe::kVector;
  }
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

// Within one pipe an event is a barrier. One from TMOV_A2V to the vector pipe, or from TMOV_V2M or
// TEXTRACT_V2M to MTE1, joins the two kinds of core: Init<id> and Wait<id> name its flag.
template <Op kSource, Op kTarget, bool kChooseId = true, event_t kId = EVENT_ID0>
class Event {
  static constexpr uint8_t kNoFlag = 0xFF;

 public:
  Event() = default;
  Event(RecordEvent) { Record(); }

  Event& operator=(RecordEvent) {
    Record();
    return *this;
  }

  Event& InitAddr(uint64_t sync_base) {
    foothill::abi::SetRegister("Event", foothill::abi::Register::kSyncBase, sync_base);
    return *this;
  }

  template <uint8_t kCrossCoreId = kNoFlag>
  Event& Init() {
    if constexpr (kCrossesCores) {
      static_assert(kCrossCoreId != kNoFlag, "an event between cores needs Init<id>()");
      foothill::abi::SignalCores("Event", kFrom, foothill::abi::CrossCoreMode::kWithinBlock,
                                 kCrossCoreId);
    } else if (kFrom != kTo) {
      foothill::abi::SetFlag("Event", kFrom, kTo, id_);
    }
    return *this;
  }

  Event& Record() { return Init(); }

  template <uint8_t kCrossCoreId = kNoFlag>
  Event& Wait() {
    if constexpr (kCrossesCores) {
      static_assert(kCrossCoreId != kNoFlag, "an event between cores needs Wait<id>()");
      foothill::abi::WaitCores("Event", kCrossCoreId);
    } else if (kFrom != kTo) {
      foothill::abi::WaitFlag("Event", kFrom, kTo, id_);
    } else if (kFrom != foothill::abi::Pipe::kScalar) {
      foothill::abi::PipeBarrier("Event", kFrom);
    }
    return *this;
  }

 private:
  static constexpr foothill::abi::Pipe kFrom = foothill::tiles::PipeOf(kSource);
  static constexpr foothill::abi::Pipe kTo = foothill::tiles::PipeOf(kTarget);
  static constexpr bool kCrossesCores =
      (kSource == Op::TMOV_A2V && kTo == foothill::abi::Pipe::kVector) ||
      ((kSource == Op::TMOV_V2M || kSource == Op::TEXTRACT_V2M) &&
       kTo == foothill::abi::Pipe::kMte1);
  static_assert(!kCrossesCores || !kChooseId, "an event between cores cannot choose its own id");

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
