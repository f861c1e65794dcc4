// Instructions that pick elements of UB by address or by bit.
#pragma once

#include "runtime/abi/vector.h"

namespace foothill::abi {

// Each lane takes the element that lies `base` plus its own offset past `table`, modulo 2^32 bytes.
struct GatherInstruction {
  const char* call;
  uint32_t element_bytes;  // Up to 8, or a whole block, which makes eight lanes to a repeat.
  Lanes lanes;
  VectorOperand dst;
  Address table;
  uint32_t base;
  Address offsets;  // 32 bits for each lane of each repeat, whether or not it takes part.
};

FOOTHILL_API void Gather(const GatherInstruction& gather);

// The reverse, on dav-3510: `dst` is read, and each lane is stored in the table. Of lanes with one
// offset, the last wins.
FOOTHILL_API void Scatter(const GatherInstruction& reversed);

// Packs the elements whose bit is set, and leaves their number in Register::kKeptCount. It ignores
// a mask of bits. A mask that counts gives the length of every repeat, which may be any.
struct CompressInstruction {
  const char* call;
  uint32_t element_bytes;
  uint32_t repeats;
  Address dst;
  VectorOperand src;
  uint8_t pattern;     // The bits for every eight lanes, or 0 to take them from `bits`.
  VectorOperand bits;  // Those of a repeat lie side by side.
};

FOOTHILL_API void Compress(const CompressInstruction& compress);

}  // namespace foothill::abi
