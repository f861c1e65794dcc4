// The high-level mathematical calls that only dav-3510 has, and what it changes in the others.
#include <cmath>

#include "kernel_operator.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

// A tensor of these values, in the nth kibibyte of UB.
template <class T>
LocalTensor<T> Listing(uint32_t nth, std::initializer_list<double> values = {}) {
  const LocalTensor<T> tensor(TPosition::VECCALC, nth * 1024, 32);
  uint32_t index = 0;
  for (const double value : values) {
    if constexpr (std::is_integral_v<T>) {
      tensor.SetValue(index++, static_cast<T>(value));
    } else {
      tensor.SetValue(index++, static_cast<float>(value));
    }
  }
  return tensor;
}

template <class T>
::testing::AssertionResult StartsWith(const LocalTensor<T>& tensor,
                                      std::initializer_list<float> values) {
  uint32_t index = 0;
  for (const float value : values) {
    const auto actual = static_cast<float>(tensor.GetValue(index++));
    if (actual == value || (std::isnan(actual) && std::isnan(value))) continue;
    return ::testing::AssertionFailure() << "element " << index - 1 << " is " << actual;
  }
  return ::testing::AssertionSuccess();
}

TEST(Math950, FunctionsOfFloats) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    const auto dst = Listing<half>(0), other = Listing<half>(1);
    Rint(dst, Listing<half>(2, {-2.5, 1.5, 0.75}), 3);
    EXPECT_TRUE(StartsWith(dst, {-2, 2, 1}));
    // The product is a tie, which only an unrounded addend breaks.
    Fma(dst, Listing<half>(2, {3}), Listing<half>(3, {683}), Listing<half>(4, {0x1p-20}), 1);
    EXPECT_TRUE(StartsWith(dst, {2050}));
    SinCos(Listing<half>(0, {0, 1}), other, dst, 2);
    EXPECT_TRUE(StartsWith(dst, {0, half(std::sin(1.F))}));
    EXPECT_TRUE(StartsWith(other, {1, half(std::cos(1.F))}));
    const auto lengths = Listing<bfloat16_t>(0);
    Hypot(lengths, Listing<bfloat16_t>(2, {0x3p100, NAN}),
          Listing<bfloat16_t>(3, {0x4p100, -INFINITY}), 2);
    EXPECT_TRUE(StartsWith(lengths, {0x5p100, INFINITY}));
  })));
}

TEST(Math950, Predicates) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    const auto truths = Listing<bool>(0);
    const auto x = Listing<float>(1, {-0., NAN, -INFINITY, 1e-40}), numbers = Listing<float>(2);
    IsNan(truths, x, 4);
    EXPECT_TRUE(StartsWith(truths, {0, 1, 0, 0}));
    IsInf(numbers, x, 4);
    EXPECT_TRUE(StartsWith(numbers, {0, 0, 1, 0}));
    IsFinite(truths, x, 4);
    EXPECT_TRUE(StartsWith(truths, {1, 0, 0, 1}));
    LogicalNot(truths, x, 4);
    EXPECT_TRUE(StartsWith(truths, {1, 0, 0, 0}));

    const auto a = Listing<int64_t>(1, {0, 0, 0x1p40, -1}), b = Listing<int64_t>(2, {0, 2, 0, 4});
    LogicalAnd(truths, a, b, 4);
    EXPECT_TRUE(StartsWith(truths, {0, 0, 0, 1}));
    LogicalOr(truths, a, b, 4);
    EXPECT_TRUE(StartsWith(truths, {0, 1, 1, 1}));
    LogicalXor(truths, a, b, 4);
    EXPECT_TRUE(StartsWith(truths, {0, 1, 1, 0}));
    LogicalAnds(truths, 7, b, 4);
    EXPECT_TRUE(StartsWith(truths, {0, 1, 0, 1}));
    static constexpr LogicalOrsConfig kScalarFirst{false, 0};
    LogicalOrs<kScalarFirst>(truths, b, a, 4);
    EXPECT_TRUE(StartsWith(truths, {0, 0, 1, 1}));
  })));
}

template <class T>
void CheckClampAndWhere() {
  EXPECT_TRUE(IsClean(RunKernel([] {
    const auto dst = Listing<T>(0), a = Listing<T>(1, {1, 5, 9}), b = Listing<T>(2, {2, 3, 8});
    Clamp(dst, a, b, 7.F, 3);
    EXPECT_TRUE(StartsWith(dst, {2, 5, 7}));
    Where(dst, a, 4.F, Listing<bool>(3, {1, 0, 1}), 3);
    EXPECT_TRUE(StartsWith(dst, {1, 4, 9}));
    Where(dst, 6.F, 4.F, Listing<bool>(3), 3);
    EXPECT_TRUE(StartsWith(dst, {6, 4, 6}));
  })));
}

TEST(Math950, ClampAndWhere) {
  CheckClampAndWhere<int8_t>();
  CheckClampAndWhere<bfloat16_t>();
  CheckClampAndWhere<uint64_t>();
}

TEST(Math950, FunctionsOfIntegers) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    const auto dst = Listing<int8_t>(0), a = Listing<int8_t>(1, {12, -3}),
               b = Listing<int8_t>(2, {10, 5});
    BitwiseAnd(dst, a, b, 2);
    EXPECT_TRUE(StartsWith(dst, {8, 5}));
    BitwiseOr(dst, a, b, 2);
    EXPECT_TRUE(StartsWith(dst, {14, -3}));
    BitwiseXor(dst, a, b, 2);
    EXPECT_TRUE(StartsWith(dst, {6, -8}));
    BitwiseNot(dst, a, 2);
    EXPECT_TRUE(StartsWith(dst, {-13, 2}));
    Power(dst, a, int8_t{3}, 2);
    EXPECT_TRUE(StartsWith(dst, {-64, -27}));
    const auto signs = Listing<int64_t>(0, {-0x1p40, 0, 0x1p32});
    Sign(signs, signs, 3);
    EXPECT_TRUE(StartsWith(signs, {-1, 0, 1}));
  })));
}

TEST(Math950, AnAlgorithmMustTakeTheType) {
  static constexpr PowerConfig kPrecise{PowerAlgo::DOUBLE_FLOAT_TECH};
  static constexpr FmodConfig kEndless{FmodAlgo::ITERATION_COMPENSATION, 12};
  EXPECT_TRUE(IsClean(RunKernel([] {
    const auto x = Listing<bfloat16_t>(0, {3});
    Power<bfloat16_t, false, kPrecise>(x, x, x, 1);
    EXPECT_TRUE(StartsWith(x, {27}));
  })));
  EXPECT_TRUE(IsFault(RunKernel([] {
                        const auto x = Listing<bfloat16_t>(0);
                        Power(x, x, x);
                      }),
                      "bad-argument", {"Power", "bfloat16"}));
  EXPECT_TRUE(IsFault(RunKernel([] {
                        const auto x = Listing<float>(0);
                        Fmod<float, false, kEndless>(x, x, x);
                      }),
                      "bad-argument", {"iterationNum is 12"}));
}

}  // namespace
}  // namespace foothill::testing
