// Where a tensor lives: its role in the data flow, and the buffer that serves the role.
#pragma once

#include "runtime/abi/machine.h"

namespace AscendC {

enum class TPosition : uint8_t {
  GM,
  A1,
  A2,
  B1,
  B2,
  C1,
  C2,
  CO1,
  CO2,
  VECIN,
  VECOUT,
  VECCALC,
  LCM = VECCALC,
  SPM,
  SHM = SPM,
  TSCM,
  C2PIPE2GM,
  C2PIPE2LOCAL,
  MAX,
};
using QuePosition = TPosition;

enum class Hardware : uint8_t { GM, UB, L1, L0A, L0B, L0C, BIAS, FIXBUF, MAX };

constexpr Hardware GetPhyType(TPosition position) {
  switch (position) {
    case TPosition::GM:
    case TPosition::CO2:
      return Hardware::GM;
    case TPosition::A1:
    case TPosition::B1:
    case TPosition::C1:
    case TPosition::SPM:
    case TPosition::TSCM:
      return Hardware::L1;
    case TPosition::A2:
      return Hardware::L0A;
    case TPosition::B2:
      return Hardware::L0B;
    case TPosition::CO1:
      return Hardware::L0C;
    case TPosition::C2:
      return Hardware::BIAS;
    case TPosition::C2PIPE2GM:
      return Hardware::FIXBUF;
    default:
      return Hardware::UB;
  }
}

constexpr TPosition GetDefaultPosition(Hardware buffer) {
  constexpr TPosition kByBuffer[] = {TPosition::MAX, TPosition::VECCALC,   TPosition::A1,
                                     TPosition::A2,  TPosition::B2,        TPosition::CO1,
                                     TPosition::C2,  TPosition::C2PIPE2GM, TPosition::MAX};
  return kByBuffer[static_cast<int>(buffer)];
}

}  // namespace AscendC

namespace foothill::ascendc {

// The two enumerations list the buffers in the same order.
constexpr abi::Space SpaceOf(AscendC::Hardware buffer) { return static_cast<abi::Space>(buffer); }
static_assert(SpaceOf(AscendC::Hardware::FIXBUF) == abi::Space::kFixpipe);

constexpr abi::Space SpaceOf(AscendC::TPosition position) {
  return SpaceOf(AscendC::GetPhyType(position));
}

// For findings.
inline const char* BufferNameOf(AscendC::TPosition position) {
  static constexpr const char* kNames[] = {
      "a GM position", "UB", "L1", "L0A", "L0B", "L0C", "the bias table", "the fixpipe buffer"};
  return kNames[static_cast<int>(SpaceOf(position))];
}

}  // namespace foothill::ascendc
