// Loads and stores of registers and masks at aligned addresses.
#pragma once

#include "foothill/ascendc/reg/masks.h"

namespace foothill::ascendc::reg {

using AscendC::Reg::LoadDist;
using AscendC::Reg::MaskDist;
using AscendC::Reg::PostLiteral;
using AscendC::Reg::StoreDist;

// By integers, since the sum may lie outside UB, which is for the runtime to report.
template <class T>
FOOTHILL_IN_CALLER T* Offset(T* address, int64_t bytes) {
  return reinterpret_cast<T*>(reinterpret_cast<uintptr_t>(address) + bytes);
}

// Where a call with a PostLiteral makes its access. The step comes before or after it.
template <PostLiteral kMode, class T>
FOOTHILL_IN_CALLER T* Step(T*& address, int64_t bytes) {
  T* const before = address;
  if constexpr (kMode == PostLiteral::POST_MODE_NORMAL) return Offset(before, bytes);
  address = Offset(before, bytes);
  return before;
}

// The device has 16 bits for the step, so a kernel may pass one that is negative.
template <PostLiteral kMode, class T>
FOOTHILL_IN_CALLER T* StepBlocks(T*& address, uint32_t blocks) {
  return Step<kMode>(address, int64_t{static_cast<int16_t>(blocks)} * abi::kBlockBytes);
}

template <class T>
constexpr int64_t BytesOf(int64_t elements) {
  return elements * static_cast<int64_t>(sizeof(T));
}

// -1 if there is none.
constexpr int LoadShapeOf(LoadDist dist) {
  // In the order of abi::LoadShape.
  constexpr LoadDist kDists[abi::kLoadShapeCount] = {
      LoadDist::DIST_NORM,       LoadDist::DIST_BRC_B8,     LoadDist::DIST_BRC_B16,
      LoadDist::DIST_BRC_B32,    LoadDist::DIST_BLK,        LoadDist::DIST_UNPACK_B8,
      LoadDist::DIST_UNPACK_B16, LoadDist::DIST_UNPACK_B32, LoadDist::DIST_UNPACK4_B8,
      LoadDist::DIST_US_B8,      LoadDist::DIST_US_B16,     LoadDist::DIST_DS_B8,
      LoadDist::DIST_DS_B16,     LoadDist::DIST_E2B_B16,    LoadDist::DIST_E2B_B32};
  for (int shape = 0; shape < abi::kLoadShapeCount; ++shape) {
    if (kDists[shape] == dist) return shape;
  }
  return -1;
}

constexpr int StoreShapeOf(StoreDist dist, size_t element_bytes) {
  using abi::StoreShape;
  if (dist == StoreDist::DIST_NORM) return WidthIndex(element_bytes);
  if (dist <= StoreDist::DIST_NORM_B32) return IndexOf(dist);
  if (dist == StoreDist::DIST_PACK_B16) return IndexOf(StoreShape::k16To8);
  if (dist == StoreDist::DIST_PACK_B32) return IndexOf(StoreShape::k32To16);
  if (dist == StoreDist::DIST_PACK_B64) return IndexOf(StoreShape::k64To32);
  return dist == StoreDist::DIST_PACK4_B32 ? IndexOf(StoreShape::k32To8) : -1;
}

template <size_t kBytes>
FOOTHILL_IN_CALLER void LoadParted(const char* call, VectorRegister& even, VectorRegister& odd,
                                   const void* src) {
  VectorRegister both[2];
  abi::LoadRegisterBytes(call, both, src, sizeof(both), abi::kBlockBytes, true);
  Deinterleave<kBytes>(even, odd, both[0], both[1]);
}

template <LoadDist kDist, class R>
FOOTHILL_IN_CALLER void Load(const char* call, R& dst, const void* src) {
  constexpr int kShape = LoadShapeOf(kDist);
  static_assert(kShape >= 0, "a load of one register does not take this LoadDist");
  if constexpr (R::kInUse == 2) {
    static_assert(kDist == LoadDist::DIST_NORM, "RegTraitNumTwo takes only DIST_NORM");
    LoadParted<kLanesOf<R>.mask_step()>(call, dst.reg[0], dst.reg[1], src);
  } else {
    abi::FindRegisterRoutines().load[kShape](call, dst.reg[0], src);
  }
}

template <LoadDist kDist, class R>
FOOTHILL_IN_CALLER void Load(const char* call, R& dst0, R& dst1, const void* src) {
  constexpr size_t kBytes = kDist == LoadDist::DIST_DINTLV_B8    ? 1
                            : kDist == LoadDist::DIST_DINTLV_B16 ? 2
                            : kDist == LoadDist::DIST_DINTLV_B32 ? 4
                                                                 : 0;
  static_assert(kBytes != 0 && R::kInUse == 1, "a load of two registers takes a DIST_DINTLV mode");
  LoadParted<kBytes>(call, dst0.reg[0], dst1.reg[0], src);
}

template <StoreDist kDist, class R>
FOOTHILL_IN_CALLER void Store(const char* call, void* dst, const R& src, const MaskRegister& mask) {
  constexpr int kShape = StoreShapeOf(kDist, sizeof(ElementOf<R>));
  constexpr int kFirstWidth = IndexOf(kDist) - IndexOf(StoreDist::DIST_FIRST_ELEMENT_B8);
  if constexpr (R::kInUse == 2) {
    static_assert(kDist == StoreDist::DIST_NORM, "RegTraitNumTwo takes only DIST_NORM");
    const Joined<R> joined(src);
    const abi::MaskPair masks = JoinedMasks(mask);
    const auto store = abi::FindRegisterRoutines().store[kShape];
    store(call, dst, joined.reg[0], masks.first);
    store(call, Offset(dst, kVectorRegisterBytes), joined.reg[1], masks.second);
  } else if constexpr (kFirstWidth >= 0 && kFirstWidth <= 2) {
    abi::StoreRegisterBytes(call, dst, src.reg, 1 << kFirstWidth, 1 << kFirstWidth);
  } else {
    static_assert(kShape >= 0, "a store of one register does not take this StoreDist");
    abi::FindRegisterRoutines().store[kShape](call, dst, src.reg[0], mask);
  }
}

// It goes by no mask.
template <StoreDist kDist, class R>
FOOTHILL_IN_CALLER void StoreWoven(const char* call, void* dst, const R& src0, const R& src1) {
  constexpr size_t kBytes = kDist == StoreDist::DIST_INTLV_B8    ? 1
                            : kDist == StoreDist::DIST_INTLV_B16 ? 2
                            : kDist == StoreDist::DIST_INTLV_B32 ? 4
                                                                 : 0;
  static_assert(kBytes != 0 && R::kInUse == 1, "a store of two registers takes a DIST_INTLV mode");
  VectorRegister both[2];
  Interleave<kBytes>(both[0], both[1], src0.reg[0], src1.reg[0]);
  abi::StoreRegisterBytes(call, dst, both, sizeof(both), abi::kBlockBytes);
}

template <MaskDist kDist>
FOOTHILL_IN_CALLER void LoadMask(const char* call, MaskRegister& dst, const void* src) {
  constexpr uint32_t kBytes = kDist == MaskDist::DIST_US   ? 16
                              : kDist == MaskDist::DIST_DS ? 64
                                                           : 32;
  abi::MaskPair bits = {};
  abi::LoadRegisterBytes(call, &bits, src, kBytes, kBytes < 32 ? kBytes : 32, true);
  dst = kDist == MaskDist::DIST_US   ? Stretch<uint16_t>(bits.first)
        : kDist == MaskDist::DIST_DS ? abi::DeinterleaveMasks(1, bits.first, bits.second).first
                                     : bits.first;
}

template <MaskDist kDist>
FOOTHILL_IN_CALLER void StoreMask(const char* call, void* dst, const MaskRegister& src) {
  static_assert(kDist != MaskDist::DIST_DS, "a store of a mask takes DIST_NORM or DIST_PACK");
  constexpr uint32_t kBytes = kDist == MaskDist::DIST_PACK ? 16 : 32;
  const MaskRegister bits = kDist == MaskDist::DIST_PACK ? Halve(src) : src;
  abi::StoreRegisterBytes(call, dst, &bits, kBytes, kBytes);
}

}  // namespace foothill::ascendc::reg

