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

}  // namespace foothill::ascendc
