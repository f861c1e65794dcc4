// What Ascend C remembers for each core.
#pragma once

#include "foothill/ascendc/events.h"
#include "runtime/abi/core.h"

namespace AscendC {
class TPipe;
}

namespace foothill::ascendc {

struct __attribute__((may_alias)) CoreState {
  AscendC::TPipe* pipe;
  void* matmul_session;  // Not null while the cube core serves this vector core.
  // For each HardEvent, a bit for each id that is allocated.
  uint8_t event_ids[kEventCount];
  uint32_t mutex_ids;             // A bit for each that is allocated.
  uint8_t scalar_cache_modes[2];  // For reads and for writes.
};
static_assert(sizeof(CoreState) <= sizeof(abi::CoreInfo::front_end));

inline CoreState& State() { return *reinterpret_cast<CoreState*>(abi::CurrentCore().front_end); }

inline bool OnDav3510() {
  const abi::Chip* const chip = abi::CurrentCore().chip;
  return chip != nullptr && chip->arch == abi::Arch::kDav3510;
}

inline bool OnCubeCore() { return abi::CurrentCore().kind == abi::CoreKind::kCube; }

}  // namespace foothill::ascendc
