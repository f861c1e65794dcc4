// How much scratch memory the high-level calls need on the device. The host's size functions report
// it, and the calls demand it.
#pragma once

#include <cstdint>

namespace foothill::ascendc {

// A call works through its elements in chunks of at least one repeat, with several temporaries.
struct ScratchNeed {
  static constexpr uint32_t kRepeatBytes = 256;

  constexpr uint32_t Least() const { return temporaries * kRepeatBytes; }
  // Enough to take `count` elements as one chunk.
  constexpr uint32_t Most(uint64_t count) const {
    const uint64_t bytes = count * element_bytes;
    return bytes > kRepeatBytes ? static_cast<uint32_t>(temporaries * bytes) : Least();
  }

  uint32_t temporaries;
  uint32_t element_bytes;
};

}  // namespace foothill::ascendc
