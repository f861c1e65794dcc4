// Conversions between registers, and the calls that convert on the way.
#pragma once

#include "foothill/ascendc/reg/arithmetic.h"

namespace foothill::ascendc::reg {

// The types that `from` converts to.
constexpr TypeSet CastTargets(abi::Type from) {
  using abi::Type;
  switch (from) {
    // clang-format off
    case Type::kI4:     return kI16 | kF16 | kBF16;
    case Type::kI8:     return kI16 | kI32 | kF16;
    case Type::kU8:     return kU16 | kU32 | kF16;
    case Type::kI16:    return kI4 | kU8 | kI32 | kU32 | kF16 | kF32;
    case Type::kU16:    return kU8 | kU32;
    case Type::kI32:    return kU8 | kI16 | kU16 | kI64 | kF32;
    case Type::kU32:    return kU8 | kI16 | kU16;
    case Type::kI64:    return kI32 | kF32;
    case Type::kF16:    return kI4 | kI8 | kU8 | kI16 | kI32 | kHiF8 | kBF16 | kF32;
    case Type::kBF16:   return kI32 | kF4 | kF8E8M0 | kF16 | kF32;
    case Type::kF32:    return kI16 | kI32 | kI64 | kF8E4M3 | kF8E5M2 | kHiF8 | kF16 | kBF16;
    case Type::kF8E4M3:
    case Type::kF8E5M2: return kF32;
    case Type::kHiF8:   return kF16 | kF32;
    case Type::kF8E8M0:
    case Type::kF4E2M1:
    case Type::kF4E1M2: return kBF16;
    default:            return 0;
      // clang-format on
  }
}

template <abi::Type kTo, abi::Type kFrom, AscendC::Reg::RegLayout kLayout,
          AscendC::Reg::SatMode kSaturation, AscendC::RoundMode kRounding>
constexpr abi::CastModes ModesOfCast() {
  using AscendC::RoundMode;
  constexpr uint32_t kToBits = abi::BitsOf(kTo);
  constexpr uint32_t kFromBits = abi::BitsOf(kFrom);
  constexpr int kPositions = kToBits > kFromBits ? kToBits / kFromBits : kFromBits / kToBits;
  constexpr int kPosition = kPositions == 1 || IndexOf(kLayout) < 0 ? 0 : IndexOf(kLayout);
  static_assert(kPosition < kPositions, "Cast between these types takes RegLayout ZERO or ONE");
  static_assert(kRounding != RoundMode::CAST_HYBRID || kTo == abi::Type::kHiF8,
                "CAST_HYBRID rounds only to hifloat8_t");
  static_assert(kRounding != RoundMode::CAST_ODD || kTo == abi::Type::kF16 || kToBits > kFromBits,
                "CAST_ODD rounds only to half");
  return {kRounding == RoundMode::UNKNOWN ? abi::Rounding::kDefault
                                          : static_cast<abi::Rounding>(kRounding),
          kSaturation == AscendC::Reg::SatMode::SAT, kPosition};
}

template <AscendC::Reg::RegLayout kLayout, AscendC::Reg::SatMode kSaturation,
          AscendC::RoundMode kRounding, class To, class From>
void Convert(To& dst, const From& src, const MaskRegister& mask) {
  constexpr abi::Type kTo = kTypeOf<To>;
  constexpr abi::Type kFrom = kTypeOf<From>;
  constexpr abi::CastModes kModes = ModesOfCast<kTo, kFrom, kLayout, kSaturation, kRounding>();
  if constexpr (((SetOf(kTo) | SetOf(kFrom)) & (kI64 | kF8 | kF4)) == 0) {
    abi::FindRegisterRoutines().cast[static_cast<int>(kTo)][static_cast<int>(kFrom)](
        dst.reg[0], src.reg[0], mask, kModes);
  } else {
    abi::CastRegister("Cast", kTo, dst.reg, kFrom, Joined<From>(src).reg, mask, kModes,
                      To::kInUse == 2 || From::kInUse == 2);
    Split(dst);
  }
}

template <AscendC::Reg::RegLayout kLayout, MaskMergeMode kMode, class To, class From>
void ExpOfDifference(To& dst, const From& a, const From& b, const MaskRegister& mask) {
  if constexpr (std::is_same_v<To, From>) {
    To difference;
    Compute<LaneOperation::kSub>(difference, a, b, mask);
    Compute<LaneOperation::kFlushedExp, kMode>(dst, difference, difference, mask);
  } else {
    static_assert(kTypeOf<To> == abi::Type::kF32, "ExpSub of floats gives float");
    To wide[2];
    Convert<kLayout, AscendC::Reg::SatMode::UNKNOWN, AscendC::RoundMode::UNKNOWN>(wide[0], a, mask);
    Convert<kLayout, AscendC::Reg::SatMode::UNKNOWN, AscendC::RoundMode::UNKNOWN>(wide[1], b, mask);
    // The mask goes by the halves.
    MaskRegister chosen = mask;
    for (uint64_t& word : chosen.words) word >>= kLayout == AscendC::Reg::RegLayout::ONE ? 2 : 0;
    ExpOfDifference<kLayout, kMode>(dst, wide[0], wide[1], chosen);
  }
}

}  // namespace foothill::ascendc::reg

