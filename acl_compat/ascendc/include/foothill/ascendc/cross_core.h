// Ordering between cores by the hardware's flags.
#pragma once

#include "foothill/ascendc/flags.h"
#include "runtime/abi/registers.h"

namespace AscendC {

struct SyncAllConfig {
  pipe_t triggerPipe;
  pipe_t waitPipe;
};
inline constexpr SyncAllConfig DEFAULT_SYNC_ALL_CONFIG = {PIPE_ALL, PIPE_ALL};

// By default it joins the cores of the caller's kind. This chip drains every pipe whatever the
// configuration.
template <bool kOneKind = true, const SyncAllConfig& = DEFAULT_SYNC_ALL_CONFIG>
void SyncAll() {
  using foothill::abi::BarrierScope;
  const BarrierScope own =
      foothill::ascendc::OnCubeCore() ? BarrierScope::kCubeCores : BarrierScope::kVectorCores;
  foothill::abi::SyncCores("SyncAll", kOneKind ? own : BarrierScope::kAllCores);
}

// The hardware keeps the low four bits of an id.
template <uint8_t kMode, pipe_t kPipe>
void CrossCoreSetFlag(uint16_t id) {
  constexpr const char* kCall = "CrossCoreSetFlag";
  if (kMode == 4 && foothill::ascendc::OnDav3510()) {
    foothill::abi::Fail(
        kCall, foothill::abi::Fault::kUnsupported,
        "mode 4 pairs a vector core with the cube core, which is not supported yet");
  }
  if (kMode > 2) {
    foothill::abi::Fail(kCall, foothill::abi::Fault::kBadArgument,
                        "the mode is %d, and this chip has modes 0 to 2", kMode);
  }
  foothill::abi::SignalCores(kCall, foothill::cce::PipeOf(kCall, kPipe),
                             static_cast<foothill::abi::CrossCoreMode>(kMode),
                             id % foothill::abi::kCrossCoreFlagIds);
}

// On this chip the whole core waits, whatever the mode and the pipe.
template <uint8_t = 0, pipe_t = PIPE_S>
void CrossCoreWaitFlag(uint16_t id) {
  foothill::abi::WaitCores("CrossCoreWaitFlag", id % foothill::abi::kCrossCoreFlagIds);
}

template <pipe_t kPipe>
void NotifyEvent(uint16_t id) {
  CrossCoreSetFlag<2, kPipe>(id);
}

template <pipe_t = PIPE_S>
void WaitEvent(uint16_t id) {
  CrossCoreWaitFlag(id);
}

inline void SetSyncBaseAddr(uint64_t address) {
  foothill::abi::SetRegister("SetSyncBaseAddr", foothill::abi::Register::kSyncBase, address);
}

// These let neighbours overlap inside a fused SuperKernel. A kernel that is launched by itself
// starts after the one before it has ended, so they have nothing to do.
template <pipe_t = PIPE_MTE3, pipe_t = PIPE_FIX, bool = false>
void SetNextTaskStart() {}

template <bool = false>
void WaitPreTaskEnd() {}

}  // namespace AscendC
