// Elementwise arithmetic: a functor for each operation that every chip has.
#include "runtime/numeric/targets.h"

#include <algorithm>
#include <cstring>
#include <functional>

#include "runtime/numeric/loop.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/numeric/arithmetic.cc"
#include "hwy/foreach_target.h"
#include "runtime/numeric/map-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::numeric::HWY_NAMESPACE {
namespace {

using abi::Operation;
using abi::Type;

// Bitwise operations need no widening, and see only bytes.
template <class ByteTag>
struct ByteStep {
  HWY_INLINE auto a() const { return hn::LoadU(ByteTag(), reinterpret_cast<const uint8_t*>(src0)); }
  HWY_INLINE auto b() const { return hn::LoadU(ByteTag(), reinterpret_cast<const uint8_t*>(src1)); }

  const std::byte* src0;
  const std::byte* src1;
};

template <class Functor, size_t kElementBytes>
void MapBytes(const LoopOperands& operands, const LoopOptions& options) {
  using ByteTag = hn::CappedTag<uint8_t, kLoopLanes * kElementBytes>;
  constexpr size_t kBytes = hn::MaxLanes(ByteTag());
  ByteStep<ByteTag> step{operands.sources[0], operands.sources[1]};
  const size_t stride0 = options.fixed[0] ? 0 : kBytes;
  const size_t stride1 = options.fixed[1] ? 0 : kBytes;
  auto* to = reinterpret_cast<uint8_t*>(operands.dst);
  for (uint8_t* const end = to + operands.count * kElementBytes; to != end; to += kBytes) {
    hn::StoreU(Functor::Apply(step), ByteTag(), to);
    step.src0 += stride0;
    step.src1 += stride1;
  }
}

// No wider lane holds the exact result for int32, and kernels seldom ask it to saturate.
template <class Exact>
void MapSaturating(const LoopOperands& operands, const LoopOptions& options) {
  for (size_t i = 0; i < operands.count; ++i) {
    int32_t values[2];
    for (int source : {0, 1}) {
      const size_t at = options.fixed[source] ? 0 : i;
      std::memcpy(&values[source], operands.sources[source] + 4 * at, 4);
    }
    const auto result = static_cast<int32_t>(
        std::clamp(Exact()(values[0], values[1]), kLowest<int32_t>, kHighest<int32_t>));
    std::memcpy(operands.dst + 4 * i, &result, 4);
  }
}

HWY_INLINE auto HasSignBit(Floats value) {
  return hn::RebindMask(FloatTag(), hn::Lt(BitsOf(value), SplatInt(0)));
}

// Highway leaves a shift by the whole width undefined, so these take two steps.
template <class V>
HWY_INLINE V ShiftLeftBy(V value, V count) {
  const V half = hn::ShiftRight<1>(count);
  return value << half << hn::Sub(count, half);
}

template <class V>
HWY_INLINE V ShiftRightBy(V value, V count) {
  const V half = hn::ShiftRight<1>(count);
  return value >> half >> hn::Sub(count, half);
}

HWY_INLINE Ints ShiftRightRounding(Ints value, Ints count) {
  const Ints before_last = hn::Max(hn::Sub(count, SplatInt(1)), SplatInt(0));
  const Ints last_bit = hn::And(value >> before_last, hn::Min(count, SplatInt(1)));
  return hn::Add(ShiftRightBy(value, count), last_bit);
}

FOOTHILL_FUNCTOR(Copy, x.a());
FOOTHILL_FUNCTOR(Not, hn::Not(x.a()));
FOOTHILL_FUNCTOR(Abs, hn::Abs(x.a()));
FOOTHILL_FUNCTOR(Neg, hn::Neg(x.a()));
FOOTHILL_FUNCTOR(Relu, Rectify(x.a()));
FOOTHILL_FUNCTOR(Exp, Exponential(x.a()));
FOOTHILL_FUNCTOR(Log, Logarithm(x.a()));
FOOTHILL_FUNCTOR(Sqrt, hn::Sqrt(x.a()));
FOOTHILL_FUNCTOR(Rsqrt, hn::Div(Splat(1), hn::Sqrt(x.a())));
FOOTHILL_FUNCTOR(Reciprocal, hn::Div(Splat(1), x.a()));
FOOTHILL_FUNCTOR(And, hn::And(x.a(), x.b()));
FOOTHILL_FUNCTOR(Or, hn::Or(x.a(), x.b()));
FOOTHILL_FUNCTOR(Xor, hn::Xor(x.a(), x.b()));
FOOTHILL_FUNCTOR(Add, hn::Add(x.a(), x.b()));
FOOTHILL_FUNCTOR(Sub, hn::Sub(x.a(), x.b()));
FOOTHILL_FUNCTOR(Mul, hn::Mul(x.a(), x.b()));
FOOTHILL_FUNCTOR(Div, hn::Div(x.a(), x.b()));
FOOTHILL_FUNCTOR(Min, Minimum(x.a(), x.b()));
FOOTHILL_FUNCTOR(Max, Maximum(x.a(), x.b()));
FOOTHILL_FUNCTOR(ShiftLeft, ShiftLeftBy(x.a(), x.b()));
FOOTHILL_FUNCTOR(ShiftRight, ShiftRightBy(x.a(), x.b()));
FOOTHILL_FUNCTOR(ShiftRightRounded, ShiftRightRounding(x.a(), x.b()));
FOOTHILL_FUNCTOR(LeakyRelu, hn::IfThenElse(HasSignBit(x.a()), hn::Mul(x.a(), x.b()), x.a()));
FOOTHILL_FUNCTOR(AddRelu, Rectify(x.Keep(hn::Add(x.a(), x.b()))));
FOOTHILL_FUNCTOR(SubRelu, Rectify(x.Keep(hn::Sub(x.a(), x.b()))));
FOOTHILL_FUNCTOR(AddDequantizeRelu,
                 Rectify(hn::Mul(hn::ConvertTo(FloatTag(), Add::Apply(x)), Splat(x.scale))));
FOOTHILL_FUNCTOR(AccumulateProduct, hn::Add(x.Keep(hn::Mul(x.a(), x.b())), x.dst()));
FOOTHILL_FUNCTOR(ScaleAndAdd, hn::Add(x.Keep(hn::Mul(x.dst(), x.a())), x.b()));
FOOTHILL_FUNCTOR(ScaleAndAddRelu, Rectify(ScaleAndAdd::Apply(x)));

template <class Functor>
HWY_INLINE Loop Bitwise(const Choice& choice) {
  const uint32_t bits = choice.dst == choice.src ? abi::BitsOf(choice.dst) : 0;
  if (bits == 8) return MapBytes<Functor, 1>;
  if (bits == 16) return MapBytes<Functor, 2>;
  if (bits == 32) return MapBytes<Functor, 4>;
  return bits == 64 ? MapBytes<Functor, 8> : nullptr;
}

Loop ChooseArithmetic(Operation operation, Type dst, Type src, bool saturate) {
  if (saturate && dst == Type::kI32 && src == dst) {
    if (operation == Operation::kAdd) return MapSaturating<std::plus<int64_t>>;
    if (operation == Operation::kSub) return MapSaturating<std::minus<int64_t>>;
    if (operation == Operation::kMul) return MapSaturating<std::multiplies<int64_t>>;
  }
  const Choice choice{dst, src};
  using F32 = float;
  using F16 = Half;
  using I32 = int32_t;
  using I16 = int16_t;
  using I8 = int8_t;
  switch (operation) {
    // clang-format off
    case Operation::kCopy:       return Bitwise<Copy>(choice);
    case Operation::kNot:        return Bitwise<Not>(choice);
    case Operation::kAnd:        return Bitwise<And>(choice);
    case Operation::kOr:         return Bitwise<Or>(choice);
    case Operation::kXor:        return Bitwise<Xor>(choice);
    case Operation::kAbs:        return choice.Among<Abs, F32, F16>();
    case Operation::kNeg:        return choice.Among<Neg, F32, F16, I32, I16>();
    case Operation::kRelu:       return choice.Among<Relu, F32, F16, I32>();
    case Operation::kExp:        return choice.Among<Exp, F32, F16>();
    case Operation::kLog:        return choice.Among<Log, F32, F16>();
    case Operation::kSqrt:       return choice.Among<Sqrt, F32, F16>();
    case Operation::kRsqrt:      return choice.Among<Rsqrt, F32, F16>();
    case Operation::kReciprocal: return choice.Among<Reciprocal, F32, F16>();
    case Operation::kAdd:        return choice.Among<Add, F32, F16, I32, I16>();
    case Operation::kSub:        return choice.Among<Sub, F32, F16, I32, I16>();
    case Operation::kMul:
      return choice.Among<Mul, F32, F16, I32, I16, Mixed<I8, F16>, Mixed<uint8_t, F16>>();
    case Operation::kDiv:        return choice.Among<Div, F32, F16>();
    case Operation::kMin:        return choice.Among<Min, F32, F16, I32, I16>();
    case Operation::kMax:        return choice.Among<Max, F32, F16, I32, I16>();
    case Operation::kShiftLeft:  return choice.Among<ShiftLeft, I32, I16, uint32_t, uint16_t>();
    case Operation::kShiftRight: return choice.Among<ShiftRight, I32, I16, uint32_t, uint16_t>();
    case Operation::kShiftRightRounded:
      if (Loop loop = choice.Among<ShiftRightRounded, I32, I16>()) return loop;
      return choice.Among<ShiftRight, uint32_t, uint16_t>();
    case Operation::kLeakyRelu:  return choice.Among<LeakyRelu, F32, F16>();
    case Operation::kAddRelu:
      return choice.Among<AddRelu, F32, F16, I16, Mixed<F16, F32>, Mixed<I8, F16>, Mixed<I8, I16>>();
    case Operation::kSubRelu:
      return choice.Among<SubRelu, F32, F16, I16, Mixed<F16, F32>, Mixed<I8, F16>, Mixed<I8, I16>>();
    case Operation::kAddDequantizeRelu: return choice.Among<AddDequantizeRelu, Mixed<F16, I32>>();
    case Operation::kAccumulateProduct:
      return choice.Among<AccumulateProduct, F32, F16, Mixed<F32, F16>>();
    case Operation::kScaleAndAdd:       return choice.Among<ScaleAndAdd, F32, F16>();
    case Operation::kScaleAndAddRelu:   return choice.Among<ScaleAndAddRelu, F32, F16>();
    default:                            break;
      // clang-format on
  }
  return nullptr;
}

}  // namespace
}  // namespace foothill::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::numeric {

HWY_EXPORT(ChooseArithmetic);

Loop FindArithmetic(abi::Operation operation, abi::Type dst, abi::Type src, bool saturate) {
  return HWY_DYNAMIC_DISPATCH(ChooseArithmetic)(operation, dst, src, saturate);
}

}  // namespace foothill::numeric
#endif
