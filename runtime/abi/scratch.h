// Memory that a compound operation uses on the device, and has no need of here.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::abi {

// The vector pipe leaves these bytes of UB undefined: poisoned, and unwritten to the checkers.
FOOTHILL_API void Clobber(const char* call, Address address, uint32_t bytes);

}  // namespace foothill::abi
