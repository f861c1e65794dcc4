// Copies that keep the order of the bytes: between global memory and UB or L1, and within UB.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::abi {

// Bursts of bytes, repeated along up to four axes. On chip every burst starts on a block, and one
// that arrives from global memory fills whole blocks. A copy to global memory follows the atomic
// registers. The pair of spaces decides the pipe.
struct MoveInstruction {
  static constexpr int kMaxAxes = 4;

  struct Axis {
    uint64_t count;
    uint64_t dst_stride;  // In bytes, from start to start.
    uint64_t src_stride;
  };

  MoveInstruction(const char* call_name, Address to, Address from, uint64_t bytes)
      : call(call_name), dst(to), src(from), burst_bytes(bytes) {}

  // Adds an outer axis.
  void Repeat(uint64_t count, uint64_t dst_stride, uint64_t src_stride) {
    if (count != 1) axes[rank++] = {count, dst_stride, src_stride};
  }

  const char* call;
  Address dst;
  Address src;
  uint64_t burst_bytes;
  // For a burst that arrives in UB. With padding on either side, that and the rest of the last
  // block hold the element in kCopyPadding. With none, the rest repeats the burst's first element.
  uint8_t element_bytes = 1;
  uint8_t left_padding_bytes = 0;
  uint8_t right_padding_bytes = 0;
  uint8_t rank = 0;
  Axis axes[kMaxAxes];  // Innermost first; only the first `rank` are set.
};

FOOTHILL_API void Move(const MoveInstruction& instruction);

// What kAtomicOperation holds. kAtomicType holds a Type.
enum class AtomicOperation : uint8_t { kNone, kAdd, kMax, kMin };

}  // namespace foothill::abi
