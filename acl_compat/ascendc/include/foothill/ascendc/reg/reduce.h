// Reductions across the lanes of a register.
#pragma once

#include "foothill/ascendc/reg/registers.h"

namespace foothill::ascendc::reg {

template <AscendC::ReduceType kKind, uint32_t kGroup, MaskMergeMode kMode, class To, class From>
void Reduce(To& dst, const From& src, const MaskRegister& mask) {
  using T = ElementOf<From>;
  constexpr bool kWidens =
      kKind == AscendC::ReduceType::SUM && (SetOf(kTypeOf<From>) & (kI16 | kU16)) != 0;
  using Wide = std::conditional_t<std::is_signed_v<T>, int32_t, uint32_t>;
  static_assert(kKind != AscendC::ReduceType::NONE, "a reduction is SUM, MAX or MIN");
  // The older calls put those in a register of the source's type.
  static_assert(
      (std::is_same_v<ElementOf<To>, T> || (kWidens && std::is_same_v<ElementOf<To>, Wide>)) &&
          kBytesOf<To> == kBytesOf<From>,
      "a reduction keeps its type, but a sum of 16-bit integers has 32 bits");
  Produce<kMode>(dst, mask, [&](To& result) {
    abi::ReduceRegister(static_cast<abi::Reduction>(kKind), kTypeOf<From>, kLanesOf<From>, kGroup,
                        result.reg, Joined<From>(src).reg, mask);
    Split(result);
  });
}

}  // namespace foothill::ascendc::reg

namespace AscendC::Reg {

// A maximum or a minimum is followed by the index of its first lane.
template <ReduceType type = ReduceType::SUM, class T = DefaultType, class U = DefaultType,
          MaskMergeMode mode = MaskMergeMode::ZEROING, class S, class V>
void Reduce(S& dstReg, const V& srcReg, const MaskReg& mask) {
  FOOTHILL_CHECK_TYPE(Reduce, U, V);
  foothill_reg::Reduce<type, foothill_reg::kLanesOf<V>.count, mode>(dstReg, srcReg, mask);
}

template <ReduceType type = ReduceType::SUM, class T = DefaultType, class U = DefaultType,
          MaskMergeMode mode = MaskMergeMode::ZEROING, class S, class V>
void ReduceDataBlock(S& dstReg, const V& srcReg, const MaskReg& mask) {
  FOOTHILL_CHECK_TYPE(ReduceDataBlock, U, V);
  constexpr uint32_t kGroup = foothill::abi::kBlockBytes / sizeof(typename V::ActualT);
  foothill_reg::Reduce<type, kGroup, mode>(dstReg, srcReg, mask);
}

template <ReduceType type, class T, MaskMergeMode mode, class U>
void ReduceDataBlock(U& dstReg, const U& srcReg, const MaskReg& mask) {
  ReduceDataBlock<type, T, T, mode>(dstReg, srcReg, mask);
}

template <PairReduce type = PairReduce::SUM, class T = DefaultType,
          MaskMergeMode mode = MaskMergeMode::ZEROING, class U>
void PairReduceElem(U& dstReg, const U& srcReg, const MaskReg& mask) {
  FOOTHILL_CHECK_TYPE(PairReduceElem, T, U);
  foothill_reg::Reduce<ReduceType::SUM, 2, mode>(dstReg, srcReg, mask);
}

// Adds to each of 128 bins how many bytes fall in it, or in it and below.
template <class T = DefaultType, class U = DefaultType, HistogramsBinType mode, HistogramsType type,
          class S, class V>
void Histograms(V& dstReg, const S& srcReg, const MaskReg& mask) {
  FOOTHILL_CHECK_TYPE(Histograms, T, S);
  static_assert(std::is_same_v<typename V::ActualT, uint16_t>, "Histograms counts in uint16_t");
  static_assert(mode <= HistogramsBinType::BIN1, "Histograms takes BIN0 or BIN1");
  foothill::abi::CountBytes(dstReg.reg[0], srcReg.reg[0], mask,
                            mode == HistogramsBinType::BIN0 ? 0 : 128,
                            type == HistogramsType::ACCUMULATE);
}

// The older spellings.

template <class T = DefaultType, class U = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING,
          class S, class V>
void ReduceSum(S& dstReg, const V& srcReg, const MaskReg& mask) {
  Reduce<ReduceType::SUM, T, U, mode>(dstReg, srcReg, mask);
}

#define FOOTHILL_REDUCTION(name, ...)                                                    \
  template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U> \
  void name(U& dstReg, const U& srcReg, const MaskReg& mask) {                           \
    __VA_ARGS__(dstReg, srcReg, mask);                                                   \
  }

FOOTHILL_REDUCTION(ReduceMax, Reduce<ReduceType::MAX, T, T, mode>)
FOOTHILL_REDUCTION(ReduceMin, Reduce<ReduceType::MIN, T, T, mode>)
FOOTHILL_REDUCTION(ReduceSumWithDataBlock, ReduceDataBlock<ReduceType::SUM, T, mode>)
FOOTHILL_REDUCTION(ReduceMaxWithDataBlock, ReduceDataBlock<ReduceType::MAX, T, mode>)
FOOTHILL_REDUCTION(ReduceMinWithDataBlock, ReduceDataBlock<ReduceType::MIN, T, mode>)
FOOTHILL_REDUCTION(PairReduceSum, PairReduceElem<PairReduce::SUM, T, mode>)

#undef FOOTHILL_REDUCTION

}  // namespace AscendC::Reg
