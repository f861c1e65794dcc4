// The mathematical functions and the activations, which share one mechanism.
#include <cmath>
#include <random>

#include "tiling/tiling_api.h"
// Without the driver, this must follow the host's headers.
#include "kernel_operator.h"
#include "tests/support/kernel_test.h"
#include "tests/support/simd_targets.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

// More than one of the runtime's chunks, and no whole number of vectors.
constexpr uint32_t kMathCount = 1101;

template <class T>
struct MathOperands {
  explicit MathOperands(uint32_t scratch_bytes = 0x10000)
      : scratch(TPosition::VECCALC, 0x8000, scratch_bytes) {}

  LocalTensor<T> a{TPosition::VECIN, 0, 2048};
  LocalTensor<T> b{TPosition::VECIN, 0x2000, 2048};
  LocalTensor<T> dst{TPosition::VECOUT, 0x4000, 2048};
  LocalTensor<uint8_t> scratch;
};

// Edge values, then values of every magnitude, then values where the functions bend.
template <class T>
void FillMathInput(const LocalTensor<T>& tensor, uint32_t seed) {
  const float edges[] = {0,  -0.F, 1,    -1,    0.5,    -0.5,    1.5,      2.5,       -2.5,
                         2,  -3,   1024, 65504, 1e-40F, -1e-40F, 6e-8F,    3e38F,     -3e38F,
                         88, 89,   -100, 11,    7e4F,   1e9F,    INFINITY, -INFINITY, NAN};
  std::mt19937 random(seed);
  std::uniform_real_distribution<float> unit(-1, 1);
  for (uint32_t i = 0; i < kMathCount; ++i) {
    float value = unit(random) * (i % 4 == 0 ? 1 : i % 4 == 1 ? 12 : 4);
    if (i % 4 == 3) value = std::ldexp(value, static_cast<int>(unit(random) * 30 * sizeof(T) / 2));
    if (i < 4 * std::size(edges))
      value = edges[(i + i / std::size(edges) * seed) % std::size(edges)];
    tensor.SetValue(i, value);
  }
}

double LogisticOf(double x) { return 1 / (1 + std::exp(-x)); }

double SwishReference(double x, double beta) { return x * LogisticOf(beta * x); }

// The gate is a float, so an infinity times one that has underflowed is NaN.
double Gated(double x, double gate) { return x * static_cast<float>(gate); }

double TanhGeluOf(double x) {
  return x * LogisticOf(2 * std::sqrt(2 / M_PI) * (x + 0.044715 * x * x * x));
}

double ParabolicGeluOf(double x) {
  const double gap = std::fmin(std::abs(0.7071 * x), 1.769) - 1.769;
  return x * (std::copysign(0.5 - 0.1444 * gap * gap, x) + 0.5);
}

// From the reflection formula and the slope of lgamma, which loses half the digits.
double SlopeOfLogGamma(double x) {
  if (x == 0) return -1 / x;
  if (x < 0 && x == std::floor(x)) return NAN;
  if (x < 0) return SlopeOfLogGamma(1 - x) - M_PI / std::tan(M_PI * (x - std::round(x)));
  if (std::isinf(x)) return x;
  const long double step = x * 1e-6L;
  return static_cast<double>((std::lgamma(x + step) - std::lgamma(x - step)) / (2 * step));
}

template <class T>
struct MathCase {
  const char* name;
  void (*call)(const MathOperands<T>& x);
  double (*reference)(double a, double b);
  double ulps;                // Of a float. A half must be as good as one rounding of such a float.
  double absolute;            // For results whose formula is ill-conditioned.
  uint32_t least_scratch[2];  // For half and float, as the vendor's size functions give it.
};

#define MATH_CASE(expression, reference, ulps, absolute, half_bytes, float_bytes)                 \
  {                                                                                               \
    #expression,                                                                                  \
        [](const MathOperands<T>& x) {                                                            \
          [[maybe_unused]] const auto& [a, b, dst, scratch] = x;                                  \
          expression;                                                                             \
        },                                                                                        \
        []([[maybe_unused]] double a, [[maybe_unused]] double b) -> double { return reference; }, \
        ulps, absolute, {                                                                         \
      half_bytes, float_bytes                                                                     \
    }                                                                                             \
  }
#define MATH_UNARY(name, ...) MATH_CASE(name(dst, a, scratch, kMathCount), __VA_ARGS__)
#define MATH_BINARY(name, ...) MATH_CASE(name(dst, a, b, scratch, kMathCount), __VA_ARGS__)

