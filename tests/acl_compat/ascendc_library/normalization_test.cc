#include <cfloat>
#include <numeric>

#include "tests/acl_compat/ascendc_library/row_tensors.h"
#include "tests/support/simd_targets.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

constexpr double kNormEpsilon = 0x1p-10;
constexpr LayerNormConfig kWithoutBeta = {true};
constexpr LayerNormConfig kWithVariance = {true, false, false, false};
constexpr WelfordUpdateConfig kKeepTheRest = {true};

// `set_of(i)` says whose statistics element i gets. It counts in them if i % stride < counted.
struct NormReference {
  NormReference(const Doubles& x, uint32_t sets, uint32_t stride, uint32_t counted,
                const std::function<uint32_t(uint32_t)>& set_of, bool centered = true)
      : mean(sets), variance(sets) {
    const double members = static_cast<double>(x.size()) / stride * counted / sets;
    for (uint32_t i = 0; i < x.size(); ++i)
      if (centered && i % stride < counted) mean[set_of(i)] += x[i] / members;
    for (uint32_t i = 0; i < x.size(); ++i)
      if (i % stride < counted)
        variance[set_of(i)] += std::pow(x[i] - mean[set_of(i)], 2) / members;
    for (const double value : variance) rstd.push_back(1 / std::sqrt(value + kNormEpsilon));
    for (uint32_t i = 0; i < x.size(); ++i) y.push_back((x[i] - mean[set_of(i)]) * rstd[set_of(i)]);
  }

  static NormReference OfRows(const Doubles& x, uint32_t stride, uint32_t counted,
                              bool centered = true) {
    return {x,       static_cast<uint32_t>(x.size() / stride), stride,
            counted, [=](uint32_t i) { return i / stride; },   centered};
  }

  // Gamma and beta step every `every` elements, and then start again.
  Doubles Scaled(const Doubles& gamma, const Doubles& beta, uint32_t every = 1) const {
    Doubles scaled;
    for (uint32_t i = 0; i < y.size(); ++i)
      scaled.push_back(y[i] * gamma[i / every % gamma.size()] + beta[i / every % beta.size()]);
    return scaled;
  }

  Doubles mean, variance, rstd, y;
};

// Three rows of 48 elements, of which `counted` are data.
template <class T>
struct NormOperands {
  explicit NormOperands(uint32_t counted)
      : shape({1, 3, 48, counted}),
        original({1, 3, counted}),
        rows(NormReference::OfRows(x, 48, counted)) {}

  void Expect(const char* name, const NormReference& from, const Doubles& results) const {
    ExpectValues(name, dst, results, 2, 1);
    ExpectValues(name, mean, from.mean, 1, 1);
    ExpectValues(name, variance, from.variance, 2);
  }

  RowMemory ub;
  Doubles x = ub.Draw<T>(144, -3, 5), gamma = ub.Draw<T>(48, -2, 2), beta = ub.Draw<T>(48, -1, 1);
  LocalTensor<T> src = ub.Holding<T>(x), gains = ub.Holding<T>(gamma), biases = ub.Holding<T>(beta);
  LocalTensor<T> dst = ub.Blank<T>(144), mean = ub.Blank<T>(48), variance = ub.Blank<T>(48);
  TensorShape shape, original;
  NormReference rows;
  uint32_t most = 0, least = 0;
};

