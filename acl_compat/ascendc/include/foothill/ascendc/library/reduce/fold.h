// What the reductions share.
#pragma once

#include "foothill/ascendc/library/reduce/sizes.h"
#include "foothill/ascendc/library/scratch.h"
#include "foothill/ascendc/vector_call.h"
#include "runtime/abi/tile.h"

namespace foothill::ascendc {

using TileFold = abi::TileFoldInstruction::Fold;

// Ruins a source that the call may reuse, but for the results that lie in it.
inline void RuinReducedSource(const char* call, abi::Address src, uint32_t src_bytes,
                              abi::Address dst, uint32_t dst_bytes) {
  const uint64_t end = src.value + src_bytes;
  const auto ruin = [&](uint64_t from, uint64_t to) {
    if (from < to) abi::Clobber(call, {src.space, from}, static_cast<uint32_t>(to - from));
  };
  Then();
  ruin(src.value, AscendC::Std::min(end, dst.value));
  const uint64_t after = reduce_sizes::InBlocks(dst.value + dst_bytes);
  ruin(AscendC::Std::max(src.value, after), end);
}

}  // namespace foothill::ascendc
