// Which bytes of allocated global memory hold something that the program has written. It is kept
// only while hazards are checked; without it, and outside the heap, every byte counts as written.
//
// It takes a byte for each granule, and a bit for each byte of the granules that are partly
// written. All functions are thread-safe, but calls of NoteStained must not overlap each other.
#pragma once

#include <cstdint>

#include "runtime/memory/footprint.h"

namespace foothill::memory {

inline constexpr uint64_t kGranuleBytes = 32;

// For the heap: its address space, and each fresh allocation in whole granules.
void StartRecordOfWrites(ByteRange heap);
void ForgetWrites(ByteRange range);

bool IsWritten(ByteRange range);
void NoteWritten(ByteRange range);
// The bytes have been stored to, but with what came from unwritten memory.
void NoteStained(ByteRange range);

struct Granule {
  uint32_t written;  // A bit for each byte.
  bool stained;      // Whether the others may hold anything but poison.
};

Granule GranuleAt(uint64_t address);

}  // namespace foothill::memory
