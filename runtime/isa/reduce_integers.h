// Reductions of integers, which only dav-3510 has.
#pragma once

#include "runtime/abi/reduce.h"
#include "runtime/isa/lanes.h"

namespace foothill::isa {

// Of each repeat or of the whole tensor. Sums wrap.
void IssueIntegerReduction(Core& core, const abi::ReduceInstruction& reduce, const LaneSet& lanes);

}  // namespace foothill::isa
