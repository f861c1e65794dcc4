// The exponential and the logarithm, within one unit in the last place over all floats. Highway's
// own cover a narrower range, and their bits differ between targets. Compiled once for each target.
#if defined(FOOTHILL_NUMERIC_EXP_LOG_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_NUMERIC_EXP_LOG_INL_H
#undef FOOTHILL_NUMERIC_EXP_LOG_INL_H
#else
#define FOOTHILL_NUMERIC_EXP_LOG_INL_H
#endif

#include "runtime/numeric/rounding-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::numeric::HWY_NAMESPACE {

// ln 2 in two parts, the first so short that its product with an exponent is exact.
inline constexpr float kLn2High = 0x1.62e4p-1F;
inline constexpr float kLn2Low = 0x1.7f7d1cp-20F;

// The polynomial with these coefficients, the constant first.
template <class... Rest>
HWY_INLINE Floats Polynomial(Floats x, float constant, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return Splat(constant);
  } else {
    return FusedMulAdd(Polynomial(x, rest...), x, Splat(constant));
  }
}

HWY_INLINE Floats PowerOfTwo(Ints exponent) {
  return FromBits(hn::ShiftLeft<23>(hn::Add(exponent, SplatInt(127))));
}

// e^x = 2^n e^r, with r at most ln 2 / 2 in magnitude.
HWY_INLINE Floats Exponential(Floats x) {
  const Floats clamped = hn::Min(hn::Max(x, Splat(-104)), Splat(89));
  // Adding this rounds to a whole number, and leaves it in the low bits.
  const Floats shift = Splat(0x1.8p23F);
  const Floats shifted = FusedMulAdd(clamped, Splat(0x1.715476p0F), shift);
  const Floats n = hn::Sub(shifted, shift);
  const Floats r = FusedMulAdd(n, Splat(-kLn2Low), FusedMulAdd(n, Splat(-kLn2High), clamped));
  const Floats series =
      Polynomial(r, 1.F, 1.F, 1.F / 2, 1.F / 6, 1.F / 24, 1.F / 120, 1.F / 720, 1.F / 5040);
  // In two steps, because 2^n alone may be out of range when the result is not.
  const Ints exponent = hn::Sub(BitsOf(shifted), BitsOf(shift));
  const Ints half = hn::ShiftRight<1>(exponent);
  const Floats result =
      hn::Mul(hn::Mul(series, PowerOfTwo(half)), PowerOfTwo(hn::Sub(exponent, half)));
  return hn::IfThenElse(hn::IsNaN(x), x, result);
}

// With x = 2^n (1 + f) and s = f / (2 + f), ln x = n ln 2 + 2 atanh s.
HWY_INLINE Floats Logarithm(Floats x) {
  const auto subnormal = hn::Lt(x, Splat(0x1p-126F));
  const Ints bits = BitsOf(hn::IfThenElse(subnormal, hn::Mul(x, Splat(0x1p23F)), x));
  // Counting from the root of a half keeps f small on both sides of 0.
  const Ints exponent = hn::ShiftRight<23>(hn::Sub(bits, BitsOf(Splat(0x1.6a09e6p-1F))));
  const Floats f = hn::Sub(FromBits(hn::Sub(bits, hn::ShiftLeft<23>(exponent))), Splat(1));
  const Floats n =
      hn::Sub(hn::ConvertTo(FloatTag(), exponent), hn::IfThenElseZero(subnormal, Splat(23)));

  // 2s = f - fs, so the sum starts with the exact f, and errors touch only the small terms.
  const Floats s = hn::Div(f, hn::Add(f, Splat(2)));
  const Floats z = hn::Mul(s, s);
  const Floats tail = FusedMulAdd(z, Polynomial(z, 2.F / 3, 2.F / 5, 2.F / 7, 2.F / 9), hn::Neg(f));
  const Floats small = FusedMulAdd(s, tail, hn::Mul(n, Splat(kLn2Low)));
  const Floats result = hn::Add(FusedMulAdd(n, Splat(kLn2High), f), small);

  const Floats infinity = Splat(__builtin_inff());
  const Floats nonpositive =
      hn::IfThenElse(hn::Eq(x, Splat(0)), hn::Neg(infinity), Splat(__builtin_nanf("")));
  return hn::IfThenElse(hn::Gt(x, Splat(0)), hn::IfThenElse(hn::Eq(x, infinity), x, result),
                        nonpositive);
}

}  // namespace foothill::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
