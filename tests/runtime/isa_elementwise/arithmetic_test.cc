// The values that elementwise arithmetic gives, on every SIMD target.
#include <algorithm>
#include <cmath>
#include <random>

#include "runtime/abi/registers.h"
#include "tests/runtime/isa_elementwise/reference.h"
#include "tests/support/kernel_test.h"
#include "tests/support/simd_targets.h"

namespace foothill::testing {
namespace {

using abi::Operation;
using abi::ScalarSource;
using abi::Type;
using enum abi::Type;

constexpr Real kScale = 0.375;

// One lane's operands.
struct Lane {
  // The value as dst would hold it or, if dst is of bytes, as the sources would.
  Real Keep(Real value) const {
    if (abi::BitsOf(dst_type) == 8 && !IsFloat(src_type)) return value;
    const Type type = abi::BitsOf(dst_type) == 8 ? src_type : dst_type;
    // Arithmetic on floats rounds to float before anything narrower.
    if (src_type == kF32) value = static_cast<float>(value);
    return Decode(type, Encode(type, value, abi::Rounding::kNearestEven, saturate && type != kF32));
  }

  // The result of integer arithmetic, given exactly in its low bits and roughly as a whole.
  Real Fit(uint64_t low_bits, Real whole) const {
    return saturate ? std::clamp(whole + 0, Decode(src_type, Encode(src_type, -INFINITY, {}, true)),
                                 Decode(src_type, Encode(src_type, INFINITY, {}, true)))
                    : Wrap(low_bits);
  }
  Real Wrap(uint64_t bits) const {
    return Decode(src_type, bits << (64 - abi::BitsOf(src_type)) >> (64 - abi::BitsOf(src_type)));
  }

  // 0 for what dst would hold as a subnormal.
  Real Flush(Real value) const {
    const Real kept = Decode(dst_type, Encode(dst_type, value));
    return std::abs(kept) < (dst_type == kF16 ? 0x1p-14 : 0x1p-126) ? std::copysign(0.0L, value)
                                                                    : value;
  }

