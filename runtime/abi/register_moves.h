// Moves between UB and the vector registers. Addresses are pointers into the running core's UB.
// Each move is checked, and observed as an access of the vector pipe.
#pragma once

#include "runtime/abi/vector_registers.h"

namespace foothill::abi {

// With `to_be_masked`, the kernel may use only the first few of the bytes.
FOOTHILL_API void LoadRegisterBytes(const char* call, void* dst, const void* src, uint32_t bytes,
                                    uint32_t alignment, bool to_be_masked);
FOOTHILL_API void StoreRegisterBytes(const char* call, void* dst, const void* src, uint32_t bytes,
                                     uint32_t alignment);

// The blocks of a register lie `stride` blocks apart in UB. A load skips a block in which the mask
// has no bit, and gives zeros for it.
FOOTHILL_API void LoadRegisterBlocks(const char* call, VectorRegister& dst, const void* src,
                                     uint32_t stride, const MaskRegister& mask);
FOOTHILL_API void StoreRegisterBlocks(const char* call, void* dst, const VectorRegister& src,
                                      uint32_t lane_bytes, uint32_t stride,
                                      const MaskRegister& mask);

// The low end of each lane that takes part goes with the element of UB that its index names.
struct IndexedMove {
  const char* call;
  RegisterLanes lanes;
  uint32_t element_bytes;
  uint32_t index_bytes;
  const void* indices;
};

FOOTHILL_API void GatherToRegister(const IndexedMove& move, void* dst, const void* base,
                                   const MaskRegister& mask);
FOOTHILL_API void ScatterFromRegister(const IndexedMove& move, void* base, const void* src,
                                      const MaskRegister& mask);

// Until this, or the end of the vector function, a gather into another register misses the last few
// scatters. All other moves take effect in the order of the program.
FOOTHILL_API void FinishRegisterStores(const char* call);

// The first eight 32-bit lanes of `offsets` and `mask` go with the blocks of dst.
FOOTHILL_API void GatherRegisterBlocks(const char* call, VectorRegister& dst, const void* base,
                                       const VectorRegister& offsets, const MaskRegister& mask);

// What an unaligned store leaves unwritten: the bytes past its last block boundary.
struct HeldBytes {
  unsigned char* address;
  uint32_t count;
  unsigned char bytes[kBlockBytes];
};

// Writes what was held and then src, but holds back the new remainder.
FOOTHILL_API void StoreUnaligned(const char* call, HeldBytes& held, void* dst, const void* src,
                                 uint32_t bytes);

// What makes squeezed registers follow one another in UB.
struct SqueezeCursor {
  uint32_t offset;    // The bytes stored so far.
  uint32_t squeezed;  // Those that the next store takes.
};

// The running core's.
FOOTHILL_API SqueezeCursor& CurrentSqueezeCursor(const char* call);

}  // namespace foothill::abi