template <class T>
constexpr MathCase<T> kMathCases[] = {
    MATH_UNARY(Sin, std::sin(a), 2, 0, 2048, 768),
    MATH_UNARY(Cos, std::cos(a), 2, 0, 2048, 768),
    MATH_UNARY(Tan, std::tan(a), 0.5, 0, 2560, 1024),
    MATH_UNARY(Asin, std::asin(a), 0.5, 0, 1536, 512),
    MATH_UNARY(Acos, std::acos(a), 0.5, 0, 1536, 512),
    MATH_UNARY(Atan, std::atan(a), 0.5, 0, 3072, 1280),
    MATH_UNARY(Sinh, std::sinh(a), 0.5, 0, 1024, 256),
    MATH_UNARY(Cosh, std::cosh(a), 0.5, 0, 1536, 512),
    MATH_UNARY(Tanh, std::tanh(a), 3, 0, 1024, 256),
    MATH_UNARY(Asinh, std::asinh(a), 0.5, 0, 768, 768),
    MATH_UNARY(Acosh, std::acosh(a), 0.5, 0, 512, 256),
    MATH_UNARY(Atanh, std::atanh(a), 0.5, 0, 1024, 256),
    MATH_CASE(Log(dst, a, kMathCount), std::log(a), 1, 0, 0, 0),
    MATH_UNARY(Log2, std::log2(a), 3, 0, 256, 0),
    MATH_CASE(Log10(dst, a, kMathCount), std::log10(a), 3, 0, 0, 0),
    MATH_UNARY((Exp<T, 0>), std::exp(a), 1, 0, 0, 0),
    MATH_UNARY((Exp<T, 15>), std::exp(a), 3, 0, 1024, 768),
    MATH_UNARY(Erf, std::erf(a), 2, 0, 2048, 768),
    MATH_UNARY(Erfc, std::erfc(a), 0.5, 0, 4096, 1792),
    MATH_UNARY(Lgamma, std::lgamma(a), 0.5, 0, 6656, 2048),
    MATH_UNARY(Digamma, SlopeOfLogGamma(a), 1, 1e-9, 4096, 1792),
    MATH_UNARY(Floor, std::floor(a), 0, 0, 512, 0),
    MATH_UNARY(Ceil, std::ceil(a), 0, 0, 512, 256),
    MATH_UNARY(Round, std::nearbyint(a), 0, 0, 256, 0),
    MATH_UNARY(Trunc, std::trunc(a), 0, 0, 512, 256),
    MATH_UNARY(Frac, a - std::trunc(a), 0, 0, 1024, 0),
    MATH_UNARY(Sign, (a > 0) - (a < 0), 0, 0, 768, 768),
    MATH_BINARY(Fmod, std::fmod(a, b), 0, 0, 2048, 256),
    MATH_BINARY(Power, std::pow(a, b), 0.5, 0, 2048, 1280),
    MATH_CASE(Power(dst, a, T(2), scratch, kMathCount), std::pow(a, 2), 0.5, 0, 2048, 1536),
    MATH_CASE(Power(dst, T(1.5), b, scratch, kMathCount), std::pow(1.5, b), 0.5, 0, 2048, 1536),
    MATH_CASE(ClampMax(dst, a, scratch, T(2), kMathCount), a > 2 ? 2 : a, 0, 0, 0, 0),
    MATH_CASE(ClampMin(dst, a, T(2), kMathCount), a < 2 ? 2 : a, 0, 0, 0, 0),
    MATH_UNARY(Sigmoid, LogisticOf(a), 3, 0, 256, 256),
    MATH_CASE(Silu(dst, a, kMathCount), SwishReference(a, 1), 4, 1e-42, 0, 0),
    MATH_CASE(Swish(dst, a, kMathCount, T(-0.5)), SwishReference(a, -0.5), 4, 1e-42, 0, 0),
    MATH_UNARY(Gelu, TanhGeluOf(a), 4, 2e-8, 768, 768),
    MATH_UNARY(FasterGelu, SwishReference(a, 1.702), 4, 2e-8, 768, 768),
    MATH_UNARY(FasterGeluV2, ParabolicGeluOf(a), 4, 5e-8, 768, 768),
    MATH_BINARY(GeGLU, Gated(a, TanhGeluOf(b)), 256, 1e-30, 1024, 0),
    MATH_BINARY(ReGlu, Gated(a, b < 0 ? 0 : b), 0.5, 0, 1536, 0),
    MATH_CASE(SwiGLU(dst, a, b, 2, scratch, kMathCount), Gated(a, SwishReference(b, 2)), 5, 1e-30,
              1536, 0),
};

