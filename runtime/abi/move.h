// Copies that keep the order of the bytes: between global memory and UB or L1, and within UB.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::abi {

// Bursts of bytes, repeated along up to four axes. On chip every burst starts on a block, and one
// that arrives from global memory fills whole blocks. A copy to global memory follows the atomic
// registers. The pair of spaces decides the pipe.
//
// On dav-3510, bursts whose first stride in UB is their own length follow each other there, and
// only the last is filled out. A copy between global memory and UB also repeats as SetCopyLoops
// said.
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
  // Whether the rest holds kCopyPadding even with no padding at the sides.
  bool always_pads = false;
  // Whether src may run past its allocation to the end of that 512-byte line, which cannot trap.
  bool may_finish_line = false;
  Axis axes[kMaxAxes];  // Innermost first; only the first `rank` are set.
};

FOOTHILL_API void Move(const MoveInstruction& instruction);

// Two more axes for every later copy from global memory to UB, or the other way. Counts of 1 end
// it.
FOOTHILL_API void SetCopyLoops(const char* call, bool inward, const MoveInstruction::Axis& inner,
                               const MoveInstruction::Axis& outer);

// From global memory to UB, an element at a time along up to five axes, each with its own padding.
struct ElementMoveInstruction {
  static constexpr int kMaxAxes = 5;

  struct Axis {
    uint32_t count;
    uint32_t dst_stride;  // In elements.
    uint64_t src_stride;
    uint8_t before;  // The positions of padding on either side.
    uint8_t after;
  };

  const char* call;
  Address dst;
  Address src;
  uint8_t element_bytes;
  uint8_t rank;
  bool pads_with_nearest;  // Rather than with `padding`.
  uint64_t padding;
  Axis axes[kMaxAxes];  // Innermost first.
};

FOOTHILL_API void MoveElements(const ElementMoveInstruction& instruction);

// What kAtomicOperation holds. kAtomicType holds a Type.
enum class AtomicOperation : uint8_t { kNone, kAdd, kMax, kMin };

}  // namespace foothill::abi
