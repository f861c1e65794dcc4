// The stretches of a dav-3510 kernel that run on the vector pipe.
#pragma once

#include "runtime/abi/core.h"

namespace foothill::abi {

// They bracket a vector function, and may nest. Observers learn of the register moves between them
// in long runs, by the end; of a move outside, at once.
FOOTHILL_API void BeginVectorFunction(const char* call);
FOOTHILL_API void EndVectorFunction(const char* call);

}  // namespace foothill::abi
