// Allocates global memory, and knows every block of memory that the devices have been told of.
// All functions are thread-safe.
#pragma once

#include <cstdint>
#include <optional>

#include "runtime/memory/regions.h"

namespace foothill::memory {

enum class Location : uint8_t {
  kDevice,
  kHost,  // Pinned: streams may copy it while the host does something else.
  kManaged,
};

struct Block {
  Region region;
  Location location = Location::kDevice;
  int device = 0;
  bool reachable = true;  // By kernels, and so known to FindRegion.
};

struct Usage {
  uint64_t bytes = 0;
  uint64_t peak_bytes = 0;
};

// The global memory of each device.
uint64_t DeviceCapacity();
Usage DeviceUsage(int device);

// A block of `bytes` followed by `padding`, all poisoned, and far enough from the next that an
// overrun does not land in it. Device blocks start on 512 bytes, others on a page. Kernels cannot
// reach kHost blocks. Null when the device, or for other locations the machine, is too small.
void* Allocate(uint64_t bytes, uint64_t padding, Location location, int device);

// False unless Allocate returned `pointer` for that location and it has not been freed since. The
// addresses stay mapped, and are not given out again soon.
bool Free(const void* pointer, Location location);

// Makes known memory that was mapped elsewhere, or a part of an allocated block. False if it
// overlaps another registered block.
bool Register(const Block& block);
bool Unregister(uint64_t begin);

// The block that holds `address`; an allocated one comes before a registered one.
std::optional<Block> FindBlock(uint64_t address);

// Whether blocks hold all of the range. Registered ones may adjoin.
bool Covers(uint64_t address, uint64_t bytes);

// Whether Allocate owns the address. If no block holds it, it was freed or lies between two.
bool IsInHeap(uint64_t address);

}  // namespace foothill::memory
