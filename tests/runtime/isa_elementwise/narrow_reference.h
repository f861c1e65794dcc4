// The narrow floats as lists of values, searched for the neighbours of a number.
#pragma once

#include "tests/runtime/isa_elementwise/reference.h"

namespace foothill::testing {

bool IsNarrow(abi::Type type);

Real DecodeNarrow(abi::Type type, uint64_t bits);
uint64_t EncodeNarrow(abi::Type type, Real value, abi::Rounding rounding, bool saturate);

// To hifloat8 in the hybrid mode, from an element of kF16 or kF32.
uint64_t EncodeHybrid(abi::Type source, uint64_t bits, bool saturate);

// The values from zero up, and then where the next would lie if the range went on.
const std::vector<Real>& LadderOf(abi::Type type);

}  // namespace foothill::testing