namespace AscendC::Reg {

// Each comes plain, with a step of the address, and with an address register. A step counts
// elements; blocks if the move is by blocks; and bytes if it moves a mask.

#define FOOTHILL_ALIGNED_LOADS(name)                                                            \
  template <class T = DefaultType, LoadDist dist = LoadDist::DIST_NORM, class U>                \
  FOOTHILL_IN_CALLER void name(U& dstReg, T* srcAddr, AddrReg offset = {}) {                    \
    foothill_reg::Load<dist>(#name, dstReg, foothill_reg::Offset(srcAddr, offset.offset));      \
  }                                                                                             \
  template <class T = DefaultType, PostLiteral postMode, LoadDist dist = LoadDist::DIST_NORM,   \
            class U>                                                                            \
  FOOTHILL_IN_CALLER void name(U& dstReg, T*& srcAddr, int32_t postUpdateStride) {              \
    foothill_reg::Load<dist>(                                                                   \
        #name, dstReg,                                                                          \
        foothill_reg::Step<postMode>(srcAddr, foothill_reg::BytesOf<T>(postUpdateStride)));     \
  }                                                                                             \
  template <class T = DefaultType, LoadDist dist, class U>                                      \
  FOOTHILL_IN_CALLER void name(U& dstReg0, U& dstReg1, T* srcAddr, AddrReg offset = {}) {       \
    foothill_reg::Load<dist>(#name, dstReg0, dstReg1,                                           \
                             foothill_reg::Offset(srcAddr, offset.offset));                     \
  }                                                                                             \
  template <class T = DefaultType, PostLiteral postMode, LoadDist dist, class U>                \
  FOOTHILL_IN_CALLER void name(U& dstReg0, U& dstReg1, T*& srcAddr, int32_t postUpdateStride) { \
    foothill_reg::Load<dist>(                                                                   \
        #name, dstReg0, dstReg1,                                                                \
        foothill_reg::Step<postMode>(srcAddr, foothill_reg::BytesOf<T>(postUpdateStride)));     \
  }                                                                                             \
  template <class T = DefaultType, DataCopyMode dataMode, class U>                              \
  FOOTHILL_IN_CALLER void name(U& dstReg, T* srcAddr, uint32_t dataBlockStride,                 \
                               const MaskReg& mask) {                                           \
    static_assert(U::kInUse == 1, "a move by blocks takes RegTraitNumOne");                     \
    foothill::abi::LoadRegisterBlocks(#name, dstReg.reg[0], srcAddr, dataBlockStride, mask);    \
  }                                                                                             \
  template <class T = DefaultType, DataCopyMode dataMode, PostLiteral postMode, class U>        \
  FOOTHILL_IN_CALLER void name(U& dstReg, T*& srcAddr, uint32_t dataBlockStride,                \
                               uint32_t repeatStride, const MaskReg& mask) {                    \
    name<T, dataMode>(dstReg, foothill_reg::StepBlocks<postMode>(srcAddr, repeatStride),        \
                      dataBlockStride, mask);                                                   \
  }                                                                                             \
  template <class T, MaskDist dist = MaskDist::DIST_NORM>                                       \
  FOOTHILL_IN_CALLER void name(MaskReg& mask, T* srcAddr, AddrReg offset = {}) {                \
    foothill_reg::LoadMask<dist>(#name, mask, foothill_reg::Offset(srcAddr, offset.offset));    \
  }                                                                                             \
  template <class T, PostLiteral postMode, MaskDist dist = MaskDist::DIST_NORM>                 \
  FOOTHILL_IN_CALLER void name(MaskReg& mask, T*& srcAddr, int32_t offset) {                    \
    foothill_reg::LoadMask<dist>(#name, mask, foothill_reg::Step<postMode>(srcAddr, offset));   \
  }

#define FOOTHILL_ALIGNED_STORES(name)                                                              \
  template <class T = DefaultType, StoreDist dist = StoreDist::DIST_NORM, class U>                 \
  FOOTHILL_IN_CALLER void name(T* dstAddr, const U& srcReg, const MaskReg& mask) {                 \
    foothill_reg::Store<dist>(#name, dstAddr, srcReg, mask);                                       \
  }                                                                                                \
  template <class T = DefaultType, PostLiteral postMode, StoreDist dist = StoreDist::DIST_NORM,    \
            class U>                                                                               \
  FOOTHILL_IN_CALLER void name(T*& dstAddr, const U& srcReg, int32_t postUpdateStride,             \
                               const MaskReg& mask) {                                              \
    foothill_reg::Store<dist>(                                                                     \
        #name, foothill_reg::Step<postMode>(dstAddr, foothill_reg::BytesOf<T>(postUpdateStride)),  \
        srcReg, mask);                                                                             \
  }                                                                                                \
  template <class T = DefaultType, StoreDist dist = StoreDist::DIST_NORM, class U>                 \
  FOOTHILL_IN_CALLER void name(T* dstAddr, const U& srcReg, AddrReg offset, const MaskReg& mask) { \
    foothill_reg::Store<dist>(#name, foothill_reg::Offset(dstAddr, offset.offset), srcReg, mask);  \
  }                                                                                                \
  template <class T = DefaultType, StoreDist dist, class U>                                        \
  FOOTHILL_IN_CALLER void name(T* dstAddr, const U& srcReg0, const U& srcReg1,                     \
                               const MaskReg& /*mask*/) {                                          \
    foothill_reg::StoreWoven<dist>(#name, dstAddr, srcReg0, srcReg1);                              \
  }                                                                                                \
  template <class T = DefaultType, StoreDist dist, class U>                                        \
  FOOTHILL_IN_CALLER void name(T* dstAddr, const U& srcReg0, const U& srcReg1, AddrReg offset,     \
                               const MaskReg& /*mask*/) {                                          \
    foothill_reg::StoreWoven<dist>(#name, foothill_reg::Offset(dstAddr, offset.offset), srcReg0,   \
                                   srcReg1);                                                       \
  }                                                                                                \
  template <class T = DefaultType, DataCopyMode dataMode, class U>                                 \
  FOOTHILL_IN_CALLER void name(T* dstAddr, const U& srcReg, uint32_t dataBlockStride,              \
                               const MaskReg& mask) {                                              \
    static_assert(U::kInUse == 1, "a move by blocks takes RegTraitNumOne");                        \
    foothill::abi::StoreRegisterBlocks(#name, dstAddr, srcReg.reg[0], sizeof(typename U::ActualT), \
                                       dataBlockStride, mask);                                     \
  }                                                                                                \
  template <class T = DefaultType, DataCopyMode dataMode, PostLiteral postMode, class U>           \
  FOOTHILL_IN_CALLER void name(T*& dstAddr, const U& srcReg, uint32_t dataBlockStride,             \
                               uint32_t repeatStride, const MaskReg& mask) {                       \
    name<T, dataMode>(foothill_reg::StepBlocks<postMode>(dstAddr, repeatStride), srcReg,           \
                      dataBlockStride, mask);                                                      \
  }                                                                                                \
  template <class T, MaskDist dist = MaskDist::DIST_NORM>                                          \
  FOOTHILL_IN_CALLER void name(T* dstAddr, const MaskReg& mask, AddrReg offset = {}) {             \
    foothill_reg::StoreMask<dist>(#name, foothill_reg::Offset(dstAddr, offset.offset), mask);      \
  }                                                                                                \
  template <class T, PostLiteral postMode, MaskDist dist = MaskDist::DIST_NORM>                    \
  FOOTHILL_IN_CALLER void name(T*& dstAddr, const MaskReg& mask, int32_t offset) {                 \
    foothill_reg::StoreMask<dist>(#name, foothill_reg::Step<postMode>(dstAddr, offset), mask);     \
  }

FOOTHILL_ALIGNED_LOADS(LoadAlign)
FOOTHILL_ALIGNED_STORES(StoreAlign)
FOOTHILL_ALIGNED_LOADS(DataCopy)
FOOTHILL_ALIGNED_STORES(DataCopy)

#undef FOOTHILL_ALIGNED_STORES
#undef FOOTHILL_ALIGNED_LOADS

}  // namespace AscendC::Reg