// Each call gets the least scratch memory that its host function allows.
template <class T>
void CheckRowNorms(uint32_t counted) {
  NormOperands<T> o(counted);
  LayerNormTiling layer;
  GetLayerNormMaxMinTmpSize(o.shape, sizeof(T), false, o.most, o.least);
  GetLayerNormNDTilingInfo(o.shape, o.least, sizeof(T), false, layer);
  LayerNorm<T>(o.dst, o.mean, o.variance, o.src, o.gains, o.biases,
               o.ub.template Blank<uint8_t>(o.least), kNormEpsilon, layer);
  o.Expect("LayerNorm", o.rows, o.rows.Scaled(o.gamma, o.beta));

  RmsNormTiling rms;
  ASSERT_TRUE(GetRmsNormMaxMinTmpSize(o.shape, sizeof(T), o.most, o.least));
  ASSERT_TRUE(GetRmsNormTilingInfo(o.shape, o.original, o.least, sizeof(T), rms));
  RmsNorm<T>(o.dst, o.src, o.gains, o.ub.template Blank<uint8_t>(o.least), kNormEpsilon, rms);
  ExpectValues("RmsNorm", o.dst,
               NormReference::OfRows(o.x, 48, counted, false).Scaled(o.gamma, {0}));

  Doubles sum = o.ub.template Draw<half>(144, -1, 1);
  const LocalTensor<T> sublayer = o.ub.template Holding<T>(sum);
  for (uint32_t i = 0; i < 144; ++i) sum[i] = static_cast<float>(sum[i] + o.x[i] / 2);
  const NormReference deep = NormReference::OfRows(sum, 48, counted);
  DeepNormTiling tiling;
  ASSERT_TRUE(GetDeepNormMaxMinTmpSize(o.shape, sizeof(T), true, false, o.most, o.least));
  ASSERT_TRUE(GetDeepNormTilingInfo(o.shape, o.original, o.least, sizeof(T), true, false, tiling));
  DeepNorm<T, true>(o.dst, o.mean, o.variance, o.src, sublayer, o.biases, o.gains,
                    o.ub.template Blank<uint8_t>(o.least), 0.5, kNormEpsilon, tiling);
  o.Expect("DeepNorm", deep, deep.Scaled(o.gamma, o.beta));
  EXPECT_EQ(std::isnan(static_cast<float>(o.src.GetValue(143))), sizeof(T) == 4) << "reused";
}

template <class U, class T>
void CheckConfiguredNorms(uint32_t counted) {
  NormOperands<T> o(counted);
  RowMemory& ub = o.ub;
  const auto mean = ub.Blank<float>(3), rstd = ub.Blank<float>(3);
  const auto expect = [&](const char* name, Doubles results) {
    for (uint32_t i = 0; i < 144; ++i) results[i] = i % 48 < counted ? results[i] : 9;
    ExpectValues(name, o.dst, results, 4, 1);
    ExpectValues(name, mean, o.rows.mean, 1, 1);
    ExpectValues(name, rstd, o.rows.rstd);
  };
  Duplicate(o.dst, T{9}, 144);
  const TensorShape shape({3, counted});
  LayerNormSeparateTiling tiling;
  GetLayerNormMaxMinTmpSize(shape, sizeof(T), false, true, false, o.most, o.least);
  GetLayerNormNDTilingInfo(shape, o.least, sizeof(T), false, true, tiling);
  LayerNorm<U, T, false, kWithoutBeta>(o.dst, mean, rstd, o.src, ub.Holding<U>(o.gamma), {},
                                       kNormEpsilon, ub.Blank<uint8_t>(o.least), {3, counted, 48},
                                       tiling);
  expect("LayerNorm", o.rows.Scaled(o.gamma, {0}));
  Duplicate(rstd, 0.0F, 3);
  GetNormalizeMaxMinTmpSize(shape, sizeof(U), sizeof(T), false, true, false, o.most, o.least);
  Normalize<U, T, false, NLCFG_NOGAMMA>(o.dst, rstd, mean, ub.Holding<float>(o.rows.variance),
                                        o.src, {}, ub.Holding<U>(o.beta),
                                        ub.Blank<uint8_t>(o.least), kNormEpsilon, {3, counted, 48});
  expect("Normalize", o.rows.Scaled({1}, o.beta));
}

