// Ordering between vector cores that poll global memory. The workspace is a row of 32-byte slots,
// of which only the first word is used. Cube cores pass straight through.
#pragma once

#include "foothill/ascendc/cache.h"
#include "foothill/ascendc/system.h"
#include "foothill/ascendc/tensor.h"

namespace foothill::ascendc {

// One step of a protocol. It starts by draining the core's pipes.
class PolledSlots {
 public:
  PolledSlots(const char* call, const AscendC::GlobalTensor<int32_t>& workspace,
              const AscendC::LocalTensor<int32_t>& scratch, int64_t scratch_slots)
      : call_(call), base_(AddressOf(workspace)) {
    abi::CheckRange(call, AddressOf(scratch), scratch_slots * abi::kBlockBytes, abi::kBlockBytes);
    abi::PipeBarrier(call, abi::Pipe::kAll);
  }

  int32_t Load(int64_t slot) const { return __atomic_load_n(Word(slot, false), __ATOMIC_ACQUIRE); }
  void Store(int64_t slot, int32_t value) const {
    int32_t* const word = Word(slot, true);
    abi::Release(call_, NameOf(slot, value));
    __atomic_store_n(word, value, __ATOMIC_RELEASE);
  }
  // What follows comes after the Store of this value, which the core has seen or seen passed.
  void Follow(int64_t slot, int32_t value) const { abi::Acquire(call_, NameOf(slot, value)); }
  void WaitFor(int64_t slot, int32_t value) const {
    while (Load(slot) != value) abi::Yield();
    Follow(slot, value);
  }

 private:
  int32_t* At(int64_t slot) const {
    return reinterpret_cast<int32_t*>(base_.value + slot * abi::kBlockBytes);
  }
  int32_t* Word(int64_t slot, bool write) const {
    return cce::UncachedWord(call_, At(slot), write);
  }

  // A core may be one round ahead of those that read its slot. Odd and even values have different
  // names, so that its next round is not taken to have been waited for.
  const int32_t* NameOf(int64_t slot, int32_t value) const { return At(slot) + (value & 1); }

  const char* call_;
  abi::Address base_;
};

// Cores beyond the chip's start only when others have ended, so those would poll for ever.
inline void RequireAllRunning(const char* call, int64_t cores) {
  const uint32_t limit = abi::CurrentCore().chip->vector_cores;
  if (cores > limit) {
    abi::Fail(call, abi::Fault::kDeadlock, "%ld cores must meet, and the chip runs %u at a time",
              cores, limit);
  }
}

// Waits until an event's slot holds `from`, and changes it.
inline void FlipEvent(const char* call, bool vector_only,
                      const AscendC::GlobalTensor<int32_t>& workspace,
                      const AscendC::LocalTensor<int32_t>& scratch, int32_t core, int32_t event,
                      int32_t from) {
  if (OnCubeCore()) return;
  const int64_t cores = AscendC::GetBlockNum() * (vector_only ? 1 : 2);
  if (core < 0 || core >= cores || event < 0) {
    abi::Fail(call, abi::Fault::kBadArgument,
              "the core is %d and the event %d; cores go from 0 to %ld, and events from 0", core,
              event, cores - 1);
  }
  const PolledSlots slots(call, workspace, scratch, 1);
  slots.WaitFor(cores * event + core, from);
  slots.Store(cores * event + core, 1 - from);
}

// What the first slot holds when it is a core's turn. Leftovers are unlikely to look like it.
constexpr int32_t TurnOf(int64_t core) {
  return core == 0 ? 0 : static_cast<int32_t>(0x7E510000 + core);
}

}  // namespace foothill::ascendc

namespace AscendC {

// Each core counts its arrivals in its own slot. The workspace must start at zero.
template <bool kVectorOnly = true>
void SyncAll(const GlobalTensor<int32_t>& workspace, const LocalTensor<int32_t>& scratch,
             int32_t used_cores = 0) {
  if (foothill::ascendc::OnCubeCore()) return;
  const int64_t launched = GetBlockNum() * GetTaskRatio();
  if (used_cores < 0 || used_cores > launched) {
    foothill::abi::Fail("SyncAll", foothill::abi::Fault::kBadArgument,
                        "usedCores is %d, and the launch has %ld vector cores", used_cores,
                        launched);
  }
  const int64_t cores = used_cores != 0 ? used_cores : kVectorOnly ? GetBlockNum() : launched;
  foothill::ascendc::RequireAllRunning("SyncAll", cores);
  const int64_t own = kVectorOnly ? foothill::abi::CurrentCore().block : GetBlockIdx();
  const foothill::ascendc::PolledSlots slots("SyncAll", workspace, scratch, cores);
  const int32_t arrivals = slots.Load(own) + 1;
  // A core that starts late may clear the whole workspace, so the count is written again on every
  // round, and once more when all have arrived.
  slots.Store(own, arrivals);
  for (int64_t core = 0; core < cores; ++core) {
    while (core != own && slots.Load(core) < arrivals) {
      foothill::abi::Yield();
      slots.Store(own, arrivals);
    }
  }
  slots.Store(own, arrivals);
  for (int64_t core = 0; core < cores; ++core) slots.Follow(core, arrivals);
}

template <bool kVectorOnly = true>
void IBSet(const GlobalTensor<int32_t>& workspace, const LocalTensor<int32_t>& scratch,
           int32_t core, int32_t event) {
  foothill::ascendc::FlipEvent("IBSet", kVectorOnly, workspace, scratch, core, event, 0);
}

template <bool kVectorOnly = true>
void IBWait(const GlobalTensor<int32_t>& workspace, const LocalTensor<int32_t>& scratch,
            int32_t core, int32_t event) {
  foothill::ascendc::FlipEvent("IBWait", kVectorOnly, workspace, scratch, core, event, 1);
}

// After this, the cores pass from WaitPreBlock to NotifyNextBlock one at a time, in order.
inline void InitDetermineComputeWorkspace(const GlobalTensor<int32_t>& workspace,
                                          const LocalTensor<int32_t>& scratch) {
  if (foothill::ascendc::OnCubeCore()) return;
  constexpr const char* kCall = "InitDetermineComputeWorkspace";
  foothill::ascendc::RequireAllRunning(kCall, GetBlockNum() * GetTaskRatio());
  const foothill::ascendc::PolledSlots slots(kCall, workspace, scratch, GetBlockNum() + 1);
  if (GetBlockIdx() != 0) return;
  for (int64_t slot = 0; slot < GetBlockNum(); ++slot) slots.Store(slot, 0);
}

inline void WaitPreBlock(const GlobalTensor<int32_t>& workspace,
                         const LocalTensor<int32_t>& scratch) {
  if (foothill::ascendc::OnCubeCore()) return;
  foothill::ascendc::PolledSlots("WaitPreBlock", workspace, scratch, GetBlockNum() + 1)
      .WaitFor(0, foothill::ascendc::TurnOf(GetBlockIdx()));
}

inline void NotifyNextBlock(const GlobalTensor<int32_t>& workspace,
                            const LocalTensor<int32_t>& scratch) {
  if (foothill::ascendc::OnCubeCore()) return;
  const int64_t next = (GetBlockIdx() + 1) % (GetBlockNum() * GetTaskRatio());
  foothill::ascendc::PolledSlots("NotifyNextBlock", workspace, scratch, GetBlockNum() + 1)
      .Store(0, foothill::ascendc::TurnOf(next));
}

}  // namespace AscendC
