// What an access does to its bytes, and how findings about races put that.
#pragma once

#include <string>

#include "runtime/memory/footprint.h"

namespace foothill::check {

enum class Use : uint8_t {
  kRead,
  kWrite,
  kAtomic,
  // The rest are synchronisation rather than data, and never race.
  kUncachedRead,
  kUncachedWrite,
  kPoll,  // An ordinary read that seems to be waiting for another core.
};
inline constexpr int kDataUses = 3;

constexpr bool IsData(Use use) { return use <= Use::kAtomic; }
constexpr bool Writes(Use use) {
  return use == Use::kWrite || use == Use::kAtomic || use == Use::kUncachedWrite;
}

// Whether the result depends on which of two accesses to the same bytes comes first.
constexpr bool Conflict(Use a, Use b) {
  return (Writes(a) || Writes(b)) && !(a == Use::kAtomic && b == Use::kAtomic);
}

inline const char* RoleOf(Use use) { return Writes(use) ? "write" : "read"; }

// "UB [0x0, 0x40)". Global memory is counted from the start of its allocation.
std::string DescribeBytes(abi::Space space, ByteRange bytes);

// "V reads UB [0x0, 0x40) that MTE2 may still be writing".
std::string RaceHeadline(const std::string& who, Use use, const std::string& bytes,
                         const std::string& other, Use other_use);

}  // namespace foothill::check
