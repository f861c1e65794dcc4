// Sorting, on the vector pipe. It works on records of eight bytes: a half or float score at the
// start, and a 32-bit index in the upper four. The order is stable and descending, with NaNs
// first but a plain -NaN last.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::abi {

inline constexpr uint32_t kSortRecordBytes = 8;
inline constexpr uint32_t kSortGroup = 32;
inline constexpr uint32_t kMergeLists = 4;

// Each repeat makes sorted records of the next kSortGroup scores and indices.
struct SortInstruction {
  const char* call;
  Type type;
  uint32_t repeats;
  Address dst;
  Address scores;
  Address indices;
};

FOOTHILL_API void SortGroups(const SortInstruction& sort);

// Merges sorted lists of records. Each repeat moves every address on by the sum of their lengths.
// Register::kMergeCounts gets the number taken from each list, in 16 bits apiece from the low end.
struct MergeInstruction {
  const char* call;
  Type type;
  uint32_t repeats;
  Address dst;
  uint32_t list_count = 0;
  Address lists[kMergeLists] = {};
  uint16_t lengths[kMergeLists] = {};
  bool stop_when_one_ends = false;
};

FOOTHILL_API void Merge(const MergeInstruction& merge);

}  // namespace foothill::abi
