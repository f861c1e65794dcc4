// The scratch memory that the mathematical functions need on dav-2201. Those of functions.def have
// their numbers there.
#pragma once

#include "foothill/ascendc/library/scratch_sizes.h"

namespace foothill::ascendc {

// How many temporaries, each as long as the source, a function keeps.
struct FunctionScratch {
  constexpr ScratchNeed For(uint32_t element_bytes, bool reuse_source) const {
    if (element_bytes == 4) return {reuse_source ? reusing_source : for_floats, 4};
    return {for_halves, holds_floats ? 4 : element_bytes};
  }

  uint32_t for_halves;
  uint32_t for_floats;
  uint32_t reusing_source;  // For floats, where the source may serve as one of them.
  bool holds_floats;        // Else its elements are counted as the source's.
  bool idle_for_floats;     // Whether the call then demands the memory, but leaves it alone.
  uint32_t extra_bytes;
};

constexpr FunctionScratch Temporaries(uint32_t for_halves, uint32_t for_floats) {
  return {for_halves, for_floats, for_floats, false, false, 0};
}

constexpr FunctionScratch FloatTemporaries(uint32_t for_halves, uint32_t for_floats) {
  return {for_halves, for_floats, for_floats, true, false, 0};
}

constexpr FunctionScratch Reusing(FunctionScratch scratch) {
  --scratch.reusing_source;
  return scratch;
}

constexpr FunctionScratch IdleForFloats(FunctionScratch scratch) {
  scratch.idle_for_floats = true;
  return scratch;
}

inline constexpr FunctionScratch kNoFunctionScratch = Temporaries(0, 0);
inline constexpr FunctionScratch kAxpyScratch = Temporaries(4, 0);
inline constexpr FunctionScratch kExpScratch = Reusing(FloatTemporaries(4, 3));

// A scalar is spread over one more temporary.
constexpr FunctionScratch PowerScratch(bool of_integers, bool has_scalar) {
  FunctionScratch scratch = FloatTemporaries(7, (of_integers ? 6 : 4) + (has_scalar ? 1 : 0));
  scratch.extra_bytes = of_integers ? 0 : ScratchNeed::kRepeatBytes;
  return scratch;
}

// For this many rows at once. Along the last axis they are transposed, in groups of
// kCumSumRowGroup, and one group is the least.
inline constexpr uint32_t kCumSumRowGroup = 16;
constexpr uint32_t CumSumScratchBytes(uint32_t rows, uint32_t columns, uint32_t element_bytes,
                                      bool last_axis) {
  if (!last_axis) return element_bytes == 2 ? rows * columns * 4 : 0;
  const uint32_t groups = (rows + kCumSumRowGroup - 1) / kCumSumRowGroup;
  return groups * kCumSumRowGroup * columns * (element_bytes == 2 ? 6 : 8);
}

}  // namespace foothill::ascendc
