// Arithmetic and comparisons on registers of integers, and the operations that see only bits. They
// use the compiler's vector types, which unlike Highway's have every operator at every width.
#include "runtime/numeric/targets.h"

#include <algorithm>
#include <functional>

#include "runtime/isa/registers/routines.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/isa/registers/integer_routines.cc"
#include "hwy/foreach_target.h"
#include "runtime/isa/registers/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::isa::HWY_NAMESPACE {
namespace {

using abi::LaneOperation;
using abi::Relation;

template <class T>
struct Step {
  using Vector [[gnu::vector_size(kStepBytes)]] = T;
  static constexpr T kWidth = 8 * sizeof(T);

  HWY_INLINE Vector a() const { return Read(src0); }
  HWY_INLINE Vector b() const { return Read(src1); }
  HWY_INLINE Vector dst() const { return Read(previous); }
  HWY_INLINE Vector zero() const { return Vector{}; }
  HWY_INLINE Vector Read(const VectorRegister& from) const {
    Vector lanes;
    std::memcpy(&lanes, from.bytes + at, kStepBytes);
    return lanes;
  }

  // All ones where a shift by b leaves any bit of a.
  HWY_INLINE Vector within() const { return static_cast<Vector>((b() & ~(kWidth - 1)) == 0); }
  HWY_INLINE Vector count() const { return (b() | ~within()) & (kWidth - 1); }

