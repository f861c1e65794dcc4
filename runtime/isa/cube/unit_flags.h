// The flags that hand fractals of L0C between the matrix pipe and the fixpipe.
//
// They are judged in program order: an instruction whose flags are not yet as it needs them is a
// deadlock, even if a later one would change them.
#pragma once

#include "runtime/abi/cube.h"
#include "runtime/core/core.h"

namespace foothill::isa {

// Orders `pipe`, kMatrix or kFix, after the other for an instruction that is about to touch
// `result`, and changes the flags as it will.
void AwaitUnitFlags(Core& core, abi::Pipe pipe, abi::cube::UnitFlag mode, const Footprint& result);

}  // namespace foothill::isa
