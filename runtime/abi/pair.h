// Vector instructions of dav-3510 that make two results of two sources.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::abi {

// Each operand has `count` elements side by side, and is read whole before any is written.
struct PairInstruction {
  enum class Operation : uint8_t {
    kInterleave,    // dst0 and then dst1 take an element of each source in turn.
    kDeinterleave,  // The reverse. src1 need not start on a block.
    kWideProduct,   // Of int32 or uint32: the low words in dst0, and the high in dst1.
  };

  const char* call;
  Operation operation;
  Type type;
  uint32_t count;
  Address dst0;
  Address dst1;
  Address src0;
  Address src1;
};

FOOTHILL_API void ComputePair(const PairInstruction& instruction);

}  // namespace foothill::abi