template <class T>
void CheckChannelNorms(uint32_t counted) {
  NormOperands<T> o(counted);
  RowMemory& ub = o.ub;
  const Doubles gamma(&o.gamma[0], &o.gamma[3]), beta(&o.beta[0], &o.beta[3]);
  const TensorShape batch({3, 3, 16});
  BatchNormTiling tiling;
  ASSERT_TRUE(GetBatchNormMaxMinTmpSize(batch, batch, sizeof(T), false, o.most, o.least));
  ASSERT_TRUE(GetBatchNormNDTilingInfo(batch, batch, o.least, sizeof(T), false, tiling));
  BatchNorm<T>(o.dst, o.mean, o.variance, o.src, o.gains, o.biases, ub.Blank<uint8_t>(o.least),
               kNormEpsilon, tiling);
  const NormReference columns(o.x, 48, 48, 48, [](uint32_t i) { return i % 48; });
  o.Expect("BatchNorm", columns, columns.Scaled(gamma, beta, 48));

  // Two samples of six channels in three groups, in place.
  const Doubles x = ub.Draw<T>(12 * 16, -2, 7);
  const uint32_t pixels = 9 + counted % 8;
  const TensorShape images({2, 6, 1, pixels});
  GroupNormTiling grouped;
  GetGroupNormMaxMinTmpSize(images, sizeof(T), true, 3, o.most, o.least);
  GetGroupNormNDTilingInfo(images, o.least, sizeof(T), true, 3, grouped);
  o.dst = ub.Holding<T>(x);
  GroupNorm<T, true>(o.dst, o.mean, o.variance, o.dst, o.gains, o.biases,
                     ub.Blank<uint8_t>(o.least), kNormEpsilon, grouped);
  const NormReference groups(x, 6, 16, pixels, [](uint32_t i) { return i / 32; });
  o.Expect("GroupNorm", groups,
           groups.Scaled({&o.gamma[0], &o.gamma[6]}, {&o.beta[0], &o.beta[6]}, 16));
}

// The reference differentiates numerically.
template <class T>
void CheckNormGradients(uint32_t /*counted*/) {
  NormOperands<T> o(48);
  RowMemory& ub = o.ub;
  const Doubles dy = ub.Draw<T>(144, -1, 1);
  Doubles dx, d_gamma(48), d_beta(48);
  for (uint32_t i = 0; i < 144; ++i) {
    const auto loss = [&](double step) {
      Doubles row(&o.x[i / 48 * 48], &o.x[i / 48 * 48] + 48);
      row[i % 48] += step;
      const Doubles y = NormReference::OfRows(row, 48, 48).Scaled(o.gamma, {0});
      return std::inner_product(y.begin(), y.end(), &dy[i / 48 * 48], 0.0);
    };
    dx.push_back((loss(1e-5) - loss(-1e-5)) / 2e-5);
    d_gamma[i % 48] += dy[i] * o.rows.y[i];
    d_beta[i % 48] += dy[i];
  }
  const auto gradient = ub.Holding<T>(dy), standardized = ub.Blank<T>(144);
  LayerNormGradTiling tiling;
  GetLayerNormGradMaxMinTmpSize(o.shape, sizeof(T), false, o.most, o.least);
  GetLayerNormGradNDTilingInfo(o.shape, o.least, sizeof(T), false, tiling);
  LayerNormGrad<T>(o.dst, standardized, gradient, o.src, ub.Holding<T>(o.rows.variance),
                   ub.Holding<T>(o.rows.mean), o.gains, ub.Blank<uint8_t>(o.least), kNormEpsilon,
                   tiling);
  ExpectValues("dx", o.dst, dx, 2, 1);
  LayerNormGradBetaTiling sums;
  GetLayerNormGradBetaMaxMinTmpSize(o.shape, sizeof(T), false, o.most, o.least);
  GetLayerNormGradBetaNDTilingInfo(o.shape, o.least, sizeof(T), false, sums);
  LayerNormGradBeta(o.gains, o.biases, standardized, gradient, ub.Blank<uint8_t>(o.least), sums);
  ExpectValues("gamma", o.gains, d_gamma, 2, 3);
  ExpectValues("beta", o.biases, d_beta);
}

