// Arithmetic one element at a time, for the integer and complex types that have no vector loop.
#pragma once

#include "runtime/numeric/loop.h"

namespace foothill::numeric {

// Null if the operation does not take the types. An integer divided by 0 has every bit set, and a
// shift by the width or more leaves only the sign.
Loop FindScalarArithmetic(abi::Operation operation, abi::Type dst, abi::Type src);

}  // namespace foothill::numeric
