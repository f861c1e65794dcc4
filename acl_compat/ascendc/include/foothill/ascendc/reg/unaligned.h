// Loads and stores of registers at any address.
#pragma once

#include "foothill/ascendc/reg/aligned.h"

namespace foothill::ascendc::reg {

using AscendC::Reg::UnalignReg;

template <class R>
FOOTHILL_IN_CALLER void LoadAnywhere(const char* call, R& dst, const void* src) {
  abi::LoadRegisterBytes(call, dst.reg, src, kBytesOf<R>, 1, true);
  Split(dst);
}

// The device takes the bytes before the first block boundary from `staged`.
template <class R>
FOOTHILL_IN_CALLER void LoadUnaligned(const char* call, R& dst, UnalignReg& staged,
                                      const void* src) {
  if (!staged.loaded && reinterpret_cast<uintptr_t>(src) % abi::kBlockBytes != 0) {
    abi::Fail(call, abi::Fault::kBadArgument, "ureg is empty: call LoadUnAlignPre on it first");
  }
  staged.loaded = true;
  LoadAnywhere(call, dst, src);
}

// At most the whole register.
template <class R>
FOOTHILL_IN_CALLER void StoreUnaligned(const char* call, void* dst, const R& src,
                                       UnalignReg& staged, uint64_t bytes) {
  abi::StoreUnaligned(call, staged.held, dst, Joined<R>(src).reg,
                      bytes < kBytesOf<R> ? bytes : kBytesOf<R>);
}

FOOTHILL_IN_CALLER void StoreRemainder(const char* call, UnalignReg& staged) {
  abi::StoreRegisterBytes(call, staged.held.address, staged.held.bytes, staged.held.count, 1);
  staged.held.count = 0;
}

// A bit for each lane.
template <class T>
FOOTHILL_IN_CALLER void StoreMaskUnaligned(const char* call, T*& dst, const MaskRegister& mask,
                                           UnalignReg& staged) {
  static_assert(sizeof(T) == 2 || sizeof(T) == 4, "a mask is stored for types of 16 and 32 bits");
  constexpr uint32_t kBytes = sizeof(mask) / sizeof(T);
  const MaskRegister bits = sizeof(T) == 2 ? Halve(mask) : Halve(Halve(mask));
  abi::StoreUnaligned(call, staged.held, Step<PostLiteral::POST_MODE_UPDATE>(dst, kBytes), &bits,
                      kBytes);
}

}  // namespace foothill::ascendc::reg

