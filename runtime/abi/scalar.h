// Arithmetic of the scalar pipe that C++ has no operator for.
#pragma once

#include "runtime/abi/elementwise.h"

namespace foothill::abi {

// Returns the result's bits. To half it rounds only to odd. To int32 it saturates, and rounds down,
// up or to nearest.
FOOTHILL_API uint64_t ConvertScalar(const char* call, float value, Type type, Rounding rounding);

// Adds `bits` to an element of global memory, as the type in Register::kScalarAtomic, which must be
// as wide as `type`. For cores that poll the element, it is a Release.
FOOTHILL_API void AddAtomically(const char* call, volatile void* address, Type type, uint64_t bits);

}  // namespace foothill::abi