// A row of two whole parts and one of `counted` elements.
template <class T>
void CheckWelford(uint32_t counted) {
  RowMemory ub;
  const uint32_t length = 96 + counted;
  const Doubles x = ub.Draw<T>(length, 1, 9);
  const auto src = ub.Holding<T>(x);
  auto means = ub.Holding<float>(Doubles(48)), squares = ub.Holding<float>(Doubles(48));
  auto next_means = ub.Blank<float>(48), next_squares = ub.Blank<float>(48);
  const auto mean = ub.Blank<float>(1), variance = ub.Blank<float>(1);
  for (uint32_t part = 0; part < 3; ++part) {
    WelfordUpdate<T, float, false, kKeepTheRest>(
        next_means, next_squares, means, squares, src[part * 48],
        {1, 48, part < 2 ? 48 : counted, 1 / static_cast<float>(part + 1)});
    std::swap(means, next_means);
    std::swap(squares, next_squares);
  }
  const NormReference whole = NormReference::OfRows(x, length, length);
  const WelfordFinalizePara parts = {3, 48,           3,         counted,
                                     2, 48 - counted, 1 / 48.0F, 1 / static_cast<float>(length)};
  Doubles counts(counted, 3);
  counts.resize(48, 2);
  for (const bool with_counts : {false, true}) {
    Duplicate(variance, 0.0F, 1);
    with_counts
        ? WelfordFinalize(mean, variance, means, squares, ub.Holding<int32_t>(counts), parts)
        : WelfordFinalize(mean, variance, means, squares, parts);
    ExpectValues("mean", mean, whole.mean, 4);
    ExpectValues("variance", variance, whole.variance, 4);
  }
}

TEST(LibraryNormalization, WelfordUpdateRoundsEveryStep) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    RowMemory ub;
    const auto draw = [&] { return ub.Holding<float>(ub.Draw<float>(64, -900, 900)); };
    const auto x = draw(), mean = draw(), squares = draw();
    const auto next_mean = ub.Blank<float>(64), next_squares = ub.Blank<float>(64);
    WelfordUpdate(next_mean, next_squares, mean, squares, x, {1, 64, 64, 0.3F});
    for (uint32_t i = 0; i < 64; ++i) {
      const float step = x.GetValue(i) - mean.GetValue(i);
      ASSERT_EQ(next_mean.GetValue(i), mean.GetValue(i) + step * 0.3F);
      ASSERT_EQ(next_squares.GetValue(i),
                squares.GetValue(i) + step * (x.GetValue(i) - next_mean.GetValue(i)));
    }
  })));
}

TEST(LibraryNormalization, EveryCallAgreesWithItsFormula) {
  for (const auto check :
       {CheckRowNorms<float>, CheckRowNorms<half>, CheckConfiguredNorms<float, half>,
        CheckConfiguredNorms<half, half>, CheckConfiguredNorms<float, float>,
        CheckChannelNorms<float>, CheckChannelNorms<half>, CheckNormGradients<float>,
        CheckNormGradients<half>, CheckWelford<float>, CheckWelford<half>}) {
    for (const uint32_t counted : {48, 35})
      EXPECT_TRUE(IsClean(RunKernel([&] { check(counted); })));
  }
}

TEST(LibraryNormalization, TakesTheWholeRangeOfFloatsWithTheSameBitsOnEveryCpu) {
  std::vector<Doubles> results;
  ForEachSimdTarget([&] {
    Doubles& result = results.emplace_back();
    EXPECT_TRUE(IsClean(RunKernel([&] {
      RowMemory ub;
      Doubles x = ub.Draw<float>(40, -FLT_MAX, FLT_MAX);
      for (const Doubles& row :
           {ub.Draw<float>(40, 1e6, 1e6 + 1), ub.Draw<float>(40, 0, 1e-30), Doubles(40, 3)})
        x.insert(x.end(), row.begin(), row.end());
      const auto rows = ub.Holding<float>(x), mean = ub.Blank<float>(4),
                 variance = ub.Blank<float>(4);
      LayerNormTiling tiling;
      GetLayerNormNDTilingInfo(TensorShape({1, 4, 40, 37}), 4096, 4, false, tiling);
      LayerNorm<float>(rows, mean, variance, rows, ub.Holding<float>(Doubles(40, 1)),
                       ub.Holding<float>(Doubles(40)), kNormEpsilon, tiling);
      ExpectValues("y", rows, NormReference::OfRows(x, 40, 37).y, 2, 0.01);
      EXPECT_EQ(variance.GetValue(0), INFINITY);
      for (uint32_t i = 0; i < x.size(); ++i) result.push_back(rows.GetValue(i));
    })));
    EXPECT_EQ(result, results[0]);
  });
}

