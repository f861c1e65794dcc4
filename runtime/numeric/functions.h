// The loops of the mathematical functions, on floats.
#pragma once

#include <cstddef>

#include "runtime/abi/function.h"

namespace foothill::numeric {

// Each array has room for `count` rounded up to kLoopLanes, and a loop may use it. Sources that the
// function does not take must still be readable. dst may be a source, or start before one.
struct FunctionOperands {
  float* dst;
  const float* sources[abi::FunctionInstruction::kMaxSources];
  size_t count;
  float parameter;
  // Whether the results will be rounded again, to 16 bits. A loop that knows more than a float
  // holds then rounds to odd, so that the two roundings give the result of one.
  bool to_be_narrowed;
};

using FunctionLoop = void (*)(const FunctionOperands& operands);

// The much-used functions, as vector code that is good to a few units in the last place. Null for
// the others.
FunctionLoop FindVectorFunction(abi::Function function);

// The others, an element at a time in double precision. Null for those that take no floats.
FunctionLoop FindScalarFunction(abi::Function function);

}  // namespace foothill::numeric