// Whether `actual` is a rounding of some value within the tolerance of `expected`.
template <class T>
bool IsWithin(float actual, double expected, double ulps, double absolute) {
  if (std::isnan(expected)) return std::isnan(actual);
  if (std::isinf(expected)) return actual == expected;
  const double unit = expected == 0 ? 0 : std::ldexp(1, std::max(std::ilogb(expected), -126) - 23);
  // Rounding the bounds allows for half a unit.
  const double slack = (sizeof(T) == 4 ? std::max(ulps - 0.5, 0.0) : ulps) * unit + absolute;
  const auto rounded = [](double value) {
    return static_cast<float>(T(static_cast<float>(value)));
  };
  return rounded(expected - slack) <= actual && actual <= rounded(expected + slack);
}

// Returns the results, in which all NaNs are one number.
template <class T>
std::vector<float> CheckMathAccuracy(const MathCase<T>& entry) {
  std::vector<float> results;
  EXPECT_TRUE(IsClean(RunKernel([&] {
    const MathOperands<T> x(entry.least_scratch[sizeof(T) / 4]);
    FillMathInput(x.a, 0);
    FillMathInput(x.b, 5);
    x.dst.SetValue(kMathCount, 3);
    entry.call(x);
    for (uint32_t i = 0; i < kMathCount; ++i) {
      const float a = x.a.GetValue(i), b = x.b.GetValue(i), actual = x.dst.GetValue(i);
      const double expected = entry.reference(a, b);
      ASSERT_TRUE(IsWithin<T>(actual, expected, entry.ulps, entry.absolute))
          << entry.name << " of " << a << " and " << b << " is " << actual << ", off by "
          << actual - expected;
      results.push_back(std::isnan(actual) ? 12345 : actual);
    }
    EXPECT_EQ(static_cast<float>(x.dst.GetValue(kMathCount)), 3) << entry.name;
  }))) << entry.name;
  return results;
}

template <class T>
void CheckMathCases() {
  for (const MathCase<T>& entry : kMathCases<T>) {
    const std::vector<float> results = CheckMathAccuracy(entry);
    if (sizeof(T) == 4) {
      ForEachSimdTarget([&] { EXPECT_TRUE(CheckMathAccuracy(entry) == results) << entry.name; });
    }
    const uint32_t least = entry.least_scratch[sizeof(T) / 4];
    if (least == 0) continue;
    EXPECT_TRUE(IsFault(RunKernel([&] { entry.call(MathOperands<T>(least - 32)); }),
                        "out-of-bounds", {"scratch", std::to_string(least)}))
        << entry.name;
  }
}

TEST(Math, FloatsAreAccurateEverywhereOnEveryCpu) { CheckMathCases<float>(); }
TEST(Math, HalvesAreAccurateEverywhere) { CheckMathCases<half>(); }

TEST(Math, Log2OfAPowerOfTwoIsExact) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    const MathOperands<float> x;
    for (int i = 0; i < 254; ++i) x.a.SetValue(i, std::ldexp(1.F, i - 126));
    Log2(x.dst, x.a, 254);
    for (int i = 0; i < 254; ++i) ASSERT_EQ(x.dst.GetValue(i), i - 126);
  })));
}

TEST(Math, IntegersAndBfloat16) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    const MathOperands<int32_t> x;
    const int32_t powers[][3] = {{3, 4, 81}, {-2, 31, INT32_MIN}, {0, 0, 1},  {7, -1, 0},
                                 {1, -9, 1}, {-1, -3, -1},        {2, 32, 0}, {0, -2, 0}};
    for (int i = 0; i < 8; ++i) {
      x.a.SetValue(i, powers[i][0]);
      x.b.SetValue(i, powers[i][1]);
    }
    Power(x.dst, x.a, x.b, x.scratch, 8);
    for (int i = 0; i < 8; ++i) EXPECT_EQ(x.dst.GetValue(i), powers[i][2]) << i;

    const MathOperands<int16_t> y;
    Duplicate(y.a, int16_t{0x0FF0}, 35);
    Duplicate(y.b, int16_t{-256}, 35);
    Xor(y.dst, y.a, y.b, y.scratch, 35);
    EXPECT_EQ(y.dst.GetValue(34), int16_t{0x0FF0 ^ -256});

    const MathOperands<bfloat16_t> z;
    Duplicate(z.a, bfloat16_t(-1.5F), 19);
    Duplicate(z.b, bfloat16_t(0x1p100F), 19);
    ReGlu(z.dst, z.a, z.b, z.scratch, 19);
    EXPECT_EQ(static_cast<float>(z.dst.GetValue(18)), -0x1.8p100F);
  })));
  EXPECT_TRUE(IsFault(RunKernel([&] {
                        const MathOperands<int32_t> x;
                        Tanh(x.dst, x.a, x.scratch);
                      }),
                      "bad-argument", {"Tanh", "int32"}));
}

