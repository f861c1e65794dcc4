// The calls that work lane by lane, against long doubles and 128-bit integers.
#include <cmath>
#include <complex>

#include "tests/acl_compat/ascendc_registers/rig.h"

namespace foothill::testing {
namespace {

using namespace AscendC::Reg;
using abi::Rounding;
using abi::Type;
using AscendC::CMPMODE;
using ascendc::reg::kIntegers;
using Whole = __int128_t;
namespace takes = ascendc::reg::takes;

constexpr int kRounds = 4;

template <class Number>
struct Lane {
  Number a;
  Number b;
  Number d;
  int width;
};

enum Trait { kScalar = 1, kFlushes = 2, kWithinAnUlp = 4, kMerges = 8, kSaturable = 16 };

struct Case {
  const char* text;
  Form form;
  Call call;
  Real (*of_reals)(Lane<Real>);
  Whole (*of_wholes)(Lane<Whole>);
  int traits;
};

// Calls `visit` for each kind of register whose element type is in the set.
template <ascendc::TypeSet kTypes, class Visit>
void ForEachRegister(Visit visit) {
  const auto each = [&]<class... R>(R*...) {
    (
        [&] {
          if constexpr ((kTypes & ascendc::SetOf(kForm<R>.type)) != 0)
            visit(static_cast<R*>(nullptr));
        }(),
        ...);
  };
  [&]<class... T>(T...) {
    each(static_cast<RegTensor<T>*>(nullptr)..., static_cast<Pair<int64_t>*>(nullptr),
         static_cast<Pair<uint64_t>*>(nullptr));
  }(int8_t{}, uint8_t{}, int16_t{}, uint16_t{}, int32_t{}, uint32_t{}, int64_t{}, uint64_t{},
    half{}, bfloat16_t{}, float{});
}

Real Larger(Real a, Real b) {
  if (std::isnan(a) || std::isnan(b)) return NAN;
  return a > b || (a == b && !std::signbit(a)) ? a : b;
}

// Rounds to odd, so that the one rounding that follows is right.
Real Fused(Real a, Real b, Real c) {
  const Real sum = a * b + c;
  const Real share = sum - a * b;
  const Real lost = (a * b - (sum - share)) + (c - share);
  return std::isfinite(sum) && lost != 0 ? std::nextafter(sum, lost * INFINITY) : sum;
}

Whole ShiftedBy(Lane<Whole> x, bool left) {
  if (x.b < 0 || x.b >= x.width) return !left && x.a < 0 ? -1 : 0;
  return left ? x.a * (Whole{1} << x.b) : x.a >> x.b;
}

Whole Product(Whole a, Whole b) { return static_cast<Whole>(static_cast<__uint128_t>(a) * b); }

constexpr DivSpecificMode kExactDiv{MaskMergeMode::ZEROING, true,
                                    AscendC::DivAlgo::PRECISION_0ULP_FTZ_FALSE};
constexpr ExpSpecificMode kExactExp{MaskMergeMode::ZEROING,
                                    AscendC::ExpAlgo::PRECISION_1ULP_FTZ_FALSE};
constexpr LnSpecificMode kExactLn{MaskMergeMode::ZEROING,
                                  AscendC::LnAlgo::PRECISION_1ULP_FTZ_FALSE};
constexpr Log2SpecificMode kExactLog2{MaskMergeMode::ZEROING,
                                      AscendC::Log2Algo::PRECISION_1ULP_FTZ_FALSE};
constexpr Log10SpecificMode kExactLog10{MaskMergeMode::ZEROING,
                                        AscendC::Log10Algo::PRECISION_1ULP_FTZ_FALSE};
constexpr SqrtSpecificMode kExactSqrt{MaskMergeMode::ZEROING, false,
                                      AscendC::SqrtAlgo::PRECISION_1ULP_FTZ_FALSE};
constexpr MaskMergeMode kMerging = MaskMergeMode::MERGING;

#define FOOTHILL_CASE(types, traits, call, reals, wholes)                                      \
  ForEachRegister<(types)>([&]<class R>(R*) {                                                  \
    using T [[maybe_unused]] = typename R::ActualT;                                            \
    cases.push_back({#call, kForm<R>, FOOTHILL_CALL_ON(R, call),                               \
                     []([[maybe_unused]] Lane<Real> x) -> Real { return reals; },              \
                     []([[maybe_unused]] Lane<Whole> x) -> Whole { return wholes; }, traits}); \
  })

std::vector<Case> ArithmeticCases() {
  constexpr auto kFloats = ascendc::kF16 | ascendc::kF32;
  constexpr auto kSome = ascendc::kF16 | ascendc::kI32 | ascendc::kU64;
  std::vector<Case> cases;
  // clang-format off
  FOOTHILL_CASE(takes::Add, kSaturable, Add(d, a, b, m), x.a + x.b, x.a + x.b);
  FOOTHILL_CASE(takes::Sub, kSaturable, Sub(d, a, b, m), x.a - x.b, x.a - x.b);
  FOOTHILL_CASE(takes::Mul, kSaturable, Mul(d, a, b, m), x.a * x.b, Product(x.a, x.b));
  FOOTHILL_CASE(takes::Div, kFlushes, Div(d, a, b, m), x.a / x.b, x.b == 0 ? -1 : x.a / x.b);
  FOOTHILL_CASE(takes::Max, 0, Max(d, a, b, m), Larger(x.a, x.b), std::max(x.a, x.b));
  FOOTHILL_CASE(takes::Min, 0, Min(d, a, b, m), -Larger(-x.a, -x.b), std::min(x.a, x.b));
  FOOTHILL_CASE(takes::Abs, 0, Abs(d, a, m), std::abs(x.a), std::max(x.a, -x.a));
  FOOTHILL_CASE(takes::Neg, 0, Neg(d, a, m), -x.a, -x.a);
  FOOTHILL_CASE(takes::Relu, 0, Relu(d, a, m), Larger(x.a, 0), std::max<Whole>(x.a, 0));
  FOOTHILL_CASE(takes::Prelu, 0, Prelu(d, a, b, m), std::signbit(x.a) ? x.a * x.b : x.a, 0);
  FOOTHILL_CASE(takes::Exp, kFlushes | kWithinAnUlp, Exp(d, a, m), std::exp(x.a), 0);
  FOOTHILL_CASE(takes::Ln, kFlushes | kWithinAnUlp, Ln(d, a, m), std::log(x.a), 0);
  FOOTHILL_CASE(takes::Log, kFlushes | kWithinAnUlp, Log(d, a, m), std::log(x.a), 0);
  FOOTHILL_CASE(takes::Log2, kFlushes | kWithinAnUlp, Log2(d, a, m), std::log2(x.a), 0);
  FOOTHILL_CASE(takes::Log10, kFlushes | kWithinAnUlp, Log10(d, a, m), std::log10(x.a), 0);
  FOOTHILL_CASE(takes::Sqrt, kFlushes, Sqrt(d, a, m), std::sqrt(x.a), 0);
  FOOTHILL_CASE(kFloats, 0, (Div<T, &kExactDiv>(d, a, b, m)), x.a / x.b, 0);
  FOOTHILL_CASE(kFloats, kWithinAnUlp, (Exp<T, &kExactExp>(d, a, m)), std::exp(x.a), 0);
  FOOTHILL_CASE(kFloats, kWithinAnUlp, (Ln<T, &kExactLn>(d, a, m)), std::log(x.a), 0);
  FOOTHILL_CASE(kFloats, kWithinAnUlp, (Log2<T, &kExactLog2>(d, a, m)), std::log2(x.a), 0);
  FOOTHILL_CASE(kFloats, kWithinAnUlp, (Log10<T, &kExactLog10>(d, a, m)), std::log10(x.a), 0);
  FOOTHILL_CASE(kFloats, 0, (Sqrt<T, &kExactSqrt>(d, a, m)), std::sqrt(x.a), 0);
  FOOTHILL_CASE(takes::MulAddDst, 0, MulAddDst(d, a, b, m), Fused(x.a, x.b, x.d), Product(x.a, x.b) + x.d);
  FOOTHILL_CASE(takes::MulDstAdd, 0, MulDstAdd(d, a, b, m), Fused(x.d, x.a, x.b), 0);
  FOOTHILL_CASE(takes::Axpy, kScalar, Axpy(d, a, s, m), Fused(x.a, x.b, x.d), Product(x.a, x.b) + x.d);
  FOOTHILL_CASE(takes::AbsSub, 0, AbsSub(d, a, b, m), std::abs(x.a - x.b), std::abs(Real(int64_t(x.a - x.b))));
  FOOTHILL_CASE(takes::Adds, kScalar | kSaturable, Adds(d, a, s, m), x.a + x.b, x.a + x.b);
  FOOTHILL_CASE(kSome, kScalar | kSaturable, Muls(d, a, s, m), x.a * x.b, Product(x.a, x.b));
  FOOTHILL_CASE(kSome, kScalar, Maxs(d, a, s, m), Larger(x.a, x.b), std::max(x.a, x.b));
  FOOTHILL_CASE(kSome, kScalar, Mins(d, a, s, m), -Larger(-x.a, -x.b), std::min(x.a, x.b));
  FOOTHILL_CASE(takes::LeakyRelu, kScalar, LeakyRelu(d, a, s, m), std::signbit(x.a) ? x.a * x.b : x.a, 0);
  FOOTHILL_CASE(kSome, kMerges | kSaturable, (Add<T, kMerging>(d, a, b, m)), x.a + x.b, x.a + x.b);
  FOOTHILL_CASE(kSome, kMerges, (Max<T, kMerging>(d, d, b, m)), Larger(x.d, x.b), std::max(x.d, x.b));
  FOOTHILL_CASE(kIntegers, 0, And(d, a, b, m), 0, x.a & x.b);
  FOOTHILL_CASE(kIntegers, 0, Or(d, a, b, m), 0, x.a | x.b);
  FOOTHILL_CASE(kIntegers, 0, Xor(d, a, b, m), 0, x.a ^ x.b);
  FOOTHILL_CASE(kIntegers, 0, Not(d, a, m), 0, ~x.a);
  FOOTHILL_CASE(kIntegers, 0, ShiftLeft(d, a, b, m), 0, ShiftedBy(x, true));
  FOOTHILL_CASE(kIntegers, 0, ShiftRight(d, a, b, m), 0, ShiftedBy(x, false));
  FOOTHILL_CASE(kIntegers, 0, ShiftLefts(d, a, int16_t{5}, m), 0, x.a * 32);
  FOOTHILL_CASE(kIntegers, 0, ShiftRights(d, a, int16_t{256}, m), 0, x.a >> 127);
  FOOTHILL_CASE(takes::Mull, 0, Mull(d, d1, a, b, m), 0, x.a * x.b);
  FOOTHILL_CASE(takes::Mull, 0, Mull(d1, d, a, b, m), 0, x.a * x.b >> 32);
  // clang-format on
  return cases;
}

uint64_t Expected(const Case& test, uint64_t a, uint64_t b, uint64_t d, bool saturating) {
  const Type type = test.form.type;
  const int width = static_cast<int>(abi::BitsOf(type));
  if (!IsFloat(type)) {
    const auto whole = [&](uint64_t bits) { return static_cast<Whole>(Decode(type, bits)); };
    const Whole exact = test.of_wholes({whole(a), whole(b), whole(d), width});
    if (saturating && width < 64 && (test.traits & kSaturable) != 0) {
      return Encode(type, static_cast<Real>(exact), Rounding::kNearestEven, true);
    }
    return static_cast<uint64_t>(exact) & UINT64_MAX >> (64 - width);
  }
  const auto flush = [&](uint64_t bits) {
    const Real least = type == Type::kF16 ? 0x1p-14L : 0x1p-126L;
    const bool lost = (test.traits & kFlushes) != 0 && std::abs(Decode(type, bits)) < least;
    return lost ? bits & uint64_t{1} << (width - 1) : bits;
  };
  const Real exact =
      test.of_reals({Decode(type, flush(a)), Decode(type, flush(b)), Decode(type, d), width});
  return flush(Encode(type, exact, Rounding::kNearestEven, saturating && type == Type::kF16));
}

TEST(RegisterArithmetic, AgreesWithTheReferenceInBothSaturationModes) {
  const std::vector<Case> cases = ArithmeticCases();
  OnEachTarget([&](Dice& dice) {
    for (int round = 0; round < kRounds; ++round) {
      const bool saturating = round == kRounds - 1;
      AscendC::SetCtrlSpr<48, 48>(!saturating);
      AscendC::SetCtrlSpr<53, 53>(saturating);
      for (const Case& test : cases) {
        const Form form = test.form;
        Operands x = dice.Fill(form);
        const Elements a = form.Read(x.a);
        const Elements b =
            (test.traits & kScalar) != 0 ? Elements(a.size(), x.scalar) : form.Read(x.b);
        Elements expected = form.Read(x.dst);
        for (size_t i = 0; i < a.size(); ++i) {
          const uint64_t idle = (test.traits & kMerges) != 0 ? expected[i] : 0;
          expected[i] = Bit(x.mask, i * form.mask_step())
                            ? Expected(test, a[i], b[i], expected[i], saturating)
                            : idle;
        }
        test.call(x);
        EXPECT_TRUE(Agree(form.type, form.Read(x.dst), expected, (test.traits & kWithinAnUlp) != 0))
            << test.text << " on " << form.registers << " register(s), round " << round;
      }
    }
  });
}

TEST(RegisterArithmetic, FusedHalvesRoundOnce) {
  OnEachTarget([](Dice&) {
    // The product lies on a tie, and the addend is too small for a float to keep.
    RegTensor<half> sum;
    RegTensor<half> a;
    RegTensor<half> b;
    Duplicate(a, 3);
    Duplicate(b, 683);
    Duplicate(sum, 0x1p-24F);
    MulAddDst(sum, a, b, CreateMask<half>());
    EXPECT_EQ(Decode(Type::kF16, LoadElement(sum.reg[0].bytes, 16, 5)), 2050);
  });
}

TEST(RegisterArithmetic, ComparisonsSetTheBitOfEachLane) {
  struct Comparison {
    Form form;
    Call call;
    bool (*holds)(Real, Real);
    bool scalar;
  };
  std::vector<Comparison> cases;
#define FOOTHILL_COMPARISON(name, mode, second, relation)                                          \
  cases.push_back({kForm<R>, FOOTHILL_CALL_ON(R, name<DefaultType, mode>(x.result, a, second, m)), \
                   [](Real a, Real b) { return a relation b; }, #second[0] == 's'})
  ForEachRegister<takes::Compare>([&]<class R>(R*) {
    FOOTHILL_COMPARISON(Compare, CMPMODE::LT, b, <);
    FOOTHILL_COMPARISON(Compare, CMPMODE::GT, b, >);
    FOOTHILL_COMPARISON(Compare, CMPMODE::EQ, b, ==);
    FOOTHILL_COMPARISON(Compare, CMPMODE::LE, b, <=);
    FOOTHILL_COMPARISON(Compare, CMPMODE::NE, b, !=);
    FOOTHILL_COMPARISON(Compares, CMPMODE::GE, s, >=);
  });
  OnEachTarget([&](Dice& dice) {
    for (const Comparison& test : cases) {
      Operands x = dice.Fill(test.form);
      const Elements a = test.form.Read(x.a);
      Elements b = test.scalar ? Elements(a.size(), x.scalar) : test.form.Read(x.b);
      for (size_t i = 0; !test.scalar && i < a.size(); i += 3) b[i] = a[i];
      test.form.Write(x.b, b);
      test.call(x);
      const size_t step = test.form.mask_step();
      for (size_t bit = 0; bit < 256; ++bit) {
        const bool holds = test.holds(Decode(test.form.type, a[bit / step]),
                                      Decode(test.form.type, b[bit / step]));
        ASSERT_EQ(Bit(x.result, bit), bit % step == 0 && Bit(x.mask, bit) && holds)
            << NameOf(test.form.type) << " case " << &test - cases.data() << " bit " << bit;
      }
    }
  });
}

TEST(RegisterArithmetic, CarriesChainIntoWideSums) {
  OnEachTarget([](Dice& dice) {
    using R = Pair<uint64_t>;
    for (const bool subtracts : {false, true}) {
      Operands x = dice.Fill(kForm<R>);
      auto* d = &x.dst.As<RegTensor<uint32_t>>();
      auto* a = &x.a.As<RegTensor<uint32_t>>();
      auto* b = &x.b.As<RegTensor<uint32_t>>();
      if (subtracts) {
        Sub(x.result, d[0], a[0], b[0], x.mask);
        SubC(x.result, d[1], a[1], b[1], x.result, x.mask);
      } else {
        Add(x.result, d[0], a[0], b[0], x.mask);
        AddC(x.result, d[1], a[1], b[1], x.result, x.mask);
      }
      const Elements left = kForm<R>.Read(x.a);
      const Elements right = kForm<R>.Read(x.b);
      const Elements sums = kForm<R>.Read(x.dst);
      for (size_t i = 0; i < 64; ++i) {
        const bool on = Bit(x.mask, 4 * i);
        const uint64_t sum = subtracts ? left[i] - right[i] : left[i] + right[i];
        EXPECT_EQ(sums[i], on ? sum : 0);
        EXPECT_EQ(Bit(x.result, 4 * i), on && (subtracts ? left[i] >= right[i] : sum < left[i]));
      }
    }
  });
}

using ComplexReal = std::complex<Real>;

template <class R>
void CheckComplex(Dice& dice) {
  using Part = RegTensor<typename R::ActualT::EleType>;
  const Form form = kForm<R>;
  const Type part = kForm<Part>.type;
  const size_t half_bits = form.bits() / 2;
  const auto decode = [&](uint64_t bits) {
    return ComplexReal(Decode(part, bits & ((uint64_t{1} << half_bits) - 1)),
                       Decode(part, bits >> half_bits));
  };
  const Call calls[] = {
      FOOTHILL_CALL_ON(R, Add(d, a, b, m)),  FOOTHILL_CALL_ON(R, Sub(d, a, b, m)),
      FOOTHILL_CALL_ON(R, Mul(d, a, b, m)),  FOOTHILL_CALL_ON(R, Div(d, a, b, m)),
      FOOTHILL_CALL_ON(R, Adds(d, a, s, m)), FOOTHILL_CALL_ON(R, Muls(d, a, s, m))};
  Operands x = dice.Fill(form);
  const Elements a = form.Read(x.a);
  const Elements b = form.Read(x.b);
  for (size_t call = 0; call < std::size(calls); ++call) {
    calls[call](x);
    const Elements results = form.Read(x.dst);
    for (size_t i = 0; i < a.size(); ++i) {
      const ComplexReal p = decode(a[i]);
      const ComplexReal q = decode(b[i]);
      const ComplexReal all[] = {
          p + q, p - q, p * q, p / q, p + decode(x.scalar), p * decode(x.scalar)};
      const ComplexReal exact = Bit(x.mask, i * form.mask_step()) ? all[call] : 0;
      EXPECT_LE(std::abs(decode(results[i]) - exact),
                std::abs(exact) * (half_bits == 16 ? 5e-4 : 1e-7))
          << call;
    }
  }
  Abs(x.dst.As<Part>(), x.a.As<R>(), x.mask);
  Elements moduli(kForm<Part>.lanes());
  for (size_t i = 0; i < a.size(); ++i) {
    if (Bit(x.mask, i * form.mask_step())) moduli[i] = Encode(part, std::abs(decode(a[i])));
  }
  EXPECT_TRUE(Agree(part, kForm<Part>.Read(x.dst), moduli));
}

TEST(RegisterArithmetic, ComplexNumbersInOneRegisterOrTwo) {
  OnEachTarget([](Dice& dice) {
    CheckComplex<RegTensor<complex32>>(dice);
    CheckComplex<RegTensor<complex64>>(dice);
    CheckComplex<Pair<complex32>>(dice);
    CheckComplex<Pair<complex64>>(dice);
  });
}

}  // namespace
}  // namespace foothill::testing