  Type dst_type;
  Type src_type;
  bool saturate;
  Real a;
  Real b;
  Real dst;
};

Real Rectify(Real value) { return value <= 0 ? 0 : value; }

Real Larger(Real a, Real b) {
  if (std::isnan(a) || std::isnan(b)) return NAN;
  return a > b || (a == b && std::signbit(b)) ? a : b;
}

int64_t Whole(Real value) { return static_cast<int64_t>(value); }

uint64_t Bits(Real value) { return Encode(kU64, value); }

// A sum that is nudged towards what it lost, and so rounds later as the exact one would.
Real Sticky(Real a, Real b) {
  const Real sum = a + b;
  const Real lost = std::abs(a) > std::abs(b) ? b - (sum - a) : a - (sum - b);
  return std::isfinite(sum) && lost != 0 ? std::nextafter(sum, lost * INFINITY) : sum;
}

struct Case {
  const char* name;
  Operation operation;
  std::vector<Type> types;
  Real (*expected)(const Lane&);
  std::vector<std::pair<Type, Type>> mixed = {};  // Of dst and of the sources.
  uint64_t ulps = 0;
  abi::Arch arch = abi::Arch::kDav2201;
};

std::vector<Case> Cases() {
  const std::vector<Type> floats = {kF32, kF16};
  const std::vector<Type> numbers = {kF32, kF16, kI32, kI16};
  const std::vector<Type> words = {kI8, kU16, kI32, kI64};
  const std::vector<Type> shifted = {kI32, kI16, kU32, kU16};
  const std::vector<std::pair<Type, Type>> narrowed = {{kF16, kF32}, {kI8, kF16}, {kI8, kI16}};
#define CASE(name, types, expression, ...)                                              \
  Case {                                                                                \
    #name, Operation::k##name, types, [](const Lane& x) -> Real { return expression; }, \
        __VA_ARGS__                                                                     \
  }
  return {
      CASE(Copy, words, x.a),
      CASE(Not, words, ~Whole(x.a)),
      CASE(And, words, Whole(x.a) & Whole(x.b)),
      CASE(Or, words, Whole(x.a) | Whole(x.b)),
      CASE(Xor, words, Whole(x.a) ^ Whole(x.b)),
      CASE(Abs, floats, std::abs(x.a)),
      CASE(Neg, numbers, -x.a),
      CASE(Relu, std::vector({kF32, kF16, kI32}), Rectify(x.a)),
      CASE(Exp, floats, std::exp(static_cast<double>(x.a)), {}, 1),
      CASE(Log, floats, std::log(static_cast<double>(x.a)), {}, 1),
      CASE(Sqrt, floats, std::sqrt(x.a)),
      CASE(Rsqrt, floats, 1 / std::sqrt(x.a), {}, 1),
      CASE(Reciprocal, floats, 1 / x.a),
      CASE(Add, numbers, x.a + x.b),
      CASE(Sub, numbers, x.a - x.b),
      CASE(Mul, numbers, x.Keep(x.a * x.b), {{kI8, kF16}, {kU8, kF16}}),
      CASE(Div, floats, x.a / x.b),
      CASE(Min, numbers, -Larger(-x.a, -x.b)),
      CASE(Max, numbers, Larger(x.a, x.b)),
      CASE(ShiftLeft, shifted, x.a * std::exp2(x.b)),
      CASE(ShiftRight, shifted, Whole(x.a) >> Whole(x.b)),
      CASE(ShiftRightRounded, std::vector({kI32, kI16}), std::floor(x.a / std::exp2(x.b) + 0.5L)),
      CASE(ShiftRightRounded, std::vector({kU32, kU16}), Whole(x.a) >> Whole(x.b)),
      CASE(LeakyRelu, floats, std::signbit(x.a) ? x.a * x.b : x.a),
      CASE(AddRelu, std::vector({kF32, kF16, kI16}), Rectify(x.Keep(x.a + x.b)), narrowed),
      CASE(SubRelu, std::vector({kF32, kF16, kI16}), Rectify(x.Keep(x.a - x.b)), narrowed),
      CASE(AddDequantizeRelu, {},
           Rectify(static_cast<float>(static_cast<float>(static_cast<int32_t>(Whole(x.a + x.b))) *
                                      kScale)),
           {{kF16, kI32}}),
      CASE(AccumulateProduct, floats, x.Keep(x.a * x.b) + x.dst, {{kF32, kF16}}),
      CASE(ScaleAndAdd, floats, x.Keep(x.dst * x.a) + x.b),
      CASE(ScaleAndAddRelu, floats, Rectify(x.Keep(x.dst * x.a) + x.b)),
  };
}

// What dav-3510 adds, or does in another way.
std::vector<Case> Dav3510Cases() {
  const std::vector<Type> floats = {kF32, kF16};
  const std::vector<Type> fused = {kF32, kF16, kBF16};
  const std::vector<Type> integers = {kI8, kU8, kI16, kU16, kI32, kU32, kI64, kU64};
  const std::vector<Type> signed_integers = {kI8, kI16, kI32, kI64};
  const std::vector<Type> longs = {kI64, kU64};
  const std::vector<std::pair<Type, Type>> narrowed = {{kF32, kI64}, {kI32, kI64}};
  std::vector<Case> cases = {
      CASE(Add, {kBF16}, Sticky(x.a, x.b)),
      CASE(Sub, {kBF16}, Sticky(x.a, -x.b)),
      CASE(Mul, {kBF16}, x.a * x.b),
      CASE(Add, integers, x.Fit(Bits(x.a) + Bits(x.b), x.a + x.b)),
      CASE(Sub, integers, x.Fit(Bits(x.a) - Bits(x.b), x.a - x.b)),
      CASE(Mul, integers, x.Fit(Bits(x.a) * Bits(x.b), x.a * x.b), narrowed),
      CASE(Div, integers, x.b == 0 ? -1 : std::trunc((x.a - std::fmod(x.a, x.b)) / x.b)),
      CASE(Reciprocal, longs, x.a == 0 ? -1 : std::trunc(1 / x.a)),
      CASE(Min, std::vector({kBF16, kI8, kU8, kU16, kU32, kI64, kU64}), -Larger(-x.a, -x.b)),
      CASE(Max, std::vector({kBF16, kI8, kU8, kU16, kU32, kI64, kU64}), Larger(x.a, x.b)),
      CASE(Abs, signed_integers, std::abs(x.a)),
      CASE(Neg, signed_integers, -x.a),
      CASE(Relu, {kI64}, Rectify(x.a)),
      CASE(ShiftLeft, integers, x.b < 0 || x.b >= 64 ? 0 : Bits(x.a) << Whole(x.b)),
      CASE(ShiftRight, integers,
           std::floor(std::ldexp(x.a, x.b < 0 || x.b > 64 ? -64 : -static_cast<int>(x.b)))),
      CASE(AddRelu, longs, Rectify(x.Fit(Bits(x.a) + Bits(x.b), x.a + x.b)), narrowed),
      CASE(SubRelu, longs, Rectify(x.Fit(Bits(x.a) - Bits(x.b), x.a - x.b)), narrowed),
      CASE(AccumulateProduct, longs, Bits(x.a) * Bits(x.b) + Bits(x.dst)),
      CASE(ScaleAndAddRelu, longs, Rectify(x.Wrap(Bits(x.dst) * Bits(x.a) + Bits(x.b)))),
      CASE(AccumulateProduct, fused, Sticky(x.a * x.b, x.dst)),
      CASE(ScaleAndAdd, fused, Sticky(x.dst * x.a, x.b)),
      CASE(ScaleAndAddRelu, floats, Rectify(x.Keep(Sticky(x.dst * x.a, x.b)))),
      CASE(AbsSub, floats, std::abs(x.a - x.b)),
      CASE(ExpSub, floats, x.Flush(std::exp(double{static_cast<float>(x.a - x.b)})), {{kF32, kF16}},
           1),
      CASE(Mul, {},
           Decode(kF16, Encode(kF16, static_cast<float>(x.a * x.b), abi::Rounding::kNearestAway)),
           {{kF16, kF32}}),
      CASE(RoundToWhole, fused, std::nearbyint(x.a)),
      CASE(Exp, floats, x.Flush(std::exp(static_cast<double>(x.a))), {}, 1),
      CASE(Log, floats, std::log(static_cast<double>(x.Flush(x.a))), {}, 1),
      CASE(Sqrt, floats, std::sqrt(x.Flush(x.a))),
      CASE(Rsqrt, floats, 1 / std::sqrt(x.Flush(x.a)), {}, 1),
      CASE(Reciprocal, floats, x.Flush(1 / x.Flush(x.a))),
      CASE(Div, floats, x.Flush(x.Flush(x.a) / x.Flush(x.b))),
  };
  for (Case& test : cases) test.arch = abi::Arch::kDav3510;
  return cases;
}

#undef CASE

// Random bits, or numbers of like size, whose sums and products round in all ways.
uint64_t RandomElement(Type type, std::mt19937_64& random) {
  if (random() % 3 == 0) return random() >> (64 - abi::BitsOf(type));
  return Encode(type, std::uniform_real_distribution(-1.0, 1.0)(random) * (random() % 2 ? 110 : 3));
}

struct Operands {
  Operands(Type dst_type, Type src_type, size_t count) {
    std::mt19937_64 random(count);
    for (const uint64_t first : EdgeValues(src_type)) {
      for (const uint64_t second : EdgeValues(src_type)) {
        a.push_back(first);
        b.push_back(second);
      }
    }
    while (a.size() < count) {
      a.push_back(RandomElement(src_type, random));
      b.push_back(RandomElement(src_type, random));
    }
    const Elements edges = EdgeValues(dst_type);
    while (dst.size() < a.size()) {
      dst.push_back(random() % 8 ? RandomElement(dst_type, random)
                                 : edges[random() % edges.size()]);
    }
  }

