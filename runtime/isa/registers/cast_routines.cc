// Conversions between registers whose elements fit in 32 bits, other than 8-bit and 4-bit floats.
#include "runtime/numeric/targets.h"

#include <algorithm>

#include "runtime/isa/registers/routines.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/isa/registers/cast_routines.cc"
#include "hwy/foreach_target.h"
#include "runtime/isa/registers/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::isa::HWY_NAMESPACE {
namespace {

using abi::Rounding;

// The low 32 bits of a whole number. An infinity still gives the end of T's range, and a NaN 0.
template <class T>
HWY_NOINLINE Ints WrapToInteger(Floats whole) {
  const Floats turns = NearestEven(hn::Mul(whole, Splat(0x1p-32F)));
  Floats rest = hn::Sub(whole, hn::Mul(turns, Splat(0x1p32F)));
  rest = hn::IfThenElse(hn::Eq(rest, Splat(0x1p31F)), Splat(-0x1p31F), rest);
  const auto finite = hn::IsFinite(whole);
  return hn::IfThenElse(hn::RebindMask(IntTag(), finite),
                        hn::ConvertTo(IntTag(), hn::IfThenElseZero(finite, rest)),
                        SaturateToInteger<T>(whole));
}

template <class To, class From>
HWY_INLINE Ints ClampInteger(Ints value) {
  if constexpr (std::is_same_v<From, uint32_t>) {
    value = hn::IfThenElse(hn::Lt(value, SplatInt(0)), SplatInt(INT32_MAX), value);
  }
  constexpr auto kMost = static_cast<int32_t>(std::min(kHighest<To>, kHighest<int32_t>));
  return hn::Min(hn::Max(value, SplatInt(kLowest<To>)), SplatInt(kMost));
}

// The modes that are seldom used stay out of the loops.
template <class T>
HWY_NOINLINE Floats RoundDirected(Floats value, Rounding rounding) {
  return RoundToPrecision<T>(value, rounding);
}

template <class To, class From, class V>
HWY_INLINE auto ConvertLanes(V value, Rounding rounding, bool saturate) {
  if constexpr (std::is_same_v<To, From>) {
    return hn::Add(RoundToWhole(value, rounding), Splat(0));  // The device gives +0 for -0.
  } else if constexpr (!kIsFloat<To> && !kIsFloat<From>) {
    return saturate || kBitsOf<To> > kBitsOf<From> ? ClampInteger<To, From>(value) : value;
  } else if constexpr (!kIsFloat<To>) {
    if (!saturate) return WrapToInteger<To>(RoundToWhole(value, rounding));
    if constexpr (kBitsOf<To> == 32) return SaturateToInteger<To>(RoundToWhole(value, rounding));
    if (rounding > Rounding::kNearestEven) value = RoundToWhole(value, rounding);
    value = hn::IfThenZeroElse(hn::IsNaN(value), value);
    value = hn::Min(hn::Max(value, Splat(kLowest<To>)), Splat(kHighest<To>));
    // Adding this rounds to nearest, and leaves the integer in the low bits.
    return BitsOf(hn::Add(value, Splat(0x1.8p23F)));
  } else if constexpr (std::is_same_v<From, int32_t>) {
    return RoundToFloat(value, rounding);
  } else if constexpr (!kIsFloat<From>) {
    const Floats exact = hn::ConvertTo(FloatTag(), value);
    const bool rounds = kBitsOf<From> == kBitsOf<To> && rounding > Rounding::kNearestEven;
    return rounds ? RoundDirected<Half>(exact, rounding) : exact;
  } else if constexpr (sizeof(To) == 4) {
    return value;
  } else {
    if (rounding > Rounding::kNearestEven) value = RoundDirected<To>(value, rounding);
    if (std::is_same_v<From, Half> || !saturate) return value;
    return SaturateFloat(value, std::is_same_v<To, Half> ? kHalfMax : kBFloat16Max);
  }
}

template <class To, class From>
HWY_INLINE void CastInModes(VectorRegister& dst, const VectorRegister& src,
                            const MaskRegister& mask, abi::CastModes modes) {
  constexpr int kWider = std::max(kBitsOf<To>, kBitsOf<From>);
  constexpr int kNarrower = std::min(kBitsOf<To>, kBitsOf<From>);
  constexpr size_t kContainerBytes = kNarrower == 4 ? 4 : kWider / 8;
  // Which part of a word the narrower side has, for the nth part of the wider.
  constexpr int kPartStep = kNarrower == 4 ? 1 : kWider / kNarrower;
  const int first_part = kWider == kNarrower ? 0 : modes.position * (kNarrower == 4 ? 2 : 1);
  HWY_UNROLL(4)
  for (size_t at = 0; at < kVectorRegisterBytes; at += kStepBytes) {
    const Ints source = WordsAt(src, at);
    Ints words = SplatInt(0);
    HWY_UNROLL(2)
    for (int part = 0; part < 32 / kWider; ++part) {
      const int narrow_part = first_part + part * kPartStep;
      const auto value = Extract<From>(source, kBitsOf<From> < kWider ? narrow_part : part);
      const auto result = ConvertLanes<To, From>(value, modes.rounding, modes.saturate);
      words = hn::Or(words, Insert<To>(result, kBitsOf<To> < kWider ? narrow_part : part));
    }
    StoreWords(words, dst, at);
  }
  ClearInactive<kContainerBytes>(dst, mask,
                                 kBitsOf<From> < kWider ? first_part * kNarrower / 8 : 0);
}

template <class To, class From>
HWY_NOINLINE void CastInAnyModes(VectorRegister& dst, const VectorRegister& src,
                                 const MaskRegister& mask, abi::CastModes modes) {
  CastInModes<To, From>(dst, src, mask, modes);
}

// Whether the 16-bit lanes are all so small that a half holds them exactly.
HWY_INLINE bool FitInHalves(const VectorRegister& src) {
  const hn::ScalableTag<int16_t> d;
  auto any = hn::Zero(d);
  HWY_UNROLL(4)
  for (size_t at = 0; at < kVectorRegisterBytes; at += kStepBytes) {
    any = hn::Or(any, hn::Abs(hn::BitCast(d, WordsAt(src, at))));
  }
  return hn::AllTrue(d, hn::Eq(hn::ShiftRight<11>(any), hn::Zero(d)));
}

// The commonest modes get loops that have none to test.
template <class To, class From>
void Cast(VectorRegister& dst, const VectorRegister& src, const MaskRegister& mask,
          abi::CastModes modes) {
  constexpr bool kToInteger = kIsFloat<From> && !kIsFloat<To>;
  constexpr bool kRounds = kToInteger || (kIsFloat<To> && kBitsOf<To> <= kBitsOf<From>);
  constexpr bool kMayOverflow = kToInteger || (kIsFloat<From> == kIsFloat<To> && kBitsOf<To> < 32);
  if constexpr (kMayOverflow) modes.saturate = OptionsOfCast(TypeOf<To>(), modes).saturate;
  if constexpr (!kRounds && !kMayOverflow) return CastInModes<To, From>(dst, src, mask, modes);
  constexpr bool kUsuallySaturates = !kIsFloat<To>;
  if (!kMayOverflow || modes.saturate == kUsuallySaturates) {
    constexpr bool kFromShorts = std::is_same_v<From, int16_t>;
    if (!kRounds || modes.rounding <= Rounding::kNearestEven || (kFromShorts && FitInHalves(src))) {
      return CastInModes<To, From>(dst, src, mask, {{}, kUsuallySaturates, modes.position});
    }
    if (kToInteger && modes.rounding == Rounding::kTowardZero) {
      return CastInModes<To, From>(dst, src, mask, {Rounding::kTowardZero, true, modes.position});
    }
  }
  CastInAnyModes<To, From>(dst, src, mask, modes);
}

template <class From, class... To>
void ListFrom(abi::RegisterRoutines& routines) {
  ((EntryFor<From>(EntryFor<To>(routines.cast)) = Cast<To, From>), ...);
}

void ListCastRoutines(abi::RegisterRoutines& routines) {
  ListFrom<Int4Pair, int16_t, Half, BFloat16>(routines);
  ListFrom<int8_t, int16_t, Half, int32_t>(routines);
  ListFrom<uint8_t, uint16_t, Half, uint32_t>(routines);
  ListFrom<int16_t, Int4Pair, uint8_t, Half, int32_t, uint32_t, float>(routines);
  ListFrom<uint16_t, uint8_t, uint32_t>(routines);
  ListFrom<Half, Int4Pair, int8_t, uint8_t, int16_t, Half, BFloat16, int32_t, float>(routines);
  ListFrom<BFloat16, Half, BFloat16, int32_t, float>(routines);
  ListFrom<int32_t, uint8_t, int16_t, uint16_t, float>(routines);
  ListFrom<uint32_t, uint8_t, int16_t, uint16_t>(routines);
  ListFrom<float, int16_t, Half, BFloat16, int32_t, float>(routines);
}

}  // namespace
}  // namespace foothill::isa::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::isa {

HWY_EXPORT(ListCastRoutines);

void AddCastRoutines(abi::RegisterRoutines& routines) {
  HWY_DYNAMIC_DISPATCH(ListCastRoutines)(routines);
}

}  // namespace foothill::isa
#endif
