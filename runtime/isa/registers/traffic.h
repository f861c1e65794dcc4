// Checks the accesses that vector registers make to UB, and shows them to the observers.
//
// A vector function makes thousands of small accesses, with no flag between them. So those of each
// place in the code are merged while they keep a stride, and are observed as one instruction.
#pragma once

#include "runtime/isa/registers/lanes.h"

namespace foothill::isa {

// The user's call. `frame` is that of the library function which kernel code called.
struct Caller {
  const char* call;
  const void* frame;
};

#define FOOTHILL_CALLER(call) (::foothill::isa::Caller{call, __builtin_frame_address(0)})

// Follows a call that takes a Caller and would otherwise be a tail call, which gives up the frame.
inline void KeepFrame() { asm volatile(""); }

enum class Use : uint8_t {
  kWrite,
  kRead,
  // A load has no mask, so the last one of a loop reads on into whatever follows its tensor. Only
  // the bytes up to the start of the last load, and its first block, are known to matter.
  kReadToBeMasked,
};

void AccessSlowly(Caller caller, const void* pointer, uint64_t bytes, uint32_t alignment, Use use);

// Faults unless the bytes lie in UB and are aligned.
[[gnu::always_inline]] inline void AccessUb(Caller caller, const void* pointer, uint64_t bytes,
                                            uint32_t alignment, Use use) {
  Core& core = RunningCore(caller.call);
  const uint64_t offset =
      reinterpret_cast<uintptr_t>(pointer) - reinterpret_cast<uintptr_t>(core.memory().Ub(0));
  if (core.observed() || offset > UINT32_MAX || offset % alignment != 0 ||
      offset + bytes > core.chip().BytesOf(abi::Space::kUb) || !core.in_vector_function())
      [[unlikely]] {
    return AccessSlowly(caller, pointer, bytes, alignment, use);
  }
  if (use == Use::kWrite) core.memory().MarkWritten(Footprint({abi::Space::kUb, offset}, bytes));
}

// Says that a loop has run past the end of its data, so that its last loads do not matter at all.
void NoteEmptyMask(Core& core);

// A plain load or store of UB inside a vector function is the vector pipe's as well.
void ObservePlainVectorAccess(Core& core, const Footprint& bytes, bool write);

// Stores the lanes that take part, whose bits are `mask_step` apart. They
// have `element_bytes` each, and lie side by side in `elements` and in UB.
void StoreSomeLanes(Caller caller, void* dst, const void* elements, uint32_t element_bytes,
                    const MaskRegister& mask, uint32_t mask_step);

}  // namespace foothill::isa
