// Vector instructions that fill many lanes from few values.
#pragma once

#include "runtime/abi/vector.h"

namespace foothill::abi {

// Each repeat takes the next eight elements, and fills a block with each. It ignores the mask.
struct BroadcastInstruction {
  const char* call;
  uint32_t element_bytes;
  uint32_t repeats;
  VectorOperand dst;
  Address src;
};

FOOTHILL_API void BroadcastToBlocks(const BroadcastInstruction& broadcast);

// Numbers the lanes from `first`, counting those that take no part too. Each block is the one
// before it plus its length, and each repeat likewise, so a float that runs out of bits rounds many
// times.
struct SequenceInstruction {
  const char* call;
  Type type;  // A signed integer, half or float.
  Lanes lanes;
  VectorOperand dst;
  uint64_t first;
};

FOOTHILL_API void WriteSequence(const SequenceInstruction& sequence);

}  // namespace foothill::abi
