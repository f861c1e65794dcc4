// Copies between a buffer in the cache and memory that is too large for it. `bytes` is a multiple
// of kCacheLineBytes.
#pragma once

#include <cstddef>

namespace foothill::numeric {

inline constexpr size_t kCacheLineBytes = 64;

// Also starts to fetch as many bytes again. Kernels walk through memory tile by tile, and the CPU's
// own prefetcher stops at each page.
void StreamIn(std::byte* to, const std::byte* from, size_t bytes);

// Writes past the cache, which saves reading the lines first. `to` starts a line.
void StreamOut(std::byte* to, const std::byte* from, size_t bytes);

}  // namespace foothill::numeric
