// The cross-core half of abi/sync.h.
#include "runtime/core/enter.h"

namespace foothill {
namespace {

using abi::CrossCoreMode;
using abi::Pipe;

// The flags that the hardware barrier takes.
constexpr uint32_t kAmongCubes = 11;
constexpr uint32_t kVectorsArrived = 12;
constexpr uint32_t kVectorsReleased = 13;
constexpr uint32_t kAmongVectors = 14;

void CheckId(uint32_t id) {
  if (id >= abi::kCrossCoreFlagIds) {
    Fail(abi::Fault::kBadArgument, "the flag id is %d, but ids go from 0 to %d", id,
         abi::kCrossCoreFlagIds - 1);
  }
}

void Signal(Core& core, Pipe pipe, CrossCoreMode mode, uint32_t id) {
  core.Notify([&](Observer& observer) { observer.OnSignalCores(core, pipe, mode, id); });
  core.peers().Signal(core.id(), mode, id);
}

void Wait(Core& core, uint32_t id) {
  core.Notify([&](Observer& observer) { observer.OnPark(core, id); });
  core.WaitForPeers(id);
  core.Notify([&](Observer& observer) { observer.OnWaitCores(core, id); });
}

void MeetOwnKind(Core& core) {
  const uint32_t id = core.id().kind == abi::CoreKind::kCube ? kAmongCubes : kAmongVectors;
  Signal(core, Pipe::kScalar, CrossCoreMode::kAllOfKind, id);
  Wait(core, id);
}

// Each cube core gathers its vector cores, meets the other cube cores, and lets its own go.
void MeetAll(Core& core) {
  if (core.id().kind == abi::CoreKind::kVector) {
    Signal(core, Pipe::kScalar, CrossCoreMode::kWithinBlock, kVectorsArrived);
    Wait(core, kVectorsReleased);
  } else {
    Wait(core, kVectorsArrived);
    MeetOwnKind(core);
    Signal(core, Pipe::kScalar, CrossCoreMode::kWithinBlock, kVectorsReleased);
  }
}

}  // namespace

void abi::SignalCores(const char* call, Pipe pipe, CrossCoreMode mode, uint32_t id) {
  Enter(call, [&](Core& core) {
    CheckId(id);
    if (mode > CrossCoreMode::kWithinBlock) {
      foothill::Fail(Fault::kBadArgument, "the mode is %d, but %s has modes 0, 1 and 2",
                     static_cast<int>(mode), core.chip().name);
    }
    if (mode == CrossCoreMode::kBlockVectors) core.RequireKind(CoreKind::kVector);
    if (pipe == Pipe::kAll) core.pipes().Barrier(pipe);
    const Pipe source = pipe == Pipe::kAll ? Pipe::kScalar : pipe;
    if (!core.pipes().IsHeld(source)) return Signal(core, source, mode, id);
    core.pipes().Defer(source, [=](Core& later) { Signal(later, source, mode, id); });
  });
}

void abi::WaitCores(const char* call, uint32_t id) {
  Enter(call, [&](Core& core) {
    CheckId(id);
    Wait(core, id);
  });
}

void abi::SyncCores(const char* call, BarrierScope scope) {
  Enter(call, [&](Core& core) {
    core.pipes().Barrier(Pipe::kAll);
    if (scope == BarrierScope::kAllCores) return MeetAll(core);
    const bool is_cube = core.id().kind == CoreKind::kCube;
    if (is_cube == (scope == BarrierScope::kCubeCores)) MeetOwnKind(core);
  });
}

void abi::Release(const char* call, const volatile void* word) {
  Enter(call, [&](Core& core) {
    core.Notify(
        [&](Observer& observer) { observer.OnRelease(core, reinterpret_cast<uintptr_t>(word)); });
  });
}

void abi::Acquire(const char* call, const volatile void* word) {
  Enter(call, [&](Core& core) {
    core.Notify(
        [&](Observer& observer) { observer.OnAcquire(core, reinterpret_cast<uintptr_t>(word)); });
  });
}

void abi::RefreshCache(const char* call, const volatile void* address, bool whole) {
  Enter(call, [&](Core& core) {
    const uint64_t line = reinterpret_cast<uintptr_t>(address) & -uint64_t{kScalarLineBytes};
    const ByteRange lines =
        whole ? ByteRange{0, UINT64_MAX} : ByteRange{line, line + kScalarLineBytes};
    core.Notify([&](Observer& observer) { observer.OnRefreshCache(core, lines); });
    core.Yield();
  });
}

}  // namespace foothill
