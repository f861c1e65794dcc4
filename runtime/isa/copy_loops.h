// The registers in which a core keeps the outer loops of its copies.
#pragma once

#include <array>

#include "runtime/abi/move.h"
#include "runtime/core/registers.h"

namespace foothill::isa {

constexpr abi::Register CopyLoopsRegister(bool inward) {
  return inward ? abi::Register::kCopyInLoops : abi::Register::kCopyOutLoops;
}

// The inner loop and the outer, given that the register is not 0.
std::array<abi::MoveInstruction::Axis, 2> CopyLoops(const Registers& registers, bool inward);

}  // namespace foothill::isa
