// The arithmetic on floats that dav-3510 adds, or does in another way.
#include "runtime/numeric/targets.h"

#include "runtime/numeric/loop.h"
#include "runtime/numeric/scalar_arithmetic.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/numeric/extended_arithmetic.cc"
#include "hwy/foreach_target.h"
#include "runtime/numeric/map-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::numeric::HWY_NAMESPACE {
namespace {

using abi::Operation;

template <class Operands>
HWY_INLINE Floats Flush(const Operands& /*x*/, Floats value) {
  return FlushSubnormals<typename Operands::Result>(value);
}

template <class Operands>
HWY_INLINE Floats Fuse(const Operands& /*x*/, Floats a, Floats b, Floats c) {
  return MulAddOnce<typename Operands::Result>(a, b, c);
}

FOOTHILL_FUNCTOR(Add, hn::Add(x.a(), x.b()));
FOOTHILL_FUNCTOR(Sub, hn::Sub(x.a(), x.b()));
FOOTHILL_FUNCTOR(Mul, hn::Mul(x.a(), x.b()));
FOOTHILL_FUNCTOR(Min, Minimum(x.a(), x.b()));
FOOTHILL_FUNCTOR(Max, Maximum(x.a(), x.b()));
FOOTHILL_FUNCTOR(MulToHalf, RoundToPrecision<Half>(Mul::Apply(x), abi::Rounding::kNearestAway));
FOOTHILL_FUNCTOR(AbsSub, hn::Abs(Sub::Apply(x)));
FOOTHILL_FUNCTOR(ExpSub, Flush(x, Exponential(Sub::Apply(x))));
FOOTHILL_FUNCTOR(Whole, RoundToWhole(x.a(), x.rounding));
FOOTHILL_FUNCTOR(AccumulateProduct, Fuse(x, x.a(), x.b(), x.dst()));
FOOTHILL_FUNCTOR(ScaleAndAdd, Fuse(x, x.dst(), x.a(), x.b()));
FOOTHILL_FUNCTOR(ScaleAndAddRelu, Rectify(ScaleAndAdd::Apply(x)));

FOOTHILL_FUNCTOR(FlushedExp, Flush(x, Exponential(x.a())));
FOOTHILL_FUNCTOR(FlushedLog, Logarithm(Flush(x, x.a())));
FOOTHILL_FUNCTOR(FlushedSqrt, hn::Sqrt(Flush(x, x.a())));
FOOTHILL_FUNCTOR(FlushedRsqrt, hn::Div(Splat(1), FlushedSqrt::Apply(x)));
FOOTHILL_FUNCTOR(FlushedReciprocal, Flush(x, hn::Div(Splat(1), Flush(x, x.a()))));
FOOTHILL_FUNCTOR(FlushedDiv, Flush(x, hn::Div(Flush(x, x.a()), Flush(x, x.b()))));

Loop ChooseExtended(Operation operation, abi::Type dst, abi::Type src, bool keep_subnormals) {
  const Choice choice{dst, src};
  using F32 = float;
  using F16 = Half;
  using BF16 = BFloat16;
  switch (operation) {
    // clang-format off
    case Operation::kAdd:               return choice.Among<Add, BF16>();
    case Operation::kSub:               return choice.Among<Sub, BF16>();
    case Operation::kMin:               return choice.Among<Min, BF16>();
    case Operation::kMax:               return choice.Among<Max, BF16>();
    case Operation::kAbsSub:            return choice.Among<AbsSub, F32, F16>();
    case Operation::kExpSub:            return choice.Among<ExpSub, F32, F16, Mixed<F32, F16>>();
    case Operation::kRoundToWhole:      return choice.Among<Whole, F32, F16, BF16>();
    case Operation::kAccumulateProduct: return choice.Among<AccumulateProduct, F32, F16, BF16>();
    case Operation::kScaleAndAdd:       return choice.Among<ScaleAndAdd, F32, F16, BF16>();
    case Operation::kScaleAndAddRelu:   return choice.Among<ScaleAndAddRelu, F32, F16>();
    // clang-format on
    case Operation::kMul:
      if (Loop loop = choice.Among<Mul, BF16>()) return loop;
      return choice.Among<MulToHalf, Mixed<F16, F32>>();
    default:
      if (keep_subnormals) return nullptr;
  }
  switch (operation) {
    // clang-format off
    case Operation::kExp:        return choice.Among<FlushedExp, F32, F16>();
    case Operation::kLog:        return choice.Among<FlushedLog, F32, F16>();
    case Operation::kSqrt:       return choice.Among<FlushedSqrt, F32, F16>();
    case Operation::kRsqrt:      return choice.Among<FlushedRsqrt, F32, F16>();
    case Operation::kReciprocal: return choice.Among<FlushedReciprocal, F32, F16>();
    case Operation::kDiv:        return choice.Among<FlushedDiv, F32, F16>();
    default:                     return nullptr;
      // clang-format on
  }
}

}  // namespace
}  // namespace foothill::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::numeric {

HWY_EXPORT(ChooseExtended);

Loop FindExtendedArithmetic(abi::Operation operation, abi::Type dst, abi::Type src,
                            const LoopOptions& options, bool keep_subnormals) {
  if (Loop loop = HWY_DYNAMIC_DISPATCH(ChooseExtended)(operation, dst, src, keep_subnormals))
    return loop;
  const bool shifts_by_lane = !options.fixed[1] && (operation == abi::Operation::kShiftLeft ||
                                                    operation == abi::Operation::kShiftRight);
  const Loop common =
      shifts_by_lane ? nullptr : FindArithmetic(operation, dst, src, options.saturate);
  return common != nullptr ? common : FindScalarArithmetic(operation, dst, src);
}

}  // namespace foothill::numeric
#endif
