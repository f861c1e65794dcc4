// The values that elementwise arithmetic gives, on every SIMD target.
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

struct Case {
  const char* name;
  Operation operation;
  std::vector<Type> types;
  Real (*expected)(const Lane&);
  std::vector<std::pair<Type, Type>> mixed = {};  // Of dst and of the sources.
  uint64_t ulps = 0;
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
#undef CASE
}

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
  const bool clamps = IsFloat(dst_type) ? saturate && dst_type != kF32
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
    ASSERT_TRUE(IsClean(RunKernel([&] {
      if (saturate)
        abi::SetRegister("test", abi::Register::kControl, abi::kControlSaturateIntegers);
      abi::SetRegister("test", abi::Register::kDequantScale, Encode(kF16, kScale));
      results = MapThroughUb(dst_type, src_type, operands.a, operands.b, operands.dst,
                             [&](abi::Lanes lanes, auto dst, auto src0, auto src1) {
                               abi::Elementwise({"test", operation, dst_type, src_type,
                                                 scalar_source, scalar, lanes, dst, src0, src1});
                             });
    })));
    const size_t i = FirstDifference(dst_type, results, expected, test.ulps);
    ASSERT_EQ(i, results.size()) << std::hex << "a " << operands.a[i] << ", b " << operands.b[i]
                                 << ", dst " << operands.dst[i] << " gave " << results[i]
                                 << ", not " << expected[i];
    if (first_results.empty()) first_results = results;
    EXPECT_EQ(FirstDifference(dst_type, results, first_results), results.size());
  });
}

template <class Visit>
void ForEachCase(Visit visit) {
  for (const Case& test : Cases()) {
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
