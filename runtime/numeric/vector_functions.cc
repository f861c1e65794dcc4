// The mathematical functions that networks spend their time in.
#include "runtime/numeric/targets.h"

#include <cmath>

#include "runtime/numeric/functions.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/numeric/vector_functions.cc"
#include "hwy/foreach_target.h"
#include "runtime/numeric/exp_log-inl.h"

// The portable target is for CPUs without AVX2. Inlining there gains little, and is slow to
// compile.
#undef FOOTHILL_SHARED_STEP
#if HWY_TARGET == HWY_EMU128
#define FOOTHILL_SHARED_STEP HWY_NOINLINE
#else
#define FOOTHILL_SHARED_STEP HWY_INLINE
#endif

HWY_BEFORE_NAMESPACE();
namespace foothill::numeric::HWY_NAMESPACE {
namespace {

// Keeps a NaN.
HWY_INLINE Floats AtMost(Floats x, float limit) {
  return hn::IfThenElse(hn::Gt(x, Splat(limit)), Splat(limit), x);
}

FOOTHILL_SHARED_STEP Floats NaturalPower(Floats x) { return Exponential(x); }
FOOTHILL_SHARED_STEP Floats NaturalLog(Floats x) { return Logarithm(x); }

// x * sigmoid(z), by an exponential that cannot overflow.
FOOTHILL_SHARED_STEP Floats TimesSigmoid(Floats x, Floats z) {
  // Beyond 32 the sigmoid is 1 already, and a subnormal exponential would be slow.
  const Floats e = NaturalPower(hn::Neg(hn::Abs(AtMost(z, 32))));
  return hn::Mul(x,
                 hn::Div(hn::IfThenElse(hn::Lt(z, Splat(0)), e, Splat(1)), hn::Add(e, Splat(1))));
}

HWY_INLINE Floats SwishOf(Floats x, float beta) { return TimesSigmoid(x, hn::Mul(x, Splat(beta))); }

// (1 + tanh u) / 2 = sigmoid(2u), where u = sqrt(2 / pi) (x + 0.044715 x^3).
HWY_INLINE Floats GeluOf(Floats x) {
  constexpr double kScale = 1.5957691216057308;
  constexpr auto kLinear = static_cast<float>(kScale);
  constexpr auto kCubic = static_cast<float>(kScale * 0.044715);
  return TimesSigmoid(x, hn::Mul(x, Polynomial(hn::Mul(x, x), kLinear, kCubic)));
}

HWY_INLINE Floats QuadraticGeluOf(Floats x) {
  constexpr float kVertex = 1.769F;
  const Floats gap = hn::Sub(AtMost(hn::Mul(hn::Abs(x), Splat(0.7071F)), kVertex), Splat(kVertex));
  const Floats tail = hn::Mul(hn::Mul(gap, gap), Splat(0.1444F));
  return hn::Mul(x, hn::IfThenElse(hn::Lt(x, Splat(0)), tail, hn::Sub(Splat(1), tail)));
}

// Near 0 the quotient cancels, and the series takes over.
HWY_INLINE Floats TanhOf(Floats x) {
  const Floats t = AtMost(hn::Abs(x), 16);
  const Floats e = NaturalPower(hn::Mul(t, Splat(-2)));
  const Floats quotient = hn::Div(hn::Sub(Splat(1), e), hn::Add(Splat(1), e));
  const Floats z = hn::Mul(t, t);
  const Floats series =
      FusedMulAdd(hn::Mul(t, z),
                  Polynomial(z, -1.F / 3, 2.F / 15, -17.F / 315, 62.F / 2835, -1382.F / 155925), t);
  return hn::CopySign(hn::IfThenElse(hn::Lt(t, Splat(0.35F)), series, quotient), x);
}

// Minimax fits: of erf(t) / t - 1 in t^2 below 1, and of ln erfc(t) in t - 1 from there to 4.
HWY_INLINE Floats ErfOf(Floats x) {
  const Floats t = AtMost(hn::Abs(x), 4);
  const Floats excess = Polynomial(hn::Mul(t, t), 1.2837917e-1F, -3.7612626e-1F, 1.12835854e-1F,
                                   -2.685381e-2F, 5.188323e-3F, -8.010145e-4F, 7.8536774e-5F);
  const Floats complement =
      NaturalPower(Polynomial(hn::Sub(t, Splat(1)), -1.8496056F, -2.638966F, -8.431275e-1F,
                              -4.145875e-2F, 9.810846e-3F, -1.7606292e-3F, 1.6670942e-4F));
  return hn::CopySign(
      hn::IfThenElse(hn::Lt(t, Splat(1)), FusedMulAdd(t, excess, t), hn::Sub(Splat(1), complement)),
      x);
}

// Taking the exponent out first makes a normal power of two exact.
HWY_INLINE Floats BinaryLog(Floats x) {
  const auto normal = hn::And(hn::Ge(x, Splat(0x1p-126F)), hn::IsFinite(x));
  const Ints exponent =
      hn::IfThenElseZero(hn::RebindMask(IntTag(), normal),
                         hn::ShiftRight<23>(hn::Sub(BitsOf(x), BitsOf(Splat(0x1.6a09e6p-1F)))));
  const Floats rest = FromBits(hn::Sub(BitsOf(x), hn::ShiftLeft<23>(exponent)));
  return FusedMulAdd(NaturalLog(rest), Splat(0x1.715476p0F), hn::ConvertTo(FloatTag(), exponent));
}

HWY_INLINE Floats PowerBySeries(Floats x, float degree) {
  // Beyond this the result is 0 or infinite, and an infinity would leave a rest of NaN.
  constexpr float kLimit = 200;
  const Floats clamped = hn::Neg(AtMost(hn::Neg(AtMost(x, kLimit)), kLimit));
  const Floats whole = RoundToWhole(clamped, abi::Rounding::kDown);
  const Floats rest = hn::Sub(clamped, whole);
  Floats series = Splat(1);
  for (auto term = static_cast<int>(degree); term > 0; --term) {
    series = FusedMulAdd(series, hn::Mul(rest, Splat(1 / static_cast<float>(term))), Splat(1));
  }
  return hn::Mul(series, NaturalPower(whole));
}

// Up to here, pi / 2 in three floats reduces an angle well enough.
constexpr float kLargestReducedAngle = 0x1p16F;

HWY_NOINLINE Floats MendLargeAngles(Floats x, Floats result, bool cosine) {
  float angles[hn::MaxLanes(FloatTag())];
  float results[hn::MaxLanes(FloatTag())];
  hn::StoreU(x, FloatTag(), angles);
  hn::StoreU(result, FloatTag(), results);
  for (size_t i = 0; i < hn::Lanes(FloatTag()); ++i) {
    const double angle = angles[i];
    if (std::abs(angle) < kLargestReducedAngle) continue;
    results[i] = static_cast<float>(cosine ? std::cos(angle) : std::sin(angle));
  }
  return hn::LoadU(FloatTag(), results);
}

// With |x| = n pi / 2 + r, it is the sine or cosine of r, with a sign that n decides.
FOOTHILL_SHARED_STEP Floats Sinusoid(Floats x, bool cosine) {
  const Floats t = hn::Abs(x);
  const Floats shift = Splat(0x1.8p23F);
  const Floats shifted = FusedMulAdd(t, Splat(0x1.45f306p-1F), shift);
  const Floats n = hn::Sub(shifted, shift);
  Floats r = FusedMulAdd(n, Splat(-0x1.921fb6p0F), t);
  r = FusedMulAdd(n, Splat(0x1.777a5cp-25F), r);
  r = FusedMulAdd(n, Splat(0x1.ee59dap-50F), r);
  const Floats z = hn::Mul(r, r);
  const Floats odd =
      FusedMulAdd(hn::Mul(r, z), Polynomial(z, -1.F / 6, 1.F / 120, -1.F / 5040, 1.F / 362880), r);
  const Floats even =
      Polynomial(z, 1.F, -1.F / 2, 1.F / 24, -1.F / 720, 1.F / 40320, -1.F / 3628800);

  const Ints quadrant = hn::Add(BitsOf(shifted), SplatInt(cosine ? 1 : 0));
  const auto takes_even = hn::RebindMask(FloatTag(), hn::TestBit(quadrant, SplatInt(1)));
  const Floats flips = hn::Xor(FromBits(hn::ShiftLeft<30>(quadrant)), cosine ? t : x);
  const Floats result = hn::Xor(hn::IfThenElse(takes_even, even, odd), hn::And(flips, Splat(-0.F)));
  if (hn::AllTrue(FloatTag(), hn::Lt(t, Splat(kLargestReducedAngle)))) return result;
  return MendLargeAngles(x, result, cosine);
}

// A loop over the expression, in a, b, c and x, which is the operands.
#define FOOTHILL_FUNCTION_LOOP(name, expression)                                 \
  void name##Loop(const FunctionOperands& operands) {                            \
    const FunctionOperands x = operands;                                         \
    for (size_t i = 0; i < x.count; i += hn::Lanes(FloatTag())) {                \
      const Floats a = hn::LoadU(FloatTag(), x.sources[0] + i);                  \
      [[maybe_unused]] const Floats b = hn::LoadU(FloatTag(), x.sources[1] + i); \
      [[maybe_unused]] const Floats c = hn::LoadU(FloatTag(), x.sources[2] + i); \
      hn::StoreU(expression, FloatTag(), x.dst + i);                             \
    }                                                                            \
  }

#define FOOTHILL_VECTOR_FUNCTIONS(X)                         \
  X(Sin, Sinusoid(a, false))                                 \
  X(Cos, Sinusoid(a, true))                                  \
  X(Tanh, TanhOf(a))                                         \
  X(Log, NaturalLog(a))                                      \
  X(Log2, BinaryLog(a))                                      \
  X(Log10, hn::Mul(NaturalLog(a), Splat(0x1.bcb7b2p-2F)))    \
  X(ExpBySeries, PowerBySeries(a, x.parameter))              \
  X(Erf, ErfOf(a))                                           \
  X(Floor, RoundToWhole(a, abi::Rounding::kDown))            \
  X(Ceil, RoundToWhole(a, abi::Rounding::kUp))               \
  X(Trunc, TowardZero(a))                                    \
  X(NearestEven, NearestEven(a))                             \
  X(Fraction, hn::Sub(a, TowardZero(a)))                     \
  X(Sigmoid, TimesSigmoid(Splat(1), a))                      \
  X(Swish, SwishOf(a, x.parameter))                          \
  X(Gelu, GeluOf(a))                                         \
  X(QuadraticGelu, QuadraticGeluOf(a))                       \
  X(GatedRelu, hn::Mul(a, Maximum(b, Splat(0))))             \
  X(GatedSwish, hn::Mul(a, SwishOf(b, x.parameter)))         \
  X(GatedGelu, hn::Mul(a, GeluOf(b)))                        \
  X(ScaleAndAdd, hn::Add(hn::Mul(a, Splat(x.parameter)), b)) \
  X(FusedMultiplyAdd, x.to_be_narrowed ? MulAddOnce<Half>(a, b, c) : FusedMulAdd(a, b, c))

FOOTHILL_VECTOR_FUNCTIONS(FOOTHILL_FUNCTION_LOOP)

FunctionLoop ChooseVectorFunction(abi::Function function) {
#define FOOTHILL_FUNCTION_CASE(name, expression) \
  case abi::Function::k##name:                   \
    return name##Loop;
  switch (function) {
    FOOTHILL_VECTOR_FUNCTIONS(FOOTHILL_FUNCTION_CASE)
    default:
      return nullptr;
  }
}

}  // namespace
}  // namespace foothill::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::numeric {

HWY_EXPORT(ChooseVectorFunction);

FunctionLoop FindVectorFunction(abi::Function function) {
  return HWY_DYNAMIC_DISPATCH(ChooseVectorFunction)(function);
}

}  // namespace foothill::numeric
#endif
