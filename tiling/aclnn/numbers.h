// The host's numbers, as elements of a tensor.
#pragma once

#include "tiling/aclnn/executor.h"

namespace foothill::aclnn {

// Holds every 64-bit integer and every double exactly.
using Number = long double;

// Both refuse a type that is not an integer, a bool, or a float of at least 16 bits.
Number ValueOf(const Scalar& scalar, const char* name);
void AppendElement(Bytes& bytes, Number value, aclDataType type, const char* name);

}  // namespace foothill::aclnn
