// Calls that make and combine mask registers.
#pragma once

#include "foothill/ascendc/reg/registers.h"

namespace foothill::ascendc::reg {

// How many bits of a mask each element has.
template <class T, const AscendC::Reg::RegTrait& kTrait>
inline constexpr uint32_t kMaskStep = sizeof(T) / AscendC::Reg::RegTensor<T, kTrait>::kInUse;

constexpr MaskRegister PatternMask(AscendC::Reg::MaskPattern pattern, uint32_t step) {
  const uint32_t lanes = kVectorRegisterBytes / step;
  const uint32_t counts[] = {lanes, 1,   2,     3,     4,         8,         16, 32,
                             64,    128, lanes, lanes, lanes / 2, lanes / 4, 0,  0};
  const uint32_t every = pattern == AscendC::Reg::MaskPattern::M3   ? 3
                         : pattern == AscendC::Reg::MaskPattern::M4 ? 4
                                                                    : 1;
  MaskRegister mask = {};
  for (uint32_t lane = 0; lane < lanes && lane < counts[IndexOf(pattern)]; lane += every) {
    mask.words[lane * step / 64] |= uint64_t{1} << lane * step % 64;
  }
  return mask;
}

// Repeats each of the first bits as many times as T has bytes.
template <class T>
MaskRegister Stretch(MaskRegister bits) {
  static_assert(sizeof(T) == 2 || sizeof(T) == 4, "this call takes types of 16 and 32 bits");
  for (size_t times = 1; times < sizeof(T); times *= 2) {
    bits = abi::InterleaveMasks(1, bits, bits).first;
  }
  return bits;
}

// The even bits, in the lower half.
inline MaskRegister Halve(const MaskRegister& mask) {
  return abi::DeinterleaveMasks(1, mask, kNoLanes).first;
}

template <class T>
void ShuffleMasks(decltype(&abi::InterleaveMasks) shuffle, MaskRegister& dst0, MaskRegister& dst1,
                  const MaskRegister& src0, const MaskRegister& src1) {
  static_assert(sizeof(T) <= 4, "masks are shuffled for types of 8, 16 and 32 bits");
  const abi::MaskPair result = shuffle(sizeof(T), src0, src1);
  dst0 = result.first;
  dst1 = result.second;
}

}  // namespace foothill::ascendc::reg

