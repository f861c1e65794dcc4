// The scratch memory of a high-level call.
#pragma once

#include "foothill/ascendc/cast.h"
#include "foothill/ascendc/library/scratch_sizes.h"
#include "foothill/ascendc/pipe.h"
#include "foothill/ascendc/scalar.h"
#include "foothill/ascendc/vector_modes.h"
#include "runtime/abi/scratch.h"

namespace foothill::ascendc {

using Scratch = AscendC::LocalTensor<uint8_t>;
using FloatTensor = AscendC::LocalTensor<float>;

// For a call that is given none.
inline Scratch StackScratch() {
  Scratch scratch;
  AscendC::PopStackBuffer<uint8_t, AscendC::TPosition::LCM>(scratch);
  return scratch;
}

inline void RequireScratch(const char* call, const Scratch& scratch, uint32_t bytes) {
  if (scratch.GetLength() < bytes) {
    abi::Fail(call, abi::Fault::kOutOfBounds, "it needs %u bytes of scratch memory, and has %u",
              bytes, scratch.GetLength());
  }
}

// Makes the next vector call wait for the last.
inline void Then() { AscendC::PipeBarrier<PIPE_V>(); }

// Leaves the first `bytes` of the tensor undefined, as a call on the device does with its scratch
// memory and with a source that it may reuse.
template <class T>
void Clobber(const char* call, const AscendC::LocalTensor<T>& tensor, uint32_t bytes) {
  if (bytes != 0) abi::Clobber(call, AddressOf(tensor), bytes);
  Then();
}

// Opens a call that runs as one instruction. It faults on less than `least` bytes, and ruins as
// many as the device would, so that data which shares them is lost here too.
inline void ClaimScratch(const char* call, const Scratch& scratch, uint32_t least, uint32_t most) {
  RequireScratch(call, scratch, least);
  Clobber(call, scratch, AscendC::Std::min(scratch.GetLength(), most));
}

// Closes such a call. On the device it has barriers of its own, and leaves the default mask.
inline void FinishCall() {
  Then();
  AscendC::SetMaskNorm();
  AscendC::ResetMask();
}

// Calls `step(first, count, temporaries)` for chunks of the elements, with kTemporaries tensors of
// floats that each hold a chunk.
template <int kTemporaries, class Step>
void InChunks(const char* call, const Scratch& scratch, ScratchNeed need, uint32_t count,
              Step step) {
  if (OnCubeCore()) return;
  RequireScratch(call, scratch, need.Least());
  const uint32_t share = scratch.GetLength() / kTemporaries / need.kRepeatBytes * need.kRepeatBytes;
  FloatTensor temporaries[kTemporaries];
  for (int i = 0; i < kTemporaries; ++i)
    temporaries[i] = scratch[i * share].ReinterpretCast<float>();
  const uint32_t chunk = share / sizeof(float);
  for (uint32_t first = 0; first < count; first += chunk) {
    Then();
    step(first, AscendC::Std::min(chunk, count - first), temporaries);
  }
}

// The elements as floats: the tensor itself, or a copy in `room`.
template <class T>
FloatTensor Widened(const AscendC::LocalTensor<T>& tensor, const FloatTensor& room,
                    uint32_t count) {
  if constexpr (std::is_same_v<T, float>) {
    return tensor;
  } else {
    AscendC::Cast(room, tensor, AscendC::RoundMode::CAST_NONE, count);
    Then();
    return room;
  }
}

// Calls `compute(result)` to fill `dst` itself, or else `room`, which it then rounds into `dst`.
template <class T, class Compute>
void ComputeInFloat(const AscendC::LocalTensor<T>& dst, const FloatTensor& room, uint32_t count,
                    Compute compute) {
  if constexpr (std::is_same_v<T, float>) {
    compute(dst);
  } else {
    compute(room);
    Then();
    AscendC::Cast(dst, room, AscendC::RoundMode::CAST_NONE, count);
  }
}

}  // namespace foothill::ascendc
