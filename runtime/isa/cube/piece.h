// Changes of layout move a row of a strip at a time.
#pragma once

#include <algorithm>
#include <cstring>

#include "runtime/core/core.h"
#include "runtime/isa/atomic_store.h"

namespace foothill::isa {

inline GlobalStore WriterFor(const Core& core, abi::Address dst) {
  return dst.space == abi::Space::kGlobal ? GlobalStore(core.registers()) : GlobalStore();
}

// Rows of a tile lie too far apart in global memory for the CPU to fetch them ahead by itself.
// They may lie past the tile, as nothing is read. Were it not inlined, g++ would drop the call.
[[gnu::always_inline]] inline void PrefetchRows(const std::byte* first, size_t rows, size_t stride,
                                                size_t row_bytes) {
  constexpr size_t kLine = 64;
  constexpr size_t kUntilTheCpuTakesOver = 8 * kLine;
  for (size_t row = 0; row < rows; ++row) {
    for (size_t at = 0; at < std::min(row_bytes, kUntilTheCpuTakesOver); at += kLine) {
      __builtin_prefetch(first + row * stride + at);
    }
  }
}

// The usual sizes are too small to be worth a call.
[[gnu::always_inline]] inline void StorePiece(GlobalStore writer, std::byte* to,
                                              const std::byte* from, size_t bytes) {
  if (bytes == 32 && !writer.atomic()) {
    std::memcpy(to, from, 32);
  } else if (bytes == 64 && !writer.atomic()) {
    std::memcpy(to, from, 64);
  } else {
    writer(to, from, bytes);
  }
}

}  // namespace foothill::isa
