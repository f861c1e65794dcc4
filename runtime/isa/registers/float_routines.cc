// Arithmetic and comparisons on registers of float, half and bfloat16, all computed as floats.
#include "runtime/numeric/targets.h"

#include <cmath>

#include "runtime/isa/registers/routines.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/isa/registers/float_routines.cc"
#include "hwy/foreach_target.h"
#include "runtime/isa/registers/lanes-inl.h"
#include "runtime/numeric/exp_log-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::isa::HWY_NAMESPACE {
namespace {

using abi::LaneOperation;
using abi::Relation;

// One part of each word of the operands. A functor widens only those that it names.
template <class T>
struct Step {
  HWY_INLINE Floats a() const { return Read(src0); }
  HWY_INLINE Floats b() const { return Read(src1); }
  HWY_INLINE Floats dst() const { return Read(previous); }
  HWY_INLINE Floats Read(const VectorRegister& from) const {
    return Extract<T>(WordsAt(from, at), part);
  }

  static HWY_INLINE Floats Flush(Floats value) { return FlushSubnormals<T>(value); }
  static HWY_INLINE Floats MulAdd(Floats x, Floats y, Floats z) { return MulAddOnce<T>(x, y, z); }

  const VectorRegister& previous;
  const VectorRegister& src0;
  const VectorRegister& src1;
  size_t at;
  int part;
};

template <class Functor, class T>
void Compute(VectorRegister& dst, const VectorRegister& a, const VectorRegister& b,
             const MaskRegister& mask) {
  const bool saturate = std::is_same_v<T, Half> && HalvesSaturate();
  HWY_UNROLL(4)
  for (size_t at = 0; at < kVectorRegisterBytes; at += kStepBytes) {
    Ints words = SplatInt(0);
    for (int part = 0; part < 32 / kBitsOf<T>; ++part) {
      const Floats result = Functor::Apply(Step<T>{dst, a, b, at, part});
      words = hn::Or(words, Insert<T>(saturate ? SaturateFloat(result, kHalfMax) : result, part));
    }
    StoreWords(words, dst, at);
  }
  ClearInactive<sizeof(T)>(dst, mask);
}

template <class Functor, class T>
void Compare(MaskRegister& dst, const VectorRegister& a, const VectorRegister& b,
             const MaskRegister& mask) {
  for (size_t at = 0; at < kVectorRegisterBytes; at += kStepBytes) {
    Ints truths = SplatInt(0);
    for (int part = 0; part < 32 / kBitsOf<T>; ++part) {
      const Floats holds = hn::VecFromMask(FloatTag(), Functor::Apply(Step<T>{a, a, b, at, part}));
      truths = hn::Or(truths, Insert<hwy::UnsignedFromSize<sizeof(T)>>(BitsOf(holds), part));
    }
    StoreTruths<sizeof(T)>(truths, mask, dst, at);
  }
}

// For logarithms to other bases, which are seldom used and exact at the base's powers.
HWY_NOINLINE Floats InDoubles(double (*function)(double), Floats value) {
  float lanes[hn::MaxLanes(FloatTag())];
  hn::StoreU(value, FloatTag(), lanes);
  for (float& lane : lanes) lane = lane < 0 ? NAN : static_cast<float>(function(lane));
  return hn::LoadU(FloatTag(), lanes);
}

HWY_INLINE auto HasSignBit(Floats value) {
  return hn::RebindMask(FloatTag(), hn::Lt(BitsOf(value), SplatInt(0)));
}

#define FOOTHILL_FUNCTOR(name, expression)            \
  struct name {                                       \
    template <class Operands>                         \
    static HWY_INLINE auto Apply(const Operands& x) { \
      return expression;                              \
    }                                                 \
  }

FOOTHILL_FUNCTOR(Abs, hn::Abs(x.a()));
FOOTHILL_FUNCTOR(Neg, hn::Neg(x.a()));
FOOTHILL_FUNCTOR(Relu, hn::IfThenZeroElse(hn::Le(x.a(), Splat(0)), x.a()));
FOOTHILL_FUNCTOR(Exp, Exponential(x.a()));
FOOTHILL_FUNCTOR(Log, Logarithm(x.a()));
FOOTHILL_FUNCTOR(Log2, InDoubles(log2, x.a()));
FOOTHILL_FUNCTOR(Log10, InDoubles(log10, x.a()));
FOOTHILL_FUNCTOR(Sqrt, hn::Sqrt(x.a()));
FOOTHILL_FUNCTOR(FlushedExp, x.Flush(Exponential(x.a())));
FOOTHILL_FUNCTOR(FlushedLog, Logarithm(x.Flush(x.a())));
FOOTHILL_FUNCTOR(FlushedLog2, InDoubles(log2, x.Flush(x.a())));
FOOTHILL_FUNCTOR(FlushedLog10, InDoubles(log10, x.Flush(x.a())));
FOOTHILL_FUNCTOR(FlushedSqrt, hn::Sqrt(x.Flush(x.a())));
FOOTHILL_FUNCTOR(FlushedDiv, x.Flush(hn::Div(x.Flush(x.a()), x.Flush(x.b()))));
FOOTHILL_FUNCTOR(Add, hn::Add(x.a(), x.b()));
FOOTHILL_FUNCTOR(Sub, hn::Sub(x.a(), x.b()));
FOOTHILL_FUNCTOR(Mul, hn::Mul(x.a(), x.b()));
FOOTHILL_FUNCTOR(Div, hn::Div(x.a(), x.b()));
FOOTHILL_FUNCTOR(Min, Minimum(x.a(), x.b()));
FOOTHILL_FUNCTOR(Max, Maximum(x.a(), x.b()));
FOOTHILL_FUNCTOR(LeakyRelu, hn::IfThenElse(HasSignBit(x.a()), hn::Mul(x.a(), x.b()), x.a()));
FOOTHILL_FUNCTOR(AccumulateProduct, x.MulAdd(x.a(), x.b(), x.dst()));
FOOTHILL_FUNCTOR(ScaleAndAdd, x.MulAdd(x.dst(), x.a(), x.b()));

FOOTHILL_FUNCTOR(Less, hn::Lt(x.a(), x.b()));
FOOTHILL_FUNCTOR(Greater, hn::Gt(x.a(), x.b()));
FOOTHILL_FUNCTOR(Equal, hn::Eq(x.a(), x.b()));
FOOTHILL_FUNCTOR(LessEqual, hn::Le(x.a(), x.b()));
FOOTHILL_FUNCTOR(GreaterEqual, hn::Ge(x.a(), x.b()));
FOOTHILL_FUNCTOR(NotEqual, hn::Not(hn::Eq(x.a(), x.b())));

#undef FOOTHILL_FUNCTOR

#define FOOTHILL_COMPUTE(name) \
  EntryFor<T>(routines.compute[static_cast<int>(LaneOperation::k##name)]) = Compute<name, T>
#define FOOTHILL_COMPARE(name) \
  EntryFor<T>(routines.compare[static_cast<int>(Relation::k##name)]) = Compare<name, T>

template <class T>
void List(abi::RegisterRoutines& routines) {
  FOOTHILL_COMPUTE(Add);
  FOOTHILL_COMPUTE(Sub);
  FOOTHILL_COMPUTE(Mul);
  FOOTHILL_COMPUTE(Min);
  FOOTHILL_COMPUTE(Max);
  FOOTHILL_COMPUTE(AccumulateProduct);
  FOOTHILL_COMPUTE(ScaleAndAdd);
  FOOTHILL_COMPARE(Less);
  FOOTHILL_COMPARE(Greater);
  FOOTHILL_COMPARE(Equal);
  FOOTHILL_COMPARE(LessEqual);
  FOOTHILL_COMPARE(GreaterEqual);
  FOOTHILL_COMPARE(NotEqual);
  if constexpr (!std::is_same_v<T, BFloat16>) {
    FOOTHILL_COMPUTE(Abs);
    FOOTHILL_COMPUTE(Neg);
    FOOTHILL_COMPUTE(Relu);
    FOOTHILL_COMPUTE(Exp);
    FOOTHILL_COMPUTE(Log);
    FOOTHILL_COMPUTE(Log2);
    FOOTHILL_COMPUTE(Log10);
    FOOTHILL_COMPUTE(Sqrt);
    FOOTHILL_COMPUTE(FlushedExp);
    FOOTHILL_COMPUTE(FlushedLog);
    FOOTHILL_COMPUTE(FlushedLog2);
    FOOTHILL_COMPUTE(FlushedLog10);
    FOOTHILL_COMPUTE(FlushedSqrt);
    FOOTHILL_COMPUTE(FlushedDiv);
    FOOTHILL_COMPUTE(Div);
    FOOTHILL_COMPUTE(LeakyRelu);
  }
}

#undef FOOTHILL_COMPARE
#undef FOOTHILL_COMPUTE

void ListFloatRoutines(abi::RegisterRoutines& routines) {
  List<float>(routines);
  List<Half>(routines);
  List<BFloat16>(routines);
}

}  // namespace
}  // namespace foothill::isa::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::isa {

HWY_EXPORT(ListFloatRoutines);

void AddFloatRoutines(abi::RegisterRoutines& routines) {
  HWY_DYNAMIC_DISPATCH(ListFloatRoutines)(routines);
}

}  // namespace foothill::isa
#endif