  Elements a;
  Elements b;
  Elements dst;
};

bool IsShift(Operation operation) {
  return operation >= Operation::kShiftLeft && operation <= Operation::kShiftRightRounded;
}

void Check(const Case& test, Type dst_type, Type src_type, bool saturate, Operands operands,
           ScalarSource scalar_source = ScalarSource::kNone, uint64_t scalar = 0) {
  SCOPED_TRACE(::testing::Message() << test.name << " from " << NameOf(src_type) << " to "
                                    << NameOf(dst_type) << (saturate ? ", saturating" : ""));
  if (scalar_source == ScalarSource::kSrc0) operands.a.assign(operands.a.size(), scalar);
  if (scalar_source == ScalarSource::kSrc1) operands.b.assign(operands.b.size(), scalar);

  const Operation operation = test.operation;
  const bool overflows = (operation >= Operation::kAdd && operation <= Operation::kMul) ||
                         operation == Operation::kAddRelu || operation == Operation::kSubRelu;
  const bool clamps = IsFloat(dst_type) ? saturate && dst_type == kF16
                                        : dst_type != src_type || (saturate && overflows);
  Elements expected;
  for (size_t i = 0; i < operands.a.size(); ++i) {
    const Real value =
        test.expected({dst_type, src_type, saturate, Decode(src_type, operands.a[i]),
                       Decode(src_type, operands.b[i]), Decode(dst_type, operands.dst[i])});
    expected.push_back(Encode(dst_type, value, abi::Rounding::kNearestEven, clamps));
  }

  Elements first_results;
  ForEachSimdTarget([&] {
    Elements results;
    ASSERT_TRUE(IsClean(RunKernel(
        [&] {
          if (saturate)
            abi::SetRegister("test", abi::Register::kControl,
                             abi::kControlSaturateIntegers | abi::kControlGlobalSaturation);
          abi::SetRegister("test", abi::Register::kDequantScale, Encode(kF16, kScale));
          results =
              MapThroughUb(dst_type, src_type, operands.a, operands.b, operands.dst,
                           [&](abi::Lanes lanes, auto dst, auto src0, auto src1) {
                             abi::Elementwise({"test", operation, dst_type, src_type, scalar_source,
                                               scalar, lanes, dst, src0, src1});
                           });
        },
        1, kVectorKernel, test.arch)));
    const size_t i = FirstDifference(dst_type, results, expected, test.ulps);
    ASSERT_EQ(i, results.size()) << std::hex << "a " << operands.a[i] << ", b " << operands.b[i]
                                 << ", dst " << operands.dst[i] << " gave " << results[i]
                                 << ", not " << expected[i];
    if (first_results.empty()) first_results = results;
    EXPECT_EQ(FirstDifference(dst_type, results, first_results), results.size());
  });
}

template <class Visit>
void ForEachCase(Visit visit, const std::vector<Case>& cases = Cases()) {
  for (const Case& test : cases) {
    for (const Type type : test.types) visit(test, type, type);
    for (const auto& [dst, src] : test.mixed) visit(test, dst, src);
  }
}

TEST(Arithmetic, MatchesTheReferenceOnEdgesAndRandomValues) {
  ForEachCase([](const Case& test, Type dst, Type src) {
    if (IsShift(test.operation)) return;
    const Operands operands(dst, src, 3001);
    for (const bool saturate : {false, true}) Check(test, dst, src, saturate, operands);
  });
}

TEST(Arithmetic, MatchesTheReferenceOnDav3510) {
  ForEachCase(
      [](const Case& test, Type dst, Type src) {
        const Operands operands(dst, src, IsFloat(src) ? 3001 : 500);
        for (const bool saturate : {false, true}) Check(test, dst, src, saturate, operands);
        for (const Real scalar : {5, 100}) {
          Check(test, dst, src, false, Operands(dst, src, 100), ScalarSource::kSrc1,
                Encode(src, scalar));
        }
      },
      Dav3510Cases());
}

TEST(Arithmetic, TakesAScalarForEitherSource) {
  ForEachCase([](const Case& test, Type dst, Type src) {
    if (IsShift(test.operation)) return;
    const Operands operands(dst, src, 300);
    for (const ScalarSource source : {ScalarSource::kSrc0, ScalarSource::kSrc1}) {
      Check(test, dst, src, false, operands, source, Encode(src, -7.25));
    }
  });
}

TEST(Arithmetic, ShiftsByEveryDistanceAndNeverSaturates) {
  ForEachCase([](const Case& test, Type dst, Type src) {
    if (!IsShift(test.operation)) return;
    const Operands operands(dst, src, 100);
    for (uint32_t distance = 0; distance <= abi::BitsOf(src); ++distance) {
      Check(test, dst, src, distance % 2, operands, ScalarSource::kSrc1, distance);
    }
  });
}

// Every half, and floats spread evenly over the bit patterns.
TEST(Arithmetic, ApproximatesFunctionsWithinOneUlpOverTheWholeRange) {
  ForEachCase([](const Case& test, Type type, Type) {
    if (test.ulps == 0) return;
    Operands operands(type, type, 0);
    const uint64_t step = type == kF16 ? 1 : 32771;
    for (uint64_t bits = 0; bits >> abi::BitsOf(type) == 0; bits += step)
      operands.a.push_back(bits);
    operands.b = operands.dst = operands.a;
    Check(test, type, type, false, operands);
  });
}

}  // namespace
}  // namespace foothill::testing
