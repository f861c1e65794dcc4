// Which host addresses are global memory, as instructions need to know it.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

namespace foothill::memory {

// One allocation that kernels may reach.
struct Region {
  uint64_t begin = 0;
  uint64_t requested_bytes = 0;
  uint64_t end = 0;  // Past the padding that the device adds, which kernels may touch.
};

// The live region that holds `address`. Thread-safe, and never calls into a kernel.
std::optional<Region> FindRegion(uint64_t address);

// Changes whenever a region goes away, so that a core can cache what FindRegion told it.
inline constinit std::atomic<uint64_t> region_generation = 0;
inline uint64_t RegionGeneration() { return region_generation.load(std::memory_order_acquire); }

// What fresh memory holds: a NaN in half, bfloat16 and float, and an absurd integer or address.
inline constexpr unsigned char kPoisonByte = 0xFF;

}  // namespace foothill::memory