TEST(LibraryNormalization, OnlyDav3510TakesBFloat16AndGivesTheVariance) {
  const auto run = [] {
    RowMemory ub;
    const auto rows = ub.Holding<bfloat16_t>(Repeated({1, 5}, 8));
    const auto mean = ub.Blank<float>(1), variance = ub.Blank<float>(1);
    LayerNormSeparateTiling tiling;
    GetLayerNormNDTilingInfo(TensorShape({1, 16}), 0, 2, false, false, tiling);
    LayerNorm<float, bfloat16_t, false, kWithVariance>(
        rows, mean, variance, rows, ub.Holding<float>(Doubles(16, 3)), {}, 0, {1, 16, 16}, tiling);
    ExpectValues("y", rows, Repeated({-3, 3}, 8));
    ExpectValues("variance", variance, {4});
  };
  EXPECT_TRUE(IsClean(RunKernel(run, 1, kVectorKernel, abi::Arch::kDav3510)));
  EXPECT_TRUE(IsFault(RunKernel(run), "bad-argument", {"isOutputRstd"}));
}

KernelResult RunRmsNorm(const RmsNormTiling& tiling, uint32_t scratch_bytes) {
  return RunKernel([&] {
    RowMemory ub;
    const auto rows = ub.Holding<float>(Doubles(256, 1));
    const auto scratch = ub.Holding<uint8_t>(Doubles(scratch_bytes, 1));
    RmsNorm(rows, rows, ub.Holding<float>(Doubles(64, 1)), scratch, 0.0F, tiling);
    EXPECT_NE(scratch.GetValue(scratch_bytes - 1), 1);
  });
}

TEST(LibraryNormalization, UsesTheScratchMemoryThatItsTilingWasMadeFor) {
  const TensorShape shape({2, 2, 64});
  optiling::RmsNormTiling tiling;
  EXPECT_TRUE(IsFault(RunRmsNorm(tiling, 544), "bad-argument", {"hLength is 0"}));
  ASSERT_TRUE(GetRmsNormTilingInfo(shape, shape, 600, 4, tiling));
  EXPECT_EQ(tiling.get_mainBsLength(), 2);
  EXPECT_TRUE(IsClean(RunRmsNorm(tiling, 544)));
  EXPECT_TRUE(IsFault(RunRmsNorm(tiling, 512), "out-of-bounds", {"544"}));
  ::testing::internal::CaptureStderr();
  EXPECT_FALSE(GetRmsNormTilingInfo(shape, shape, 600, 4, tiling, true));
  EXPECT_FALSE(GetRmsNormTilingInfo(shape, TensorShape({2, 2, 65}), 600, 4, tiling));
  EXPECT_FALSE(GetRmsNormTilingInfo(shape, shape, 256, 4, tiling));
  const std::string reasons = ::testing::internal::GetCapturedStderr();
  for (const char* reason : {"basic block", "original H", "needs 288 bytes"})
    EXPECT_NE(reasons.find(reason), std::string::npos) << reasons;
  EXPECT_TRUE(IsFault(RunRmsNorm(tiling, 544), "bad-argument", {"empty chunks"}));
}

TEST(LibraryNormalization, WelfordRefusesImpossibleParts) {
  const LocalTensor<float> none;
  const LocalTensor<uint8_t> scratch;
  EXPECT_TRUE(IsFault(RunKernel([&] {
                        WelfordUpdate(none, none, none, none, none, scratch, {1, 8, 9, 1});
                      }),
                      "bad-argument", {"abComputeLength is 9"}));
  EXPECT_TRUE(IsFault(RunKernel([&] {
                        WelfordFinalize(none, none, none, none, scratch, {2, 16, 2, 8, 0, 8, 1, 1});
                      }),
                      "bad-argument", {"tailCount is 0"}));
}

}  // namespace
}  // namespace foothill::testing
