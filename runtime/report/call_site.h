// Where in the user's code something happened, cheap to take and resolved only for a finding.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/memory/footprint.h"

namespace foothill {

struct CallSite {
  // Enough to climb out of the front ends' templates in an unoptimised build.
  static constexpr int kMaxFrames = 12;

  // Adds the return addresses along the chain of frame pointers, for as long as it stays in
  // `stack`. Safe in a signal handler, and on code that was built without frame pointers.
  __attribute__((no_sanitize("address", "thread"))) void AddFrames(uintptr_t frame,
                                                                   ByteRange stack) {
    while (depth < kMaxFrames && frame >= stack.begin && frame <= stack.end - 16 &&
           frame % 8 == 0) {
      const auto* words = reinterpret_cast<const uintptr_t*>(frame);
      AddReturnAddress(words[1]);
      if (words[0] <= frame) break;
      frame = words[0];
    }
  }

  // The byte before a return address belongs to the call, and so to the caller's line.
  void AddReturnAddress(uintptr_t address) { AddInstruction(address - 1); }

  void AddInstruction(uintptr_t address) {
    if (depth < kMaxFrames) frames[depth++] = address;
  }

  template <class Hash>
  friend Hash AbslHashValue(Hash hash, const CallSite& site) {
    return Hash::combine_contiguous(std::move(hash), site.frames.data(), site.depth);
  }

  const char* call = nullptr;  // The name of the user's call, if there was one.
  int depth = 0;
  std::array<uintptr_t, kMaxFrames> frames;  // Innermost first; only `depth` are set.
};

namespace report {

// The user's frames above the present call into the runtime, which is named `call`. Slower than
// following frame pointers, but right for code that has none.
CallSite HostSite(const char* call);

// The program or library that holds `address`, or null.
const void* ModuleOf(uintptr_t address);

}  // namespace report
}  // namespace foothill
