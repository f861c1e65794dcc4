// From float vectors to the codes of the narrow floats, one in each lane. Compiled once for each
// target.
#if defined(FOOTHILL_NUMERIC_NARROW_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_NUMERIC_NARROW_INL_H
#undef FOOTHILL_NUMERIC_NARROW_INL_H
#else
#define FOOTHILL_NUMERIC_NARROW_INL_H
#endif

#include "runtime/numeric/loop.h"
#include "runtime/numeric/narrow_formats.h"
#include "runtime/numeric/rounding-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::numeric::HWY_NAMESPACE {

HWY_INLINE auto NanLanes(Floats value) { return hn::RebindMask(IntTag(), hn::IsNaN(value)); }

HWY_INLINE Ints MagnitudeBits(Floats value) { return hn::And(BitsOf(value), SplatInt(INT32_MAX)); }

// The sign of each value, as the top bit of a code of kBits.
template <int kBits>
HWY_INLINE Ints SignsOf(Floats value) {
  return hn::And(hn::ShiftRight<32 - kBits>(BitsOf(value)), SplatInt(1 << (kBits - 1)));
}

template <abi::Type kType>
HWY_INLINE Ints EncodeMiniFloat(Floats value, const LoopOptions& options) {
  using abi::Rounding;
  constexpr MiniFloat kFormat = MiniFloatOf(kType);
  constexpr float kLargest = kNarrowValues<kType>[kFormat.largest];
  constexpr int kMinField = (kFormat.min_exponent + 127) << 23;
  const Rounding rounding = options.rounding;
  const bool saturate = options.saturate || kFormat.nan == 0;

  // Twice the largest value overflows in any mode. As in IEEE 754, a finite value does so only if
  // the mode can round it away from zero.
  Floats limit = Splat(saturate ? kLargest : 2 * kLargest);
  if (!saturate && rounding > Rounding::kNearestEven && rounding != Rounding::kNearestAway) {
    auto outward = hn::IsInf(value);
    if (rounding == Rounding::kUp) outward = hn::Or(outward, hn::Gt(value, Splat(0)));
    if (rounding == Rounding::kDown) outward = hn::Or(outward, hn::Lt(value, Splat(0)));
    limit = hn::IfThenElse(outward, limit, Splat(kLargest));
  }
  const Ints magnitude = hn::Min(MagnitudeBits(value), BitsOf(limit));

  // Counts units in the last place. A carry moves on into the exponent, as it should.
  const Ints field = hn::Max(hn::And(magnitude, SplatInt(0x7F800000)), SplatInt(kMinField));
  const Floats per_unit = FromBits(
      hn::Sub(SplatInt((127 + kFormat.fraction_bits) << 23), hn::Sub(field, BitsOf(Splat(1)))));
  const Floats units =
      RoundToWhole(hn::Mul(FromBits(hn::Or(magnitude, SignsOf<32>(value))), per_unit), rounding);
  Ints code =
      hn::Add(hn::ShiftRight<23 - kFormat.fraction_bits>(hn::Sub(field, SplatInt(kMinField))),
              hn::And(BitsOf(hn::Add(hn::Abs(units), Splat(0x1p23F))), SplatInt(0xFF)));
  code = hn::Min(code, SplatInt(kFormat.largest + 1));

  const Ints sign = SignsOf<abi::BitsOf(kType)>(value);
  const bool keeps_nans = kFormat.nan != 0 && (!saturate || options.keep_nans);
  const Ints nan = keeps_nans ? hn::Or(sign, SplatInt(kFormat.nan)) : SplatInt(0);
  return hn::IfThenElse(NanLanes(value), nan, hn::Or(code, sign));
}

// In the hybrid mode, far from 1, a value goes up if the first bits that it loses are at least a
// threshold made of its last bits: 14 of a float, or 1 and a set bit of a half.
template <bool kFromHalf>
HWY_INLINE Ints EncodeHiF8(Floats value, const LoopOptions& options) {
  const Ints magnitude = hn::Min(MagnitudeBits(value), BitsOf(Splat(0x1p16F)));
  const Ints exponent = hn::Sub(hn::ShiftRight<23>(magnitude), SplatInt(127));
  const Ints distance = hn::Abs(exponent);
  const auto is_far = hn::Gt(distance, SplatInt(3));
  Ints dropped = hn::IfThenElse(is_far, SplatInt(21), SplatInt(20));
  dropped = hn::IfThenElse(hn::Gt(distance, SplatInt(7)), SplatInt(22), dropped);
  dropped = hn::IfThenElse(hn::Gt(distance, SplatInt(15)), SplatInt(23), dropped);
  const Ints unit = SplatInt(1) << dropped;

  // What is lost, in 14 bits. Just below the least value, that includes the leading 1.
  constexpr int kOne = 1 << 13;
  const auto is_tiny = hn::Lt(exponent, SplatInt(kHiF8MinExponent));
  Ints lost = hn::And(magnitude >> hn::Sub(dropped, SplatInt(14)), SplatInt(2 * kOne - 1));
  lost = hn::IfThenElse(is_tiny, hn::Or(hn::ShiftRight<1>(lost), SplatInt(kOne)), lost);
  Ints threshold = SplatInt(kOne);
  if (options.rounding == abi::Rounding::kHybrid) {
    const Ints last_bits = kFromHalf
                               ? hn::Or(hn::And(magnitude, SplatInt(kOne)), SplatInt(kOne / 2))
                               : hn::And(magnitude, SplatInt(2 * kOne - 1));
    threshold = hn::IfThenElse(is_far, last_bits, threshold);
  }
  const Ints rounded =
      hn::Add(hn::And(magnitude, hn::Neg(unit)), hn::IfThenZeroElse(hn::Lt(lost, threshold), unit));

  const Ints finite = hn::Min(rounded, BitsOf(Splat(0x1p15F)));
  const Ints key = hn::Sub(hn::ShiftRight<20>(finite), SplatInt(kHiF8FirstKey));
  Ints code = hn::GatherIndex(IntTag(), kHiF8Codes.data(), hn::Max(key, SplatInt(0)));
  if (!options.saturate)
    code = hn::IfThenElse(hn::Gt(rounded, finite), SplatInt(kHiF8Infinity), code);
  code = hn::IfThenZeroElse(hn::Eq(code, SplatInt(0)), hn::Or(code, SignsOf<8>(value)));
  return hn::IfThenElse(NanLanes(value), SplatInt(options.saturate ? 0 : kHiF8Nan), code);
}

HWY_INLINE Ints EncodeE8M0(Floats value) {
  const Ints field = hn::ShiftRight<23>(MagnitudeBits(value));
  return hn::IfThenElse(NanLanes(value), SplatInt(kE8M0Nan),
                        hn::Min(field, SplatInt(kE8M0Nan - 1)));
}

template <abi::Type kType, class From>
HWY_INLINE Ints EncodeNarrow(Floats value, const LoopOptions& options) {
  if constexpr (kType == abi::Type::kHiF8) {
    return EncodeHiF8<std::is_same_v<From, Half>>(value, options);
  } else if constexpr (kType == abi::Type::kF8E8M0) {
    return EncodeE8M0(value);
  } else {
    return EncodeMiniFloat<kType>(value, options);
  }
}

}  // namespace foothill::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
