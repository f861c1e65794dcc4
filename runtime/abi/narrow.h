// Single values of the 8-bit and 4-bit float types. Host code may call these too.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::abi {

// To nearest, without saturating. Ties go to even, or away from zero for kHiF8.
FOOTHILL_API __attribute__((const)) uint8_t NarrowFromFloat(Type type, float value);

// Of a 4-bit type, it reads the low half of `bits`.
FOOTHILL_API __attribute__((const)) float NarrowToFloat(Type type, uint8_t bits);

}  // namespace foothill::abi
