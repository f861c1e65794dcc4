// What the tiling function tells the kernel.
#pragma once

#include <cstdint>

struct WeightedSumTiling {
  uint64_t elements;
  uint32_t tile_elements;
  float weight;
};