namespace AscendC::Reg {

template <class T = DefaultType, class U>
FOOTHILL_IN_CALLER void Load(U& dstReg, T* srcAddr) {
  foothill_reg::LoadAnywhere("Load", dstReg, srcAddr);
}

template <class T = DefaultType, class U>
FOOTHILL_IN_CALLER void Store(T* dstAddr, const U& srcReg,
                              uint32_t count = foothill_reg::kLanesOf<U>.count) {
  foothill::ascendc::InRange("Store", "count", count, 0, foothill_reg::kLanesOf<U>.count);
  foothill::abi::StoreRegisterBytes("Store", dstAddr, foothill_reg::Joined<U>(srcReg).reg,
                                    count * sizeof(typename U::ActualT), 1);
}

#define FOOTHILL_UNALIGNED_LOADS(name)                                                            \
  template <class T>                                                                              \
  void name##Pre(UnalignRegForLoad& ureg, T* /*srcAddr*/, AddrReg /*areg*/ = {}) {                \
    ureg.loaded = true;                                                                           \
  }                                                                                               \
  template <class T = DefaultType, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, class U> \
  FOOTHILL_IN_CALLER void name(U& dstReg, UnalignRegForLoad& ureg, T*& srcAddr,                   \
                               uint32_t postUpdateStride) {                                       \
    static_assert(postMode == PostLiteral::POST_MODE_UPDATE,                                      \
                  #name " takes only POST_MODE_UPDATE");                                          \
    const auto bytes = static_cast<int32_t>(postUpdateStride * sizeof(T));                        \
    foothill_reg::LoadUnaligned(#name, dstReg, ureg,                                              \
                                foothill_reg::Step<postMode>(srcAddr, bytes));                    \
  }                                                                                               \
  template <class T = DefaultType, class U>                                                       \
  FOOTHILL_IN_CALLER void name(U& dstReg, UnalignRegForLoad& ureg, T* srcAddr) {                  \
    foothill_reg::LoadUnaligned(#name, dstReg, ureg, srcAddr);                                    \
  }                                                                                               \
  template <class T = DefaultType, class U>                                                       \
  FOOTHILL_IN_CALLER void name(U& dstReg, UnalignRegForLoad& ureg, T* srcAddr, AddrReg areg,      \
                               uint32_t /*inc*/) {                                                \
    foothill_reg::LoadUnaligned(#name, dstReg, ureg, foothill_reg::Offset(srcAddr, areg.offset)); \
  }

// A store takes as many elements as its step, the stride of its address register, or the last
// Squeeze has. The bytes past the last block boundary wait in ureg for the next store or for Post.
#define FOOTHILL_UNALIGNED_STORES(name)                                                           \
  template <class T = DefaultType, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, class U> \
  FOOTHILL_IN_CALLER void name(T*& dstAddr, const U& srcReg, UnalignRegForStore& ureg,            \
                               uint32_t postUpdateStride) {                                       \
    static_assert(postMode == PostLiteral::POST_MODE_UPDATE,                                      \
                  #name " takes only POST_MODE_UPDATE");                                          \
    const int64_t bytes = foothill_reg::BytesOf<T>(postUpdateStride);                             \
    foothill_reg::StoreUnaligned(#name, foothill_reg::Step<postMode>(dstAddr, bytes), srcReg,     \
                                 ureg, bytes);                                                    \
  }                                                                                               \
  template <class T = DefaultType, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, class U> \
  FOOTHILL_IN_CALLER void name(T* dstAddr, const U& srcReg, UnalignRegForStore& ureg,             \
                               AddrReg areg) {                                                    \
    foothill_reg::StoreUnaligned(#name, foothill_reg::Offset(dstAddr, areg.offset), srcReg, ureg, \
                                 areg.stride);                                                    \
  }                                                                                               \
  template <class T = DefaultType, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, class U, \
            class = typename U::ActualT>                                                          \
  FOOTHILL_IN_CALLER void name(T* dstAddr, const U& srcReg, UnalignRegForStore& ureg) {           \
    foothill::abi::SqueezeCursor& cursor = foothill::abi::CurrentSqueezeCursor(#name);            \
    foothill_reg::StoreUnaligned(#name, foothill_reg::Offset(dstAddr, cursor.offset), srcReg,     \
                                 ureg, cursor.squeezed);                                          \
    if (postMode == PostLiteral::POST_MODE_UPDATE) cursor.offset += cursor.squeezed;              \
  }                                                                                               \
  template <class T>                                                                              \
  FOOTHILL_IN_CALLER void name(T*& dstAddr, const MaskReg& mask, UnalignRegForStore& ureg) {      \
    foothill_reg::StoreMaskUnaligned(#name, dstAddr, mask, ureg);                                 \
  }                                                                                               \
  template <class T, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE>                        \
  FOOTHILL_IN_CALLER void name##Post(T*& dstAddr, UnalignRegForStore& ureg,                       \
                                     int32_t postUpdateStride) {                                  \
    foothill_reg::StoreRemainder(#name "Post", ureg);                                             \
    foothill_reg::Step<postMode>(dstAddr, foothill_reg::BytesOf<T>(postUpdateStride));            \
  }                                                                                               \
  template <class T>                                                                              \
  FOOTHILL_IN_CALLER void name##Post(T* /*dstAddr*/, UnalignRegForStore& ureg,                    \
                                     AddrReg /*areg*/ = {}) {                                     \
    foothill_reg::StoreRemainder(#name "Post", ureg);                                             \
  }

FOOTHILL_UNALIGNED_LOADS(LoadUnAlign)
FOOTHILL_UNALIGNED_STORES(StoreUnAlign)
FOOTHILL_UNALIGNED_LOADS(DataCopyUnAlign)
FOOTHILL_UNALIGNED_STORES(DataCopyUnAlign)

#undef FOOTHILL_UNALIGNED_STORES
#undef FOOTHILL_UNALIGNED_LOADS

}  // namespace AscendC::Reg