namespace AscendC::Reg {

template <class T, MaskPattern mode = MaskPattern::ALL, const RegTrait& regTrait = RegTraitNumOne>
MaskReg CreateMask() {
  constexpr MaskReg kMask = foothill_reg::PatternMask(mode, foothill_reg::kMaskStep<T, regTrait>);
  return kMask;
}

// Takes as many of the remaining elements as a register holds.
template <class T, const RegTrait& regTrait = RegTraitNumOne>
MaskReg UpdateMask(uint32_t& scalarValue) {
  constexpr uint32_t kStep = foothill_reg::kMaskStep<T, regTrait>;
  constexpr uint32_t kLanes = foothill::abi::kVectorRegisterBytes / kStep;
  constexpr uint64_t kWord = foothill::abi::LaneBitsOf(kStep);
  const uint32_t remaining = scalarValue;
  scalarValue = remaining < kLanes ? 0 : remaining - kLanes;
  if (remaining < kLanes) return foothill::abi::FirstLanesMask(kStep, remaining);
  return {{kWord, kWord, kWord, kWord}};
}

// From the mask that SetVectorMask sets.
template <class T>
MaskReg MoveMask() {
  using foothill::abi::GetRegister;
  using foothill::abi::Register;
  return foothill_reg::Stretch<T>({{GetRegister("MoveMask", Register::kMaskLow),
                                    GetRegister("MoveMask", Register::kMaskHigh), 0, 0}});
}

// From the register's bytes, taken as sets of one bit for each lane.
template <class T = DefaultType, int16_t offset, class U>
void MaskGenWithRegTensor(MaskReg& dst, const U& srcReg) {
  FOOTHILL_CHECK_TYPE(MaskGenWithRegTensor, T, U);
  constexpr int kBytes = foothill_reg::kLanesOf<U>.count / 8;
  static_assert(offset >= 0 && offset * kBytes < int{foothill::abi::kVectorRegisterBytes},
                "MaskGenWithRegTensor: the offset lies outside the register");
  MaskReg bits = {};
  __builtin_memcpy(&bits, srcReg.reg[0].bytes + offset * kBytes, kBytes);
  dst = foothill_reg::Stretch<typename U::ActualT>(bits);
}

#define FOOTHILL_MASK_UNARY(name, word)                                     \
  inline void name(MaskReg& dst, const MaskReg& src, const MaskReg& mask) { \
    for (int i = 0; i < 4; ++i) dst.words[i] = word & mask.words[i];        \
  }
#define FOOTHILL_MASK_BINARY(name, word)                                                          \
  inline void name(MaskReg& dst, const MaskReg& src0, const MaskReg& src1, const MaskReg& mask) { \
    for (int i = 0; i < 4; ++i) {                                                                 \
      const uint64_t a = src0.words[i];                                                           \
      const uint64_t b = src1.words[i];                                                           \
      const uint64_t on = mask.words[i];                                                          \
      dst.words[i] = word;                                                                        \
    }                                                                                             \
  }

// Declares the calls under their present names, and again under the older ones.
#define FOOTHILL_MASK_CALLS(prefix, move, select)                                            \
  FOOTHILL_MASK_UNARY(prefix##Not, ~src.words[i])                                            \
  FOOTHILL_MASK_UNARY(move, src.words[i])                                                    \
  FOOTHILL_MASK_BINARY(prefix##And, a& b& on)                                                \
  FOOTHILL_MASK_BINARY(prefix##Or, (a | b) & on)                                             \
  FOOTHILL_MASK_BINARY(prefix##Xor, (a ^ b) & on)                                            \
  FOOTHILL_MASK_BINARY(select, (a & on) | (b & ~on))                                         \
  inline void move(MaskReg& dst, const MaskReg& src) { dst = src; }                          \
  template <class T>                                                                         \
  void prefix##Interleave(MaskReg& dst0, MaskReg& dst1, const MaskReg& src0,                 \
                          const MaskReg& src1) {                                             \
    foothill_reg::ShuffleMasks<T>(foothill::abi::InterleaveMasks, dst0, dst1, src0, src1);   \
  }                                                                                          \
  template <class T>                                                                         \
  void prefix##DeInterleave(MaskReg& dst0, MaskReg& dst1, const MaskReg& src0,               \
                            const MaskReg& src1) {                                           \
    foothill_reg::ShuffleMasks<T>(foothill::abi::DeinterleaveMasks, dst0, dst1, src0, src1); \
  }                                                                                          \
  template <HighLowPart part = HighLowPart::LOWEST>                                          \
  void prefix##Pack(MaskReg& dst, const MaskReg& src) {                                      \
    dst = part == HighLowPart::LOWEST                                                        \
              ? foothill_reg::Halve(src)                                                     \
              : foothill::abi::DeinterleaveMasks(1, foothill_reg::kNoLanes, src).first;      \
  }                                                                                          \
  template <HighLowPart part = HighLowPart::LOWEST>                                          \
  void prefix##UnPack(MaskReg& dst, const MaskReg& src) {                                    \
    const foothill::abi::MaskPair halves = foothill_reg::JoinedMasks(src);                   \
    dst = part == HighLowPart::LOWEST ? halves.first : halves.second;                        \
  }

FOOTHILL_MASK_CALLS(, Move, Select)
FOOTHILL_MASK_CALLS(Mask, MaskMov, MaskSel)

#undef FOOTHILL_MASK_CALLS
#undef FOOTHILL_MASK_BINARY
#undef FOOTHILL_MASK_UNARY

}  // namespace AscendC::Reg