  const VectorRegister& previous;
  const VectorRegister& src0;
  const VectorRegister& src1;
  size_t at;
};

template <class Vector>
HWY_INLINE Ints AsWords(Vector lanes) {
  int32_t words[kStepBytes / 4];
  std::memcpy(words, &lanes, kStepBytes);
  return hn::LoadU(IntTag(), words);
}

template <class Functor, class T>
void Compute(VectorRegister& dst, const VectorRegister& a, const VectorRegister& b,
             const MaskRegister& mask) {
  for (size_t at = 0; at < kVectorRegisterBytes; at += kStepBytes) {
    StoreWords(AsWords(Functor::Apply(Step<T>{dst, a, b, at})), dst, at);
  }
  ClearInactive<sizeof(T)>(dst, mask);
}

template <class Functor, class T>
void Compare(MaskRegister& dst, const VectorRegister& a, const VectorRegister& b,
             const MaskRegister& mask) {
  for (size_t at = 0; at < kVectorRegisterBytes; at += kStepBytes) {
    StoreTruths<sizeof(T)>(AsWords(Functor::Apply(Step<T>{a, a, b, at})), mask, dst, at);
  }
}

template <size_t kLaneBytes>
void Select(VectorRegister& dst, const VectorRegister& a, const VectorRegister& b,
            const MaskRegister& mask) {
  for (size_t at = 0; at < kVectorRegisterBytes; at += kStepBytes) {
    hn::StoreU(hn::IfThenElse(ActiveBytes<kLaneBytes>(mask, at), hn::LoadU(ByteTag(), a.bytes + at),
                              hn::LoadU(ByteTag(), b.bytes + at)),
               ByteTag(), dst.bytes + at);
  }
}

#define FOOTHILL_FUNCTOR(name, expression)            \
  struct name {                                       \
    template <class Operands>                         \
    static HWY_INLINE auto Apply(const Operands& x) { \
      return expression;                              \
    }                                                 \
  }

// These run on unsigned lanes, which wrap.
FOOTHILL_FUNCTOR(Copy, x.a());
FOOTHILL_FUNCTOR(Not, ~x.a());
FOOTHILL_FUNCTOR(And, x.a() & x.b());
FOOTHILL_FUNCTOR(Or, x.a() | x.b());
FOOTHILL_FUNCTOR(Xor, x.a() ^ x.b());
FOOTHILL_FUNCTOR(Neg, -x.a());
FOOTHILL_FUNCTOR(Abs, x.a() >> (x.kWidth - 1) != 0 ? -x.a() : x.a());
FOOTHILL_FUNCTOR(Relu, x.a() >> (x.kWidth - 1) != 0 ? x.zero() : x.a());
FOOTHILL_FUNCTOR(Add, x.a() + x.b());
FOOTHILL_FUNCTOR(Sub, x.a() - x.b());
FOOTHILL_FUNCTOR(Mul, x.a() * x.b());
FOOTHILL_FUNCTOR(AccumulateProduct, x.dst() + x.a() * x.b());
FOOTHILL_FUNCTOR(ShiftLeft, x.a() << x.count() & x.within());
FOOTHILL_FUNCTOR(ShiftRightZeros, x.a() >> x.count() & x.within());
FOOTHILL_FUNCTOR(Equal, x.a() == x.b());
FOOTHILL_FUNCTOR(NotEqual, x.a() != x.b());

FOOTHILL_FUNCTOR(ShiftRightSigns, x.a() >> x.count());
FOOTHILL_FUNCTOR(Min, x.a() < x.b() ? x.a() : x.b());
FOOTHILL_FUNCTOR(Max, x.a() > x.b() ? x.a() : x.b());
FOOTHILL_FUNCTOR(Less, x.a() < x.b());
FOOTHILL_FUNCTOR(Greater, x.a() > x.b());
FOOTHILL_FUNCTOR(LessEqual, x.a() <= x.b());
FOOTHILL_FUNCTOR(GreaterEqual, x.a() >= x.b());

#undef FOOTHILL_FUNCTOR

// For what the CPU has no vector instruction for.
template <class T, T (*kFunction)(T, T)>
HWY_NOINLINE void ComputeScalars(VectorRegister& dst, const VectorRegister& a,
                                 const VectorRegister& b, const MaskRegister& mask) {
  VectorRegister results;
  for (size_t lane = 0; lane < kVectorRegisterBytes / sizeof(T); ++lane) {
    SetLane(&results, lane, kFunction(LaneAt<T>(&a, lane), LaneAt<T>(&b, lane)));
  }
  Compute<Copy, std::make_unsigned_t<T>>(dst, results, results, mask);
}

template <class T>
T Quotient(T a, T b) {
  if (b == 0) return static_cast<T>(-1);
  if (std::is_signed_v<T> && b == static_cast<T>(-1)) return 0 - static_cast<uint64_t>(a);
  return a / b;
}

template <class T>
T HighProduct(T a, T b) {
  return static_cast<uint64_t>(a) * static_cast<uint64_t>(b) >> 32;
}

template <class Exact, class T>
T Clamped(T a, T b) {
  return std::clamp<__int128_t>(Exact()(a, b), kLowest<T>, kHighest<T>);
}

// Wraps, unless the control register asks for saturation, which 64-bit lanes do not have.
template <class Functor, class Exact, class T>
void ComputeInMode(VectorRegister& dst, const VectorRegister& a, const VectorRegister& b,
                   const MaskRegister& mask) {
  if constexpr (sizeof(T) < 8) {
    if ((Control() & abi::kControlSaturateIntegers) != 0) {
      return ComputeScalars<T, Clamped<Exact, T>>(dst, a, b, mask);
    }
  }
  Compute<Functor, std::make_unsigned_t<T>>(dst, a, b, mask);
}

#define FOOTHILL_COMPUTE(name) \
  EntryFor<T>(routines.compute[static_cast<int>(LaneOperation::k##name)])
#define FOOTHILL_COMPARE(name, Lane) \
  EntryFor<T>(routines.compare[static_cast<int>(Relation::k##name)]) = Compare<name, Lane>

template <class T>
void List(abi::RegisterRoutines& routines) {
  using Bits = std::make_unsigned_t<T>;
  FOOTHILL_COMPUTE(Add) = ComputeInMode<Add, std::plus<__int128_t>, T>;
  FOOTHILL_COMPUTE(Sub) = ComputeInMode<Sub, std::minus<__int128_t>, T>;
  FOOTHILL_COMPUTE(Min) = Compute<Min, T>;
  FOOTHILL_COMPUTE(Max) = Compute<Max, T>;
  FOOTHILL_COMPUTE(ShiftLeft) = Compute<ShiftLeft, Bits>;
  FOOTHILL_COMPARE(Equal, Bits);
  FOOTHILL_COMPARE(NotEqual, Bits);
  FOOTHILL_COMPARE(Less, T);
  FOOTHILL_COMPARE(Greater, T);
  FOOTHILL_COMPARE(LessEqual, T);
  FOOTHILL_COMPARE(GreaterEqual, T);
  if constexpr (std::is_signed_v<T>) {
    FOOTHILL_COMPUTE(Neg) = Compute<Neg, Bits>;
    FOOTHILL_COMPUTE(Abs) = Compute<Abs, Bits>;
    FOOTHILL_COMPUTE(ShiftRight) = Compute<ShiftRightSigns, T>;
    if constexpr (sizeof(T) >= 4) FOOTHILL_COMPUTE(Relu) = Compute<Relu, Bits>;
  } else {
    FOOTHILL_COMPUTE(Copy) = Compute<Copy, T>;
    FOOTHILL_COMPUTE(Select) = Select<sizeof(T)>;
    FOOTHILL_COMPUTE(Not) = Compute<Not, T>;
    FOOTHILL_COMPUTE(And) = Compute<And, T>;
    FOOTHILL_COMPUTE(Or) = Compute<Or, T>;
    FOOTHILL_COMPUTE(Xor) = Compute<Xor, T>;
    FOOTHILL_COMPUTE(ShiftRight) = Compute<ShiftRightZeros, T>;
  }
  if constexpr (sizeof(T) > 1) {
    FOOTHILL_COMPUTE(Mul) = ComputeInMode<Mul, std::multiplies<__int128_t>, T>;
    FOOTHILL_COMPUTE(AccumulateProduct) = Compute<AccumulateProduct, Bits>;
    FOOTHILL_COMPUTE(Div) = ComputeScalars<T, Quotient<T>>;
  }
  if constexpr (sizeof(T) == 4) FOOTHILL_COMPUTE(MulHigh) = ComputeScalars<T, HighProduct<T>>;
}

#undef FOOTHILL_COMPARE
#undef FOOTHILL_COMPUTE

template <class... Signed>
void ListBothSigns(abi::RegisterRoutines& routines) {
  ((List<Signed>(routines), List<std::make_unsigned_t<Signed>>(routines)), ...);
}

void ListIntegerRoutines(abi::RegisterRoutines& routines) {
  ListBothSigns<int8_t, int16_t, int32_t, int64_t>(routines);
}

}  // namespace
}  // namespace foothill::isa::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::isa {

HWY_EXPORT(ListIntegerRoutines);

void AddIntegerRoutines(abi::RegisterRoutines& routines) {
  HWY_DYNAMIC_DISPATCH(ListIntegerRoutines)(routines);
}

}  // namespace foothill::isa
#endif
