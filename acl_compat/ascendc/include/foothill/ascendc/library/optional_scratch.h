// Scratch memory for calls that need it only for some shapes, types or chips.
#pragma once

#include "foothill/ascendc/library/scratch.h"
#include "foothill/ascendc/library/scratch_range.h"

namespace foothill::ascendc {

// A null `given` stands for the stack buffer, which need not exist if nothing is wanted of it.
inline void ClaimOptionalScratch(const char* call, const Scratch* given, ScratchBytes bytes) {
  if (bytes.most == 0) return Then();
  ClaimScratch(call, given != nullptr ? *given : StackScratch(),
               AscendC::Std::min(bytes.least, bytes.most), bytes.most);
}

[[noreturn]] inline void FailOnPlannedScratch(const char* call, uint32_t least) {
  abi::Fail(call, abi::Fault::kBadArgument,
            "the tiling was made for less than the %u bytes of scratch memory that it needs",
            least);
}

}  // namespace foothill::ascendc
