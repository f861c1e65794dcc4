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

// Element i is `first + i * step`, whose error does not grow with i. It ignores the mask.
struct ProgressionInstruction {
  const char* call;
  Type type;  // A signed integer, which wraps, half or float.
  uint32_t count;
  Address dst;  // On a block, unless the elements fit in one.
  uint64_t first;
  uint64_t step;
};

FOOTHILL_API void WriteProgression(const ProgressionInstruction& progression);

// A dense matrix of Philox4x32 numbers, four for each value of a counter. It ignores the mask.
struct RandomInstruction {
  const char* call;
  Type type;  // Of 32 bits. A float is the number's low 23 bits, as a fraction of 1.
  Address dst;
  uint32_t rounds;
  uint32_t key[2];
  uint32_t counter[4];  // From the low end.
  uint32_t rows;
  uint32_t columns;
  uint32_t counts_per_row;
};

FOOTHILL_API void WriteRandom(const RandomInstruction& random);

}  // namespace foothill::abi
