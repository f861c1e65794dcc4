// HardEvent, which names an ordered pair of pipes.
#pragma once

#include "runtime/abi/machine.h"

// Each row is the pipe that sets and the pipe that waits, in the vendor's order.
// clang-format off
#define FOOTHILL_HARD_EVENTS(X)                                                               \
  X(MTE2, MTE1) X(MTE1, MTE2) X(MTE1, M) X(M, MTE1) X(MTE2, V) X(V, MTE2) X(MTE3, V)          \
  X(V, MTE3) X(M, V) X(V, M) X(V, V) X(MTE3, MTE1) X(MTE1, MTE3) X(MTE1, V) X(MTE2, M)        \
  X(M, MTE2) X(V, MTE1) X(M, FIX) X(FIX, M) X(MTE3, MTE2) X(MTE2, MTE3) X(S, V) X(V, S)       \
  X(S, MTE2) X(MTE2, S) X(S, MTE3) X(MTE3, S) X(MTE2, FIX) X(FIX, MTE2) X(FIX, S) X(M, S)     \
  X(FIX, MTE3) X(MTE1, FIX) X(FIX, MTE1) X(FIX, FIX)
// clang-format on

namespace AscendC {

#define FOOTHILL_ENUMERATOR(from, to) from##_##to,
enum class HardEvent : uint8_t { FOOTHILL_HARD_EVENTS(FOOTHILL_ENUMERATOR) MAX };
#undef FOOTHILL_ENUMERATOR

using TEventID = int8_t;
inline constexpr TEventID INVALID_TEVENTID = -1;
inline constexpr int32_t QUE_MAX_EVENT = 8;

}  // namespace AscendC

namespace foothill::ascendc {

inline constexpr abi::Pipe kPipeS = abi::Pipe::kScalar;
inline constexpr abi::Pipe kPipeV = abi::Pipe::kVector;
inline constexpr abi::Pipe kPipeM = abi::Pipe::kMatrix;
inline constexpr abi::Pipe kPipeMTE1 = abi::Pipe::kMte1;
inline constexpr abi::Pipe kPipeMTE2 = abi::Pipe::kMte2;
inline constexpr abi::Pipe kPipeMTE3 = abi::Pipe::kMte3;
inline constexpr abi::Pipe kPipeFIX = abi::Pipe::kFix;

struct EventInfo {
  const char* name;
  abi::Pipe from;
  abi::Pipe to;
};

inline constexpr int kEventCount = static_cast<int>(AscendC::HardEvent::MAX) + 1;

#define FOOTHILL_EVENT_INFO(from, to) {#from "_" #to, kPipe##from, kPipe##to},
inline constexpr EventInfo kEvents[kEventCount] = {
    FOOTHILL_HARD_EVENTS(FOOTHILL_EVENT_INFO){"MAX", kPipeS, kPipeS}};
#undef FOOTHILL_EVENT_INFO
#undef FOOTHILL_HARD_EVENTS

constexpr const EventInfo& InfoOf(AscendC::HardEvent event) {
  return kEvents[static_cast<int>(event)];
}

// MAX for a pair that has no name.
constexpr AscendC::HardEvent EventOf(abi::Pipe from, abi::Pipe to) {
  int event = 0;
  while (event + 1 < kEventCount && (kEvents[event].from != from || kEvents[event].to != to)) {
    ++event;
  }
  return static_cast<AscendC::HardEvent>(event);
}

}  // namespace foothill::ascendc