TEST(Math, AxpyAddsHalvesToFloats) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    const MathOperands<half> x;
    const auto sums = x.dst.ReinterpretCast<float>();
    Duplicate(x.a, half(2047), 531);
    Duplicate(sums, 0.5F, 531);
    Axpy(sums, x.a, half(2047), x.scratch, 531);
    EXPECT_EQ(sums.GetValue(0), 2047 * 2047 + 0.5);
    EXPECT_EQ(sums.GetValue(530), 2047 * 2047 + 0.5);
  })));
}

TEST(Math, ShortFormsTakeTheWholeSourceAndTheStackBuffer) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    TPipe pipe;
    TBuf<> buffer;
    pipe.InitBuffer(buffer, 512);
    const LocalTensor<half> src = buffer.Get<half>(40), dst = buffer.Get<half>()[128];
    Duplicate(src, half(4), 40);
    Duplicate(dst, half(7), 41);
    Power(dst, half(3), src);
    EXPECT_EQ(static_cast<float>(dst.GetValue(39)), 81);
    Log2(dst, src);
    EXPECT_EQ(static_cast<float>(dst.GetValue(39)), 2);
    SwiGLU(dst, src, src, 0);
    EXPECT_EQ(static_cast<float>(dst.GetValue(39)), 8);
    EXPECT_EQ(static_cast<float>(dst.GetValue(40)), 7);
  })));
}

TEST(Math, RuinsWhatTheDeviceWould) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    const MathOperands<float> x;
    const auto kept = x.scratch.ReinterpretCast<float>();
    Duplicate(kept, 5.F, 512);
    Duplicate(x.a, 0.F, 104);
    Ceil(x.dst, x.a, x.scratch, 104);
    EXPECT_EQ(kept.GetValue(0), 5);
    Cos<float, true>(x.dst, x.a, x.scratch, 104);
    EXPECT_EQ(x.dst.GetValue(103), 1);
    EXPECT_TRUE(std::isnan(x.a.GetValue(103)));
    EXPECT_TRUE(std::isnan(kept.GetValue(207)));
    EXPECT_EQ(kept.GetValue(208), 5);
  })));
}

TEST(Math, OverlapsFaultWhereTheDeviceGoesWrong) {
  const auto run = [](void (*body)(const MathOperands<float>&)) {
    return RunKernel([body] { body(MathOperands<float>()); });
  };
  EXPECT_TRUE(IsClean(run([](const MathOperands<float>& x) {
    Duplicate(x.a, 0.F, 70);
    Duplicate(x.b, 6.F, 70);
    Sigmoid(x.a, x.a, x.scratch, 70);
    ReGlu(x.b, x.a, x.b, 70);
    EXPECT_EQ(x.b.GetValue(69), 3);
  })));
  EXPECT_TRUE(IsFault(run([](const MathOperands<float>& x) { Silu(x.a, x.a, 64); }), "bad-argument",
                      {"Silu", "overlaps src"}));
  EXPECT_TRUE(IsFault(run([](const MathOperands<float>& x) { ReGlu(x.a, x.a, x.b, 64); }),
                      "bad-argument", {"overlaps src0"}));
  EXPECT_TRUE(IsFault(run([](const MathOperands<float>& x) { Log(x.a[8], x.a, 64); }),
                      "bad-argument", {"overlaps src"}));
  EXPECT_TRUE(IsFault(run([](const MathOperands<float>& x) {
                        Erf(x.dst, x.a, x.dst.ReinterpretCast<uint8_t>(), 64);
                      }),
                      "bad-argument", {"dst", "scratch memory"}));
  EXPECT_TRUE(IsFault(run([](const MathOperands<float>& x) { Log(x.dst, x.a[1], 64); }),
                      "misaligned", {"src"}));
}

