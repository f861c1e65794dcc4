// Changes of layout move a row of a strip at a time.
#pragma once

#include <cstring>

#include "runtime/core/core.h"
#include "runtime/isa/atomic_store.h"

namespace foothill::isa {

inline GlobalStore WriterFor(const Core& core, abi::Address dst) {
  return dst.space == abi::Space::kGlobal ? GlobalStore(core.registers()) : GlobalStore();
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
