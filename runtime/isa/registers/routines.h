// The parts of the table of routines. Each function adds its own, for the CPU's best target.
#pragma once

#include "runtime/abi/vector_registers.h"

namespace foothill::isa {

void AddFloatRoutines(abi::RegisterRoutines& routines);
void AddIntegerRoutines(abi::RegisterRoutines& routines);
void AddCastRoutines(abi::RegisterRoutines& routines);
void AddMoveRoutines(abi::RegisterRoutines& routines);

}  // namespace foothill::isa
