// The steps that normalizations share.
#pragma once

#include <initializer_list>

#include "foothill/ascendc/library/float_rows.h"
#include "foothill/ascendc/library/normalization/sizes.h"
#include "kernel_tiling/kernel_tiling.h"
#include "runtime/abi/normalization.h"

namespace foothill::ascendc {

// The rows of a tiling for [B, S, H].
template <class Call, class T, class Tiling>
abi::RowLayout LayerLayout(const Tiling& tiling) {
  InRange(Call::kName, "the tiling's hLength", tiling.hLength, 1, UINT32_MAX);
  RequireWholeBlocks(Call::kName, "the tiling's hLength", tiling.hLength, ElementBytes<Call, T>());
  return {tiling.bLength * tiling.sLength, tiling.hLength, tiling.originalHLength, tiling.hLength};
}

// The device uses as much as its tiling's chunks take, however much it was given.
inline void ClaimChunks(const char* call, const Scratch& scratch, const NormNeed& need,
                        uint32_t chunk_elements) {
  const uint32_t lines = need.length == 0 ? 0 : chunk_elements / need.length;
  if (lines == 0 && need.lines != 0 && !OnDav3510()) {
    abi::Fail(
        call, abi::Fault::kBadArgument,
        "the tiling has empty chunks: it was not made, or made for too little scratch memory");
  }
  const uint32_t bytes = need.BytesFor(AscendC::Std::min(lines, need.lines));
  ClaimRowScratch(call, scratch, bytes, bytes);
}

// Floats have their statistics computed in the results, rather than in scratch memory.
inline NormNeed StandardNeedOf(uint32_t lines, uint32_t length, uint32_t element_bytes,
                               bool may_reuse) {
  NormNeed need = NormNeed::Standard(lines, length, NormNeed::Reuses(element_bytes, may_reuse));
  if (element_bytes == sizeof(float)) need.fixed = 0;
  return need;
}

// Ruins a source that the device may reuse, unless a result starts in it.
inline void SpendSource(const char* call, const abi::FloatOperand& source, uint32_t elements,
                        std::initializer_list<abi::FloatOperand> results) {
  const uint32_t bytes = elements * (abi::BitsOf(source.type) / 8);
  for (const abi::FloatOperand& result : results) {
    if (result.address.value - source.address.value < bytes) return;
  }
  Then();
  abi::Clobber(call, source.address, bytes);
}

inline void RunStandardize(const abi::StandardizeInstruction& what, bool may_reuse = false) {
  abi::Standardize(what);
  if (may_reuse && what.src.type == abi::Type::kF32) {
    SpendSource(what.call, what.src, what.layout.rows * what.layout.stride,
                {what.dst, what.mean, what.variance});
  }
  FinishCall();
}

}  // namespace foothill::ascendc
