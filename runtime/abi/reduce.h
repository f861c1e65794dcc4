// Reductions across the lanes of a vector of half or float or, on dav-3510, of integers.
#pragma once

#include "runtime/abi/vector.h"

namespace foothill::abi {

// Within a repeat, a sum is a binary tree over neighbours that rounds at every level. A NaN wins
// kMax and kMin, and an index is that of the first lane that holds the result.
enum class Reduction : uint8_t { kSum, kMax, kMin };

struct ReduceInstruction {
  // The lanes that give one result. A group that a mask of bits leaves out writes nothing on
  // dav-2201, and the identity on dav-3510.
  enum class Group : uint8_t {
    kPair,
    kBlock,
    // With kMax and kMin, it also leaves the extreme of all repeats in Register::kReduceExtreme.
    kRepeat,
    // Writes no memory. Adds up the sums of the repeats, in order, into Register::kReduceSum.
    kAll,
    // dav-3510's one result for all repeats, at `dst`. A sum also goes to Register::kReduceSum, and
    // an index counts elements from the start of `src`.
    kTensor,
  };

  // What a repeat writes for kMax and kMin. Beside a value the index is as wide; alone, it has 32
  // bits.
  enum class Result : uint8_t { kValueThenIndex, kIndexThenValue, kValue, kIndex };

  const char* call;
  Reduction reduction;
  Group group;
  Type type;  // The sum of a repeat of 16-bit integers has 32 bits.
  Lanes lanes;
  VectorOperand src;
  Address dst = {};
  uint32_t dst_repeat_stride = 1;  // In units of all that a whole repeat writes.
  Result result = Result::kValue;
};

FOOTHILL_API void Reduce(const ReduceInstruction& reduce);

}  // namespace foothill::abi
