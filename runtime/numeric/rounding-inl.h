// Rounding of float vectors in each of the machine's modes. Compiled once for each target.
#if defined(FOOTHILL_NUMERIC_ROUNDING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_NUMERIC_ROUNDING_INL_H
#undef FOOTHILL_NUMERIC_ROUNDING_INL_H
#else
#define FOOTHILL_NUMERIC_ROUNDING_INL_H
#endif

#include "runtime/abi/elementwise.h"
#include "runtime/numeric/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::numeric::HWY_NAMESPACE {

using FloatTag = hn::ScalableTag<float>;
using IntTag = hn::ScalableTag<int32_t>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;

HWY_INLINE Floats Splat(float value) { return hn::Set(FloatTag(), value); }
HWY_INLINE Ints SplatInt(int32_t value) { return hn::Set(IntTag(), value); }
HWY_INLINE Ints BitsOf(Floats value) { return hn::BitCast(IntTag(), value); }
HWY_INLINE Floats FromBits(Ints bits) { return hn::BitCast(FloatTag(), bits); }

// Stores as Half or BFloat16, to nearest even.
template <class T>
HWY_INLINE void StoreShortFloat(Floats value, bool saturate, T* to) {
  if (saturate) value = SaturateFloat(value, std::is_same_v<T, Half> ? kHalfMax : kBFloat16Max);
  StoreNarrow(value, FloatTag(), to);
}

// Highway's portable rounding goes through int32, and loses the sign of a zero.
HWY_INLINE Floats NearestEven(Floats value) {
#if HWY_TARGET == HWY_EMU128
  const Floats magnitude = hn::Abs(value);
  const Floats rounded = hn::Sub(hn::Add(magnitude, Splat(0x1p23F)), Splat(0x1p23F));
  return hn::IfThenElse(hn::Lt(magnitude, Splat(0x1p23F)), hn::CopySign(rounded, value), value);
#else
  return hn::Round(value);
#endif
}

HWY_INLINE Floats TowardZero(Floats value) {
#if HWY_TARGET == HWY_EMU128
  const Floats magnitude = hn::Abs(value);
  const Floats nearest = NearestEven(magnitude);
  const Floats excess = hn::IfThenElseZero(hn::Gt(nearest, magnitude), Splat(1));
  return hn::CopySign(hn::Sub(nearest, excess), value);
#else
  return hn::Trunc(value);
#endif
}

// Rounds to a whole number, keeping the sign.
HWY_INLINE Floats RoundToWhole(Floats value, abi::Rounding rounding) {
  using abi::Rounding;
  if (rounding <= Rounding::kNearestEven) return NearestEven(value);
  const Floats whole = TowardZero(value);
  const Floats rest = hn::Sub(value, whole);
  auto outward = hn::Lt(rest, Splat(0));
  if (rounding == Rounding::kTowardZero) return whole;
  if (rounding == Rounding::kUp) outward = hn::Gt(rest, Splat(0));
  if (rounding == Rounding::kNearestAway) outward = hn::Ge(hn::Abs(rest), Splat(0.5F));
  if (rounding == Rounding::kOdd) {
    const Floats half = hn::Mul(whole, Splat(0.5F));
    outward = hn::And(hn::Gt(hn::Abs(rest), Splat(0)), hn::Eq(TowardZero(half), half));
  }
  return hn::IfThenElse(outward, hn::Add(whole, hn::CopySign(Splat(1), value)), whole);
}

