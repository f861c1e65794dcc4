// Calls that fill registers and move elements between their lanes.
#pragma once

#include "foothill/ascendc/reg/registers.h"

namespace foothill::ascendc::reg {

template <class T>
inline constexpr bool kIsRegTensor = false;
template <class T, const AscendC::Reg::RegTrait& kTrait>
inline constexpr bool kIsRegTensor<AscendC::Reg::RegTensor<T, kTrait>> = true;

// The half of a pair of results that `kPart` names goes to dst.
template <HighLowPart kPart, size_t kBytes>
void InterleaveOneHalf(VectorRegister& dst, const VectorRegister& a, const VectorRegister& b) {
  VectorRegister other;
  Interleave<kBytes>(kPart == HighLowPart::LOWEST ? dst : other,
                     kPart == HighLowPart::LOWEST ? other : dst, a, b);
}

}  // namespace foothill::ascendc::reg

namespace AscendC::Reg {

template <class T = DefaultType, class U, class S>
void Duplicate(S& dstReg, U scalarValue) {
  FOOTHILL_CHECK_TYPE(Duplicate, T, S);
  foothill_reg::FillWithBits(dstReg, foothill_reg::BitsAsElement<S>(scalarValue));
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U, class S,
          class = std::enable_if_t<!foothill_reg::kIsRegTensor<U>>>
void Duplicate(S& dstReg, U scalarValue, const MaskReg& mask) {
  FOOTHILL_CHECK_TYPE(Duplicate, T, S);
  const S all = foothill_reg::Splat<S>(scalarValue);
  foothill_reg::Compute<foothill_reg::LaneOperation::kCopy, mode>(dstReg, all, all, mask);
}

// Of the first or the last lane.
template <class T = DefaultType, HighLowPart pos = HighLowPart::LOWEST,
          MaskMergeMode mode = MaskMergeMode::ZEROING, class S>
void Duplicate(S& dstReg, const S& srcReg, const MaskReg& mask) {
  constexpr size_t kLane = pos == HighLowPart::LOWEST ? 0 : foothill_reg::kLanesOf<S>.count - 1;
  typename S::ActualT value;
  __builtin_memcpy(
      static_cast<void*>(&value),
      reinterpret_cast<const char*>(foothill_reg::Joined<S>(srcReg).reg) + kLane * sizeof(value),
      sizeof(value));
  Duplicate<T, mode>(dstReg, value, mask);
}

// `scalarValue` is the least value, whichever end it is at.
template <class T = DefaultType, IndexOrder order = IndexOrder::INCREASE_ORDER, class U, class S>
void Arange(S& dstReg, U scalarValue) {
  FOOTHILL_CHECK_TYPE(Arange, T, S);
  foothill::abi::CountLanes(foothill_reg::kTypeOf<S>, foothill_reg::kLanesOf<S>, dstReg.reg,
                            foothill_reg::BitsAsElement<S>(scalarValue),
                            order == IndexOrder::DECREASE_ORDER);
  foothill_reg::Split(dstReg);
}

template <class T = DefaultType, class U>
void Select(U& dstReg, const U& srcReg0, const U& srcReg1, const MaskReg& mask) {
  FOOTHILL_CHECK_TYPE(Select, T, U);
  foothill_reg::Compute<foothill_reg::LaneOperation::kSelect>(dstReg, srcReg0, srcReg1, mask);
}

#define FOOTHILL_SHUFFLE(name, shuffle)                                    \
  template <class T = DefaultType, class U>                                \
  void name(U& dstReg0, U& dstReg1, const U& srcReg0, const U& srcReg1) {  \
    FOOTHILL_CHECK_TYPE(name, T, U);                                       \
    for (int i = 0; i < U::kInUse; ++i) {                                  \
      foothill_reg::shuffle<foothill_reg::kLanesOf<U>.mask_step()>(        \
          dstReg0.reg[i], dstReg1.reg[i], srcReg0.reg[i], srcReg1.reg[i]); \
    }                                                                      \
  }

FOOTHILL_SHUFFLE(Interleave, Interleave)
FOOTHILL_SHUFFLE(DeInterleave, Deinterleave)

#undef FOOTHILL_SHUFFLE

// The low halves of the elements fill one half of dst, and zeros the other.
template <class T = DefaultType, class U = DefaultType, HighLowPart part = HighLowPart::LOWEST,
          class S, class V, class = typename S::ActualT>
void Pack(S& dstReg, const V& srcReg) {
  using foothill_reg::kZeros;
  FOOTHILL_CHECK_TYPE(Pack, U, V);
  constexpr size_t kBytes = sizeof(typename S::ActualT);
  static_assert(2 * kBytes == sizeof(typename V::ActualT), "Pack halves the width of elements");
  if constexpr (V::kInUse == 2) {
    dstReg.reg[0] = srcReg.reg[0];
  } else {
    constexpr bool kLow = part == HighLowPart::LOWEST;
    foothill::abi::VectorRegister high_halves;
    foothill_reg::Deinterleave<kBytes>(dstReg.reg[0], high_halves, kLow ? srcReg.reg[0] : kZeros,
                                       kLow ? kZeros : srcReg.reg[0]);
  }
}

// Widens one half of the elements.
template <class T = DefaultType, class U = DefaultType, HighLowPart part = HighLowPart::LOWEST,
          class S, class V, class = typename S::ActualT>
void UnPack(S& dstReg, const V& srcReg) {
  FOOTHILL_CHECK_TYPE(UnPack, U, V);
  constexpr size_t kBytes = sizeof(typename V::ActualT);
  static_assert(2 * kBytes == sizeof(typename S::ActualT), "UnPack doubles the width of elements");
  V high_halves = foothill_reg::Splat<V>(std::is_signed_v<typename V::ActualT> ? 8 * kBytes : 0);
  if constexpr (std::is_signed_v<typename V::ActualT>) {
    foothill_reg::Compute<foothill_reg::LaneOperation::kShiftRight>(
        high_halves, srcReg, high_halves, foothill_reg::kAllLanes);
  }
  if constexpr (S::kInUse == 2) {
    dstReg.reg[0] = srcReg.reg[0];
    dstReg.reg[1] = high_halves.reg[0];
  } else {
    foothill_reg::InterleaveOneHalf<part, kBytes>(dstReg.reg[0], srcReg.reg[0], high_halves.reg[0]);
  }
}

template <class T = DefaultType, class U = DefaultType, class S, class V>
void Gather(S& dstReg, const S& srcReg, const V& indexReg) {
  FOOTHILL_CHECK_TYPE(Gather, T, S);
  constexpr size_t kBytes = sizeof(typename S::ActualT);
  static_assert(kBytes <= 4 && kBytes == sizeof(typename V::ActualT),
                "Gather from a register takes elements and indices both of 8, 16 or 32 bits");
  foothill::abi::PermuteLanes(kBytes, dstReg.reg[0], srcReg.reg[0], indexReg.reg[0]);
}

// Declares the calls under their present names, and again under the older ones.
#define FOOTHILL_REARRANGEMENTS(move, squeeze, unsqueeze)                                          \
  template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::MERGING, class U>           \
  void move(U& dstReg, const U& srcReg, const MaskReg& mask) {                                     \
    FOOTHILL_CHECK_TYPE(Move, T, U);                                                               \
    using foothill_reg::LaneOperation;                                                             \
    foothill_reg::Compute<mode == MaskMergeMode::MERGING ? LaneOperation::kSelect                  \
                                                         : LaneOperation::kCopy>(dstReg, srcReg,   \
                                                                                 dstReg, mask);    \
  }                                                                                                \
  template <class T = DefaultType, class U>                                                        \
  void move(U& dstReg, const U& srcReg) {                                                          \
    move<T, MaskMergeMode::ZEROING>(dstReg, srcReg, foothill_reg::kAllLanes);                      \
  }                                                                                                \
  template <class T = DefaultType, GatherMaskMode store = GatherMaskMode::NO_STORE_REG, class U>   \
  void squeeze(U& dstReg, const U& srcReg, const MaskReg& mask) {                                  \
    FOOTHILL_CHECK_TYPE(Squeeze, T, U);                                                            \
    const uint32_t bytes = foothill::abi::SqueezeLanes(sizeof(typename U::ActualT), dstReg.reg[0], \
                                                       srcReg.reg[0], mask);                       \
    if (store == GatherMaskMode::STORE_REG) {                                                      \
      foothill::abi::CurrentSqueezeCursor(#squeeze).squeezed = bytes;                              \
    }                                                                                              \
  }                                                                                                \
  template <class T = DefaultType, class U>                                                        \
  void unsqueeze(U& dstReg, const MaskReg& mask) {                                                 \
    FOOTHILL_CHECK_TYPE(Unsqueeze, T, U);                                                          \
    foothill::abi::RankLanes(sizeof(typename U::ActualT), dstReg.reg[0], mask);                    \
  }

FOOTHILL_REARRANGEMENTS(Move, Squeeze, Unsqueeze)
FOOTHILL_REARRANGEMENTS(Copy, GatherMask, PrefixSum)

#undef FOOTHILL_REARRANGEMENTS

}  // namespace AscendC::Reg