template <class T, bool kLastAxis>
void CheckCumSum() {
  static constexpr CumSumConfig kConfig{kLastAxis, false, true};
  constexpr uint32_t kRows = 19, kColumns = sizeof(T) == 2 ? 48 : 24;
  uint32_t most = 0, least = 0;
  GetCumSumMaxMinTmpSize(TensorShape({kRows, kColumns}), sizeof(T), kLastAxis, false, most, least);
  const auto sum = [](uint32_t bytes) {
    const MathOperands<T> x(bytes);
    // The sums pass 2048, where a half would stop counting exactly.
    for (uint32_t i = 0; i < kRows * kColumns; ++i) x.a.SetValue(i, i * 37 % 501);
    CumSum<T, kConfig>(x.dst, x.b, x.a, x.scratch, {kRows, kColumns});
    for (uint32_t i = 0; i < kRows * kColumns; ++i) {
      uint32_t total = 0;
      for (uint32_t k = 0; k <= (kLastAxis ? i % kColumns : i / kColumns); ++k) {
        total += (i - k * (kLastAxis ? 1 : kColumns)) * 37 % 501;
      }
      const float expected = T(static_cast<float>(total));
      ASSERT_EQ(static_cast<float>(x.dst.GetValue(i)), expected) << i;
      if (i / kColumns != kRows - 1) continue;
      ASSERT_EQ(static_cast<float>(x.b.GetValue(i % kColumns)), expected) << i;
    }
  };
  EXPECT_TRUE(IsClean(RunKernel([&] { sum(least); })));
  if (least == 0) return;
  EXPECT_TRUE(IsFault(RunKernel([&] { sum(least - 32); }), "out-of-bounds", {"scratch"}));
}

TEST(Math, CumSumAlongEitherAxis) {
  CheckCumSum<half, true>();
  CheckCumSum<half, false>();
  CheckCumSum<float, true>();
  CheckCumSum<float, false>();
  EXPECT_TRUE(IsFault(RunKernel([] {
                        const MathOperands<float> x;
                        CumSum(x.dst, x.b, x.a, x.scratch, {2, 12});
                      }),
                      "bad-argument", {"inner 12"}));
}

TEST(Math, HostSizesAreTheDevices) {
  const TensorShape shape({10, 100}), scalar({1});
  const auto& platform = *platform_ascendc::PlatformAscendCManager::GetInstance();
  uint32_t x = 0, y = 0;
  const auto are = [&](uint32_t first, uint32_t second) { return x == first && y == second; };
  EXPECT_TRUE((GetSinMaxMinTmpSize(shape, 4, true, x, y), are(8000, 512)));
  EXPECT_TRUE((GetTanMaxMinTmpSize(shape, 2, false, x, y), are(20000, 2560)));
  EXPECT_TRUE((GetAcoshMaxMinTmpSize(scalar, 4, false, x, y), are(1024, 256)));
  EXPECT_TRUE((GetLog2MaxMinTmpSize(shape, 2, false, x, y), are(4000, 256)));
  EXPECT_TRUE((GetLgammaMaxMinTmpSize(shape, 2, false, x, y), are(52000, 6656)));
  EXPECT_TRUE((GetRoundMaxMinTmpSize(platform, shape, 2, false, x, y), are(2000, 256)));
  EXPECT_TRUE((GetClampMaxMinTmpSize(shape, 4, false, x, y), are(1000, 64)));
  EXPECT_TRUE((GetPowerMaxMinTmpSize(scalar, shape, false, 4, false, x, y), are(20256, 1536)));
  EXPECT_TRUE((GetPowerMaxMinTmpSize(shape, shape, true, 4, false, x, y), are(24000, 1536)));
  EXPECT_TRUE(
      (GetCumSumMaxMinTmpSize(TensorShape({17, 16}), 2, true, false, x, y), are(3072, 1536)));
  EXPECT_TRUE((GetGeluMaxMinTmpSize(shape, 2, x, y), are(12000, 768)));
  EXPECT_TRUE((GetSwiGLUMaxMinTmpSize(shape, 2, x, y, false), are(12000, 1536)));
  EXPECT_TRUE((GetReGluMaxMinTmpSize(shape, 4, false, x, y), are(256, 256)));
  EXPECT_TRUE((GetExpTmpBufferFactorSize(2, x, y), are(8, 0)));
  EXPECT_TRUE((GetPowerTmpBufferFactorSize(true, false, false, 2, x, y), are(14, 256)));
}

}  // namespace
}  // namespace foothill::testing