// Rounds to the precision of Half or BFloat16, so that storing it loses no more. As in IEEE 754, a
// value beyond the range becomes infinite only if the mode can round it away from zero.
template <class T>
HWY_INLINE Floats RoundToPrecision(Floats value, abi::Rounding rounding) {
  using abi::Rounding;
  constexpr bool kHalf = std::is_same_v<T, Half>;
  const Floats power = FromBits(hn::And(BitsOf(value), SplatInt(0x7F800000)));
  const Floats unit = hn::Mul(hn::Max(power, Splat(kHalf ? 0x1p-14F : 0x1p-126F)),
                              Splat(kHalf ? 0x1p-10F : 0x1p-7F));
  Floats rounded = hn::Mul(RoundToWhole(hn::Div(value, unit), rounding), unit);
  if (rounding != Rounding::kNearestAway) {
    constexpr float kMax = kHalf ? kHalfMax : kBFloat16Max;
    if (rounding != Rounding::kUp) rounded = hn::Min(rounded, Splat(kMax));
    if (rounding != Rounding::kDown) rounded = hn::Max(rounded, Splat(-kMax));
  }
  return hn::IfThenElse(hn::IsFinite(value), rounded, value);
}

HWY_INLINE Floats RoundToFloat(Ints value, abi::Rounding rounding) {
  using abi::Rounding;
  const Floats nearest = hn::ConvertTo(FloatTag(), value);
  if (rounding <= Rounding::kNearestEven) return nearest;
  // Both parts convert exactly, so this is just what rounding to nearest left out.
  const Floats high = hn::ConvertTo(FloatTag(), hn::And(value, SplatInt(~0xFF)));
  const Floats low = hn::ConvertTo(FloatTag(), hn::And(value, SplatInt(0xFF)));
  const Floats error = hn::Add(hn::Sub(high, nearest), low);
  // The float on the other side of the value.
  const auto beyond = hn::Gt(hn::Mul(error, nearest), Splat(0));
  const Floats other = hn::IfThenElse(beyond, FromBits(hn::Add(BitsOf(nearest), SplatInt(1))),
                                      FromBits(hn::Sub(BitsOf(nearest), SplatInt(1))));
  auto wrong = hn::Lt(hn::Mul(error, nearest), Splat(0));
  if (rounding == Rounding::kDown) wrong = hn::Lt(error, Splat(0));
  if (rounding == Rounding::kUp) wrong = hn::Gt(error, Splat(0));
  if (rounding == Rounding::kNearestAway) {
    wrong = hn::And(beyond, hn::Eq(hn::Add(error, error), hn::Sub(other, nearest)));
  }
  return hn::IfThenElse(wrong, other, nearest);
}

// Zero, with its sign, for what would be subnormal in T.
template <class T>
HWY_INLINE Floats FlushSubnormals(Floats value) {
  // For a half, the least value that rounds to a normal one.
  const Floats least = Splat(std::is_same_v<T, Half> ? 0x1.ffcp-15F : 0x1p-126F);
  return hn::IfThenElse(hn::Lt(hn::Abs(value), least), hn::And(value, Splat(-0.F)), value);
}

// a * b + c for values of T, such that storing it as T is its only rounding.
template <class T>
HWY_INLINE Floats MulAddOnce(Floats a, Floats b, Floats c) {
  const Floats sum = FusedMulAdd(a, b, c);
  if constexpr (sizeof(T) == 4) return sum;
  // The product is exact, so two-sum finds the error, and with that the sum is rounded to odd.
  const Floats product = hn::Mul(a, b);
  const Floats share = hn::Sub(sum, product);
  const Floats error = hn::Add(hn::Sub(product, hn::Sub(sum, share)), hn::Sub(c, share));
  const Ints toward_zero = hn::Add(BitsOf(sum), hn::ShiftRight<31>(BitsOf(hn::Xor(error, sum))));
  return hn::IfThenElse(hn::And(hn::IsFinite(error), hn::Gt(hn::Abs(error), Splat(0))),
                        FromBits(hn::Or(toward_zero, SplatInt(1))), sum);
}

// The integer of type T nearest to a whole number; 0 for a NaN.
template <class T>
HWY_INLINE Ints SaturateToInteger(Floats whole) {
  whole = hn::IfThenZeroElse(hn::IsNaN(whole), whole);
  if constexpr (sizeof(T) < 4) {
    whole = hn::Min(hn::Max(whole, Splat(kLowest<T>)), Splat(kHighest<T>));
  }
  return hn::ConvertTo(IntTag(), whole);  // Which saturates.
}

}  // namespace foothill::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
