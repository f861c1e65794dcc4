// What the calls that compute statistics of rows have in common.
#pragma once

#include "foothill/ascendc/library/scratch.h"
#include "foothill/ascendc/vector_call.h"
#include "runtime/abi/float_rows.h"

namespace foothill::ascendc {

template <class Call, class T>
abi::FloatOperand FloatsOf(const char* role, const AscendC::LocalTensor<T>& tensor) {
  return {role, AddressOf(tensor), ElementType<Call, T>()};
}

// A value for each row, which fills a block.
template <class Call, class T>
abi::FloatOperand BlocksOf(const char* role, const AscendC::LocalTensor<T>& tensor) {
  return {role, AddressOf(tensor), ElementType<Call, T>(),
          abi::kBlockBytes / ElementBytes<Call, T>()};
}

// For a call that is given none. A cube core skips the call, and so needs none.
inline Scratch VectorStackScratch() { return OnCubeCore() ? Scratch() : StackScratch(); }

// The sizes are those of dav-2201. dav-3510 computes in registers, and may do with less.
inline void ClaimRowScratch(const char* call, const Scratch& scratch, uint32_t least,
                            uint32_t most) {
  ClaimScratch(call, scratch, OnDav3510() ? 0 : least, most);
}

inline void RequireWholeBlocks(const char* call, const char* parameter, uint32_t elements,
                               uint32_t element_bytes) {
  if (elements * element_bytes % abi::kBlockBytes != 0) {
    abi::Fail(call, abi::Fault::kBadArgument,
              "%s is %u; so many elements of %u bytes are not whole blocks of 32", parameter,
              elements, element_bytes);
  }
}

// What isBasicBlock promises.
inline void RequireBasicBlock(const char* call, uint32_t rows, uint32_t columns) {
  if (!OnDav3510() && (rows % 8 != 0 || columns % 64 != 0)) {
    abi::Fail(call, abi::Fault::kBadArgument,
              "the shape is %u by %u; isBasicBlock needs a multiple of 8 by a multiple of 64", rows,
              columns);
  }
}

}  // namespace foothill::ascendc