namespace AscendC::Reg {

template <class T = DefaultType, class U = DefaultType, const CastTrait& trait = castTrait, class S,
          class V>
void Cast(S& dstReg, const V& srcReg, const MaskReg& mask) {
  using foothill_reg::kTypeOf;
  FOOTHILL_CHECK_TYPE(Cast, T, S);
  FOOTHILL_CHECK_TYPE(Cast, U, V);
  static_assert((foothill_reg::CastTargets(kTypeOf<V>) & foothill::ascendc::SetOf(kTypeOf<S>)) != 0,
                "Cast has no instruction for this pair of types");
  foothill_reg::Produce<trait.mrgMode>(dstReg, mask, [&](S& result) {
    foothill_reg::Convert<trait.layoutMode, trait.satMode, trait.roundMode>(result, srcReg, mask);
  });
}

// Rounds to whole numbers.
template <class T = DefaultType, RoundMode roundMode = RoundMode::CAST_NONE,
          MaskMergeMode mode = MaskMergeMode::ZEROING, class S>
void Truncate(S& dstReg, const S& srcReg, const MaskReg& mask) {
  FOOTHILL_CHECK_TYPE(Truncate, T, S);
  foothill_reg::Produce<mode>(dstReg, mask, [&](S& result) {
    foothill_reg::Convert<RegLayout::UNKNOWN, SatMode::UNKNOWN, roundMode>(result, srcReg, mask);
  });
}

#define FOOTHILL_FUSED_CALLS(prefix)                                                              \
  template <class T0 = DefaultType, class T1 = DefaultType, class T2,                             \
            RegLayout layout = RegLayout::ZERO, class T3, class T4>                               \
  void prefix##MulsCast(T3& dstReg, const T4& srcReg, T2 scalarValue, const MaskReg& mask) {      \
    FOOTHILL_CHECK_TYPE(MulsCast, T1, T4);                                                        \
    static_assert(std::is_same_v<typename T3::ActualT, half>, "MulsCast gives half");             \
    T4 product;                                                                                   \
    Muls(product, srcReg, scalarValue, mask);                                                     \
    foothill_reg::Convert<layout, SatMode::NO_SAT, RoundMode::CAST_ROUND>(dstReg, product, mask); \
  }                                                                                               \
  template <class T = DefaultType, class U = DefaultType, RegLayout layout = RegLayout::ZERO,     \
            MaskMergeMode mode = MaskMergeMode::ZEROING, class S, class V>                        \
  void prefix##ExpSub(S& dstReg, const V& srcReg0, const V& srcReg1, const MaskReg& mask) {       \
    FOOTHILL_CHECK_TYPE(ExpSub, T, S);                                                            \
    FOOTHILL_CHECK_TYPE(ExpSub, U, V);                                                            \
    foothill_reg::ExpOfDifference<layout, mode>(dstReg, srcReg0, srcReg1, mask);                  \
  }

FOOTHILL_FUSED_CALLS()
FOOTHILL_FUSED_CALLS(Fused)

#undef FOOTHILL_FUSED_CALLS

}  // namespace AscendC::Reg
