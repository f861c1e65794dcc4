// How a vector core reaches L1: the cube core that serves its Matmul objects copies for it, and
// what is in UB gets there through the system workspace. All of these fault unless it is being
// served.
#pragma once

#include "runtime/abi/layout_move.h"
#include "runtime/abi/move.h"

namespace foothill::ascendc::matmul_engine {

// Global memory for the source of the next copy on the cube core. The vector pipe's earlier work
// comes before the copies out that follow.
FOOTHILL_API abi::Address ReserveRelay(const char* call, uint64_t bytes);

// The source may be in UB or in global memory.
FOOTHILL_API void MoveOnCube(abi::MoveInstruction move);
FOOTHILL_API void MoveOnCube(abi::StripMoveInstruction move);

}  // namespace foothill::ascendc::matmul_engine
