// What the host tells the kernel, which computes y = scale * x + shift.
#pragma once

#include <cstdint>

struct AffineTiling {
  uint32_t count;  // A multiple of 8: copies move whole 32-byte blocks.
  float scale;
  float shift;
};
