// The vector calls that dav-3510 adds, and those that it runs in its own way. The values of plain
// arithmetic and conversions are tested beneath the front end.
#include <algorithm>
#include <cmath>
#include <complex>
#include <numeric>
#include <random>

#include "tests/acl_compat/ascendc_950/tensors.h"

namespace foothill::testing {
namespace {

using namespace AscendC;
using Floats = std::vector<float>;

constexpr BinaryConfig kScalarFirst{0};

template <class T>
std::vector<T> Random(size_t count, int least, int most, uint32_t seed) {
  std::mt19937 random(seed);
  std::vector<T> values;
  while (values.size() < count)
    values.push_back(static_cast<T>(std::uniform_int_distribution(least, most)(random)));
  return values;
}

// Runs `body` with a value of each type, each in a kernel of its own.
template <class... T, class Body>
void ForTypes(Body body) {
  const auto run = [&](auto value) {
    EXPECT_TRUE(IsClean(RunKernel([&] { body(value); }))) << sizeof(value);
  };
  (run(T()), ...);
}

TEST(Dav3510Vector, EitherSourceMayBeTheScalarOrATensorsElement) {
  ForTypes<float>([](float) {
    const auto dst = Holding<float>(0, {});
    const auto a = Holding<float>(1, {8, 2, 4});
    const auto b = Holding<float>(2, {1, 16});
    const auto gives = [&](const Floats& expected) {
      return FirstOf(dst, expected.size()) == expected;
    };
    Subs(dst, a, 1, 2);
    EXPECT_TRUE(gives({7, 1, 0}));
    Subs(dst, 1.0, a, 2);
    EXPECT_TRUE(gives({-7, -1}));
    Divs(dst, a, b[1], 2);
    EXPECT_TRUE(gives({0.5, 0.125}));
    Divs<BinaryDefaultType, true, kScalarFirst>(dst, b[1], a, 2);
    EXPECT_TRUE(gives({2, 8}));
    uint64_t second_lane[] = {2, 0};
    Maxs(dst, 3, a, second_lane, 1, {});
    EXPECT_TRUE(gives({2, 3, 0}));
    Adds(dst, a, 1.0F, 1);
    Muls(dst, dst, b[1], 1);
    EXPECT_TRUE(gives({144, 3}));
    Duplicate(dst, a[2], 2);
    EXPECT_TRUE(gives({4, 4, 0}));
    MulsCast(Slot<half>(3), 2049.0F / 8, a, 1);
    EXPECT_EQ(static_cast<float>(FirstOf(Slot<half>(3), 1)[0]), 2050);

    Compares(Slot<uint8_t>(3), 3, a, CMPMODE::LT, 3);
    EXPECT_EQ(FirstOf(Slot<uint8_t>(3), 1)[0], 0b101);
    Select(dst, Slot<uint8_t>(3), -1, a, SELMODE::VSEL_TENSOR_SCALAR_MODE, 3);
    EXPECT_TRUE(gives({-1, 2, -1}));
    Select<BinaryDefaultType, uint8_t, DEFAULT_BINARY_CONFIG>(dst, Slot<uint8_t>(3), a, b[1],
                                                              SELMODE::VSEL_TENSOR_SCALAR_MODE, 3);
    EXPECT_TRUE(gives({8, 16, 4}));
  });
}

TEST(Dav3510Vector, EachNewCallReachesItsOperation) {
  ForTypes<float>([](float) {
    const auto dst = Holding<float>(0, {});
    const auto a = Holding<float>(1, {-2.5, 3});
    const auto b = Holding<float>(2, {2, 3});
    Neg(dst, a, 2);
    EXPECT_EQ(FirstOf(dst, 2), (Floats{2.5, -3}));
    Prelu(dst, a, b, 2);
    EXPECT_EQ(FirstOf(dst, 2), (Floats{-5, 3}));
    AbsSub(dst, a, b, 2);
    EXPECT_EQ(FirstOf(dst, 2), (Floats{4.5, 0}));
    ExpSub(dst, Holding<half>(3, {2}), Slot<half>(3), 1);
    EXPECT_EQ(FirstOf(dst, 1), Floats{1});
    Truncate<float, RoundMode::CAST_FLOOR>(dst, a, 2);
    EXPECT_EQ(FirstOf(dst, 2), (Floats{-3, 3}));

    using Words = std::vector<uint32_t>;
    const auto words = Holding<uint32_t>(3, {0xF0000001, 6, 7});
    ShiftRight(words, words, Holding<int32_t>(4, {28, 40}), 2);
    Ors(words, words, 0x10000, 2);
    Ands(words, 0xFFFFFFFE, words, 1);
    Copy(Holding<uint32_t>(4, {}), words, 2);
    Or(words, words, Holding<uint32_t>(5, {0, 0x20000, 8}), 2);
    EXPECT_EQ(FirstOf(words, 3), (Words{0x1000E, 0x30000, 7}));
    EXPECT_EQ(FirstOf(Slot<uint32_t>(4), 3), (Words{0x1000E, 0x10000, 0}));

    const auto low = Holding<int32_t>(3, {-3, 1 << 30});
    const auto high = Holding<int32_t>(4, {5, 20});
    Mull(low, high, low, high, 2);
    EXPECT_EQ(FirstOf(low, 2), (std::vector{-15, 0}));
    EXPECT_EQ(FirstOf(high, 2), (std::vector{-1, 5}));
  });
}

TEST(Dav3510Vector, AnAlgorithmSaysWhetherSubnormalsStay) {
  static constexpr DivConfig kExact{DivAlgo::PRECISION_0ULP_FTZ_FALSE};
  static constexpr SqrtConfig kFlushed{SqrtAlgo::PRECISION_1ULP_FTZ_TRUE};
  static constexpr RsqrtConfig kFast{RsqrtAlgo::FAST_INVERSE};
  ForTypes<float>([](float) {
    const auto tiny = Holding<float>(1, {0x1p-140F});
    Div<float, kExact>(Slot<float>(0), tiny, tiny, 1);
    EXPECT_EQ(FirstOf(Slot<float>(0), 1), Floats{1});
    Sqrt<float, kFlushed>(Slot<float>(0), tiny, 1);
    EXPECT_EQ(FirstOf(Slot<float>(0), 1), Floats{0});
    Rsqrt<float, true, kFast>(Slot<float>(0), tiny, 1, 1, {});
    EXPECT_EQ(FirstOf(Slot<float>(0), 1), Floats{0x1p70F});
  });
}

TEST(Dav3510Vector, ComplexArithmeticMatchesTheStandardLibrarys) {
  ForTypes<complex32, complex64>([]<class T>(T) {
    using Part = typename T::EleType;
    const std::complex<float> a(3, -4);
    const std::complex<float> b(-2, 2);
    const auto first = Holding(1, std::vector<T>(70, T(3, -4)));
    const auto second = Holding(2, std::vector<T>(70, T(-2, 2)));
    const auto last = [] {
      const T value = FirstOf(Slot<T>(0), 70).back();
      return std::complex<float>(value.real, value.imag);
    };
    Add(Slot<T>(0), first, second, 70);
    EXPECT_EQ(last(), a + b);
    Subs(Slot<T>(0), T(3, -4), second, 70);
    EXPECT_EQ(last(), a - b);
    Mul(Slot<T>(0), first, second, 70);
    EXPECT_EQ(last(), a * b);
    Div(Slot<T>(0), first, second, 70);
    EXPECT_EQ(last(), a / b);
    Abs(Slot<Part>(0), first, 70);
    EXPECT_EQ(static_cast<float>(FirstOf(Slot<Part>(0), 70).back()), 5);
  });
}

TEST(Dav3510Vector, ComparesAndSelectsAnyCountOfEveryWidth) {
  ForTypes<int8_t, uint16_t, bfloat16_t, int32_t, int64_t>([]<class T>(T) {
    constexpr uint32_t kCount = 401;
    const std::vector<T> a = Random<T>(kCount, -2, 2, 1);
    const std::vector<T> b = Random<T>(kCount, -2, 2, 2);
    for (int mode = 0; mode < 6; ++mode) {
      const auto bits = Holding(3, std::vector<uint8_t>(64, 0xFF));
      Compare(bits, Holding(1, a), Holding(2, b), static_cast<CMPMODE>(mode), kCount);
      Select(Holding<T>(0, {}), bits, Slot<T>(1), static_cast<T>(7),
             SELMODE::VSEL_TENSOR_SCALAR_MODE, kCount);
      const std::vector<T> chosen = FirstOf(Slot<T>(0), kCount + 1);
      for (uint32_t i = 0; i < kCount; ++i) {
        const bool holds[] = {a[i]<b[i], a[i]> b[i], a[i] == b[i], a[i] <= b[i], a[i] >= b[i],
                              a[i] != b[i]};
        ASSERT_TRUE(chosen[i] == (holds[mode] ? a[i] : static_cast<T>(7))) << mode << ", " << i;
      }
      EXPECT_TRUE(chosen[kCount] == 0);
      EXPECT_LE(FirstOf(bits, kCount / 8 + 1).back(), 1);
    }
  });
}

TEST(Dav3510Vector, AComparisonHeedsItsMaskAndANanDiffersFromItself) {
  ForTypes<float>([](float) {
    const auto values = Holding<float>(1, {NAN, 1, NAN, NAN});
    Compare(Slot<uint8_t>(0), values, values, CMPMODE::NE, 3, 1, {});
    EXPECT_EQ(FirstOf(Slot<uint8_t>(0), 1)[0], 0b101);
  });
}

TEST(Dav3510Vector, ACountLeavesTheMaskAlone) {
  ForTypes<float>([](float) {
    const auto dst = Holding<float>(0, {});
    SetMaskCount();
    SetVectorMask<float, MaskMode::COUNTER>(2);
    Duplicate(dst, 1.0F, 3);
    Adds<float, false>(dst, dst, 1.0F, MASK_PLACEHOLDER, 1, {});
    EXPECT_EQ(FirstOf(dst, 4), (Floats{2, 2, 1, 0}));
  });
}

TEST(Dav3510Vector, ReducesAWholeTensorWithoutItsWorkTensor) {
  ForTypes<half, float, int32_t, int64_t>([]<class T>(T) {
    for (const int count : {1, 50, 200, 2000}) {
      std::vector<T> values = Random<T>(count, -2, 2, count);
      values[count * 3 / 4] = values[count - 1] = 9;
      const auto src = Holding(1, values);
      const auto dst = Holding<T>(0, {});
      ReduceSum(dst, src, src, count);
      EXPECT_EQ(static_cast<int>(FirstOf(dst, 1)[0]),
                std::accumulate(values.begin(), values.end(), 0,
                                [](int sum, T value) { return sum + static_cast<int>(value); }));
      ReduceMax(dst, src, src, count, true);
      EXPECT_EQ(static_cast<int>(FirstOf(dst, 1)[0]), 9);
      EXPECT_EQ(cce::BitsOfScalar(FirstOf(dst, 2)[1]), count * 3 / 4);
      ReduceMin(dst, src, src, count);
      EXPECT_TRUE(FirstOf(dst, 1)[0] == *std::ranges::min_element(values));
      EXPECT_TRUE(FirstOf(src, count) == values);
    }
  });
}

TEST(Dav3510Vector, ReducesRepeatsOfIntegersAndFillsEmptyGroups) {
  ForTypes<float>([](float) {
    const auto shorts = Holding(1, Counting<int16_t>(256, 30000));
    ReduceRepeat<ReduceType::SUM>(Slot<int32_t>(0), shorts, 3, 2, 1, 1, 8);
    EXPECT_EQ(FirstOf(Slot<int32_t>(0), 2), (std::vector{90003, 90387}));
    ReduceRepeat<ReduceType::MAX>(Slot<int16_t>(0), shorts, 3, 2, 1, 1, 8,
                                  ReduceOrder::ORDER_INDEX_VALUE);
    EXPECT_EQ(FirstOf(Slot<int16_t>(0), 4), (std::vector<int16_t>{2, 30002, 2, 30130}));
    ReduceDataBlock<ReduceType::MAX>(Slot<float>(0), Holding(1, Counting<float>(64)), 10, 1, 1, 1,
                                     8);
    EXPECT_EQ(FirstOf(Slot<float>(0), 3), (Floats{7, 9, -INFINITY}));
  });
}

TEST(Dav3510Vector, RearrangesElementsOfEveryWidth) {
  ForTypes<int8_t, int16_t, int64_t>([]<class T>(T) {
    constexpr int kCount = 302;
    const std::vector<T> a = Random<T>(kCount, -100, 100, 1);
    const std::vector<T> b = Random<T>(kCount, -100, 100, 2);
    std::vector<uint32_t> offsets = Counting<uint32_t>(kCount);
    std::shuffle(offsets.begin(), offsets.end(), std::mt19937(3));
    std::vector<T> scattered(kCount);
    std::vector<T> woven;
    for (int i = 0; i < kCount; ++i) {
      scattered[offsets[i]] = a[i];
      offsets[i] *= sizeof(T);
      woven.insert(woven.end(), {a[i], b[i]});
    }
    Scatter(Holding<T>(0, {}), Holding(1, a), Holding(2, offsets), 0, kCount);
    EXPECT_EQ(FirstOf(Slot<T>(0), kCount), scattered);
    Gather(Slot<T>(3), Slot<T>(0), Slot<uint32_t>(2), 0, kCount);
    EXPECT_EQ(FirstOf(Slot<T>(3), kCount), a);

    Interleave(Slot<T>(3), Slot<T>(4), Slot<T>(1), Holding(2, b), kCount);
    EXPECT_EQ(FirstOf(Slot<T>(3), kCount), std::vector<T>(woven.begin(), woven.begin() + kCount));
    EXPECT_EQ(FirstOf(Slot<T>(4), kCount), std::vector<T>(woven.begin() + kCount, woven.end()));
    DeInterleave(Slot<T>(0), Slot<T>(5), Slot<T>(3), Slot<T>(4), kCount);
    EXPECT_EQ(FirstOf(Slot<T>(5), kCount), b);
    DeInterleave(Slot<T>(0), Slot<T>(5), Slot<T>(3), kCount);
    EXPECT_EQ(FirstOf(Slot<T>(0), kCount / 2), std::vector<T>(a.begin(), a.begin() + kCount / 2));

    CreateVecIndex(Slot<T>(0), T{-5}, kCount);
    EXPECT_EQ(FirstOf(Slot<T>(0), kCount), Counting<T>(kCount, -5));
    Brcb(Slot<T>(3), Slot<T>(0), 2, {});
    EXPECT_EQ(FirstOf(Slot<T>(3), 10 * 32 / sizeof(T)).back(), 4);
  });
}

TEST(Dav3510Vector, FaultsOnBadOperands) {
  EXPECT_TRUE(IsFault(RunKernel([] {
                        Scatter(Slot<float>(0), Holding<float>(1, {}),
                                Holding<uint32_t>(2, {1 << 20}), 0, 1);
                      }),
                      "out-of-bounds", {"offset 0"}));
  EXPECT_TRUE(IsFault(RunKernel([] {
                        Interleave(Slot<float>(0), Slot<float>(1), Slot<float>(2), Slot<float>(3),
                                   3);
                      }),
                      "bad-argument", {"even"}));
  EXPECT_TRUE(IsFault(RunKernel([] { Divs(Slot<int16_t>(0), Slot<int16_t>(1), 2, 8); }),
                      "bad-argument", {"int16_t", "Ascend950"}));
  EXPECT_TRUE(
      IsFault(RunKernel([] { ShiftLeft(Slot<int64_t>(0), Slot<int64_t>(1), int64_t{-1}, 8); }),
              "bad-argument", {"shift is -1"}));
}

}  // namespace
}  // namespace foothill::testing
