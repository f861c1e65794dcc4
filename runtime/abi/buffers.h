// How a kernel has divided its on-chip memory, so that checkers can hold accesses to it. None of
// this changes what the kernel does, and it is needed only while CoreInfo::checked is set.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::abi {

struct BufferEvent {
  enum class Kind : uint8_t {
    kPlace,     // The bytes are a tensor from now on.
    kSetAside,  // The bytes are a buffer that is a tensor only between kAcquire and kRelease.
    kAcquire,
    kRelease,
    kRetire,  // The buffer is no more.
    // The next instruction has an operand at `address` that was derived from the buffer, but does
    // not start in it.
    kStray,
  };

  Kind kind;
  const void* buffer;  // Its identity. Null for a tensor that lasts until the block ends.
  Address address = {};
  uint32_t bytes = 0;
};

FOOTHILL_API void NoteBuffer(const char* call, const BufferEvent& event);

}  // namespace foothill::abi
