#include <cfloat>

#include "tests/acl_compat/ascendc_library/row_tensors.h"
#include "tests/support/simd_targets.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

// Of a float result: the difference from the maximum is rounded before it is raised.
constexpr double kSoftmaxUlps = 12;
constexpr SoftmaxConfig kPackedStatistics = {true, 0, 0, SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC};
constexpr SoftmaxConfig kTrustedTiling = {false};
constexpr SoftmaxConfig kConstantRows = {false, 2, 5};

constexpr SoftMaxShapeInfo kSoftmaxShapes[] = {{1, 16, 1, 1}, {16, 48, 16, 35}, {3, 272, 3, 272}};

// From row-major order to the order in memory.
Doubles InFormat(bool nz, const SoftMaxShapeInfo& shape, const Doubles& values) {
  if (!nz) return values;
  Doubles strips;
  for (uint32_t strip = 0; strip < shape.srcK; strip += 16) {
    for (uint32_t row = 0; row < shape.srcM; ++row) {
      for (uint32_t i = 0; i < 16; ++i) strips.push_back(values[row * shape.srcK + strip + i]);
    }
  }
  return strips;
}

struct SoftmaxReference {
  SoftmaxReference(const SoftMaxShapeInfo& shape, const Doubles& x, const Doubles& old_max = {},
                   const Doubles& old_sum = {}) {
    for (uint32_t row = 0; row < shape.srcM; ++row) {
      const double* const in = &x[row * shape.srcK];
      own_max.push_back(*std::max_element(in, in + shape.oriSrcK));
      max.push_back(old_max.empty() ? own_max[row] : std::max(own_max[row], old_max[row]));
      correction.push_back(old_max.empty() ? 0 : std::exp(old_max[row] - max[row]));
      const double carried = old_max.empty() ? 0 : correction[row] * old_sum[row];
      sum.push_back(carried);
      for (uint32_t i = 0; i < shape.oriSrcK; ++i) sum[row] += std::exp(in[i] - max[row]);
      old_share.push_back(carried / sum[row]);
      for (uint32_t i = 0; i < shape.srcK; ++i) {
        exponential.push_back(std::exp(in[i] - max[row]));
        quotient.push_back(exponential.back() / sum[row]);
        logarithm.push_back((in[i] - max[row]) / std::log(10.0) - std::log10(sum[row]));
      }
    }
  }

  Doubles own_max, max, sum, correction, old_share, exponential, quotient, logarithm;
};

template <class X, class S, bool kNz>
void CheckSoftmaxForms(const SoftMaxShapeInfo& shape) {
  constexpr uint32_t kCopies = 32 / sizeof(S);
  const uint32_t rows = shape.srcM, count = rows * shape.srcK;
  RowMemory ub;
  const Doubles x = ub.Draw<X>(count, -4, 4);
  const Doubles old_max = ub.Draw<S>(rows, 0, 8), old_sum = ub.Draw<S>(rows, 1, 9);
  const SoftmaxReference first(shape, x), next(shape, x, old_max, old_sum);
  const auto src = ub.Holding<X>(InFormat(kNz, shape, x)), dst = ub.Blank<X>(count);
  const auto in_max = ub.Holding<S>(Repeated(old_max, kCopies)), max = ub.Blank<S>(rows * kCopies);
  const auto in_sum = ub.Holding<S>(Repeated(old_sum, kCopies)), sum = ub.Blank<S>(rows * kCopies);
  const auto correction = ub.Blank<X>(rows * 16);
  const auto expect = [&](const char* name, const SoftmaxReference& from, const Doubles& results) {
    ExpectValues(name, dst, InFormat(kNz, shape, results), kSoftmaxUlps);
    ExpectValues(name, max, Repeated(from.max, kCopies), 0);
    ExpectValues(name, sum, Repeated(from.sum, kCopies), kSoftmaxUlps);
  };
  const SoftMaxTiling none;
  SoftMax<X, false, false, kNz>(dst, sum, max, src, none, shape);
  expect("SoftMax", first, first.quotient);
  SoftmaxFlashV2<X, true, false, false, kNz>(dst, sum, max, src, correction, in_sum, in_max, none,
                                             shape);
  expect("SoftmaxFlashV2 as an update", next, next.exponential);
  ExpectValues("expMax", correction, Repeated(next.correction, 32 / sizeof(X)));
  SoftmaxFlashV2<X, false, false, false, kNz>(dst, sum, max, src, {}, {}, {}, none, shape);
  expect("SoftmaxFlashV2", first, first.exponential);
  if constexpr (!kNz) {
    SoftmaxFlash<X>(dst, sum, max, src, correction, in_sum, in_max, none, true, shape);
    expect("SoftmaxFlash", next, next.quotient);
    ExpectValues("expMax", correction, Repeated(next.old_share, 32 / sizeof(X)), kSoftmaxUlps);
  }
  if constexpr (std::is_same_v<X, S>) {
    LogSoftMax<X, false, kNz>(dst, sum, max, src, ub.Blank<uint8_t>(2048), {}, shape);
    ExpectValues("LogSoftMax", dst, InFormat(kNz, shape, first.logarithm), 2, 1);
  }
  Doubles known;
  for (uint32_t i = 0; i < count; ++i)
    known.push_back(std::exp(x[i] - old_max[i / shape.srcK]) / old_sum[i / shape.srcK]);
  SimpleSoftMax<X, false, false, kNz>(src, in_sum, in_max, src, none, shape);
  ExpectValues("SimpleSoftMax", src, InFormat(kNz, shape, known), kSoftmaxUlps);
}

template <class T, bool kNz>
void CheckSoftmaxGradient(const SoftMaxShapeInfo& shape) {
  const uint32_t count = shape.srcM * shape.srcK;
  RowMemory ub;
  const Doubles dy = ub.Draw<T>(count, -2, 2), y = ub.Draw<T>(count, 0, 1);
  Doubles products(shape.srcM), dx;
  for (uint32_t i = 0; i < count; ++i)
    products[i / shape.srcK] += i % shape.srcK < shape.oriSrcK ? dy[i] * y[i] : 0;
  for (uint32_t i = 0; i < count; ++i) dx.push_back((dy[i] - products[i / shape.srcK]) * y[i]);
  const auto gradient = ub.Holding<T>(InFormat(kNz, shape, dy));
  const auto src = ub.Holding<T>(InFormat(kNz, shape, y)), front = ub.Blank<T>(shape.srcM * 16);
  SoftmaxGradFront<T, false, kNz>(front, gradient, src, SoftMaxTiling(), shape);
  ExpectValues("front", front, Repeated(products, 32 / sizeof(T)));
  SoftmaxGrad<T, false, kNz>(src, gradient, src, SoftMaxTiling(), false, shape);
  ExpectValues("gradient", src, InFormat(kNz, shape, dx));
}

TEST(LibrarySoftmax, EveryFormAgreesWithItsFormula) {
  ForEachSimdTarget([] {
    for (const auto check :
         {CheckSoftmaxForms<float, float, false>, CheckSoftmaxForms<half, half, false>,
          CheckSoftmaxForms<half, float, true>, CheckSoftmaxForms<float, float, true>,
          CheckSoftmaxGradient<float, false>, CheckSoftmaxGradient<half, true>}) {
      for (const SoftMaxShapeInfo& shape : kSoftmaxShapes)
        EXPECT_TRUE(IsClean(RunKernel([&] { check(shape); })));
    }
  });
}

TEST(LibrarySoftmax, TakesTheWholeRangeOfFloats) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    RowMemory ub;
    const double max = FLT_MAX, infinity = INFINITY;
    Doubles x = {max, -max, max, -infinity, 0, 1, 2, 3, 0, -95, -200, -1e30F, -1, -2, -3, -4};
    x.resize(24, -infinity);
    const SoftMaxShapeInfo shape = {4, 8, 4, 8};
    x.insert(x.end(), {1, 2, 3, NAN, 5, 6, 7, 8});
    const SoftmaxReference reference(shape, x);
    const auto src = ub.Holding<float>(x), dst = ub.Blank<float>(32);
    SoftMax(dst, src, SoftMaxTiling(), shape);
    ExpectValues("SoftMax", dst, reference.quotient, kSoftmaxUlps);
    LogSoftMax(dst, ub.Blank<float>(32), ub.Blank<float>(32), src, ub.Blank<uint8_t>(512), {},
               shape);
    ExpectValues("LogSoftMax", dst, reference.logarithm, 2);
  })));
}

TEST(LibrarySoftmax, FlashV2UpdatesPackedStatisticsInPlace) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    RowMemory ub;
    const SoftMaxShapeInfo shape = {8, 64, 8, 64};
    const Doubles x = ub.Draw<float>(512, -3, 3), old_sum = {0, 1, 2, 3, 4, 5, 6, 7};
    const Doubles old_max = {-INFINITY, 9, 0, 1, 2, 3, 4, 5};
    const SoftmaxReference reference(shape, x, old_max, old_sum);
    const auto rows = ub.Holding<float>(x), max = ub.Holding<float>(old_max);
    const auto sum = ub.Holding<float>(old_sum), own = ub.Blank<float>(8), old = ub.Blank<float>(8);
    constexpr SoftMaxTiling kTiling = SoftMaxFlashV2TilingFunc({8, 64, 8, 64}, 4, 4, 4096, true);
    static_assert(kTiling.splitM == 8 && kTiling.rangeM == 1);
    SoftmaxFlashV2<float, true, true, true, false, kPackedStatistics>(
        rows, own, sum, max, rows, old, sum, max, kTiling, shape);
    ExpectValues("dst", rows, reference.exponential, kSoftmaxUlps);
    ExpectValues("outReduceMax", own, reference.own_max);
    ExpectValues("max", max, reference.max);
    ExpectValues("sum", sum, reference.sum, kSoftmaxUlps);
    ExpectValues("expMax", old, reference.correction);
  })));
}

// V3 takes scores that have lost alpha of their pieces' means, and gives the softmax of the scores.
TEST(LibrarySoftmax, FlashV3RestoresTheMeans) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    RowMemory ub;
    const auto mean = ub.Blank<float>(64), sum = ub.Blank<float>(64), max = ub.Blank<float>(64);
    const auto dst = ub.Blank<half>(4096), correction = ub.Blank<half>(128);
    Doubles scores;
    for (uint32_t part = 1; part <= 2; ++part) {
      const Doubles x = ub.Draw<half>(512, part - 1.0, part + 1.0);
      Doubles rows, means(8);
      for (int row = 0; row < 8; ++row) rows.insert(rows.end(), x.begin(), x.end());
      for (uint32_t i = 0; i < 512; ++i) means[i / 64] += x[i] / 64;
      for (uint32_t i = 0; i < 512; ++i) scores.push_back(x[i] + means[i / 64] * 3);
      const auto src = ub.Holding<half>(rows);
      const SoftMaxParams params = {8, 512, 8, 512, part, 8, 0.75};
      if (part == 1) {
        SoftmaxFlashV3(dst, mean, sum, max, src, correction, mean, sum, max, {}, params);
      } else {
        SoftmaxFlashV3<half, float, true>(dst, mean, sum, max, src, correction, mean, sum, max, {},
                                          params);
      }
    }
    const SoftmaxReference whole({1, 1024, 1, 1024}, scores);
    ExpectValues("dst", dst, {whole.exponential.begin() + 512, whole.exponential.end()});
    ExpectValues("sum", sum, Repeated(whole.sum, 64), kSoftmaxUlps);
    ExpectValues("correction", correction,
                 {std::exp(*std::max_element(&scores[0], &scores[512]) - whole.max[0])});
  })));
}

TEST(LibrarySoftmax, AdjustFillsTheRowsWithThatMaximum) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    RowMemory ub;
    const SoftMaxShapeInfo shape = {2, 32, 2, 32};
    const auto nd = ub.Holding<float>(Doubles(64, 5));
    const auto nz = ub.Holding<half>(Doubles(64, 5));
    const auto max = ub.Holding<float>(Repeated({3, -FLT_MAX}, 8));
    EXPECT_FALSE(AdjustSoftMaxRes(nd, max, 0x3F800000, 0.0F, shape));
    EXPECT_TRUE(
        (AdjustSoftMaxRes<float, half, false, 1>(nd, ub.Holding<half>({1, 2}), 0x3C00, 7, shape)));
    ExpectValues("ND", nd, Repeated({7, 5}, 32));
    EXPECT_TRUE((AdjustSoftMaxRes<half, float, true>(nz, max, 0xFF7FFFFF, 0, shape)));
    ExpectValues("NZ", nz, Repeated({5, 0, 5, 0}, 16));
  })));
}

TEST(LibrarySoftmax, FindsItsShapeInTheSourceTheConfigOrTheTiling) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    RowMemory ub;
    const Doubles x = ub.Draw<float>(16, -1, 1);
    auto src = ub.Holding<float>(x);
    const auto dst = ub.Blank<float>(16);
    SoftMax<float, false, false, kConstantRows>(dst, src, SoftMaxTiling());
    ExpectValues("config", dst, SoftmaxReference({2, 8, 2, 5}, x).quotient, kSoftmaxUlps);
    SoftMaxTiling tiling;
    SoftMaxTilingFunc(TensorShape({1, 16}), 4, 1024, tiling);
    SoftMax(dst, src, tiling);
    ExpectValues("tiling", dst, SoftmaxReference({1, 16, 1, 16}, x).quotient, kSoftmaxUlps);
    const uint32_t stored[] = {2, 1, 8}, original[] = {2, 1, 3};
    src.SetShapeInfo({3, stored, 3, original, DataFormat::ND});
    SoftMax(dst, src, tiling);
    ExpectValues("source", dst, SoftmaxReference({2, 8, 2, 3}, x).quotient, kSoftmaxUlps);
  })));
}

template <bool kBasicBlock = false, const SoftmaxConfig& kConfig = SOFTMAX_DEFAULT_CFG>
KernelResult RunPlainSoftmax(const SoftMaxShapeInfo& shape, uint32_t scratch_bytes = 4096) {
  return RunKernel([&] {
    RowMemory ub;
    const auto rows = ub.Holding<float>(Doubles(256, 1));
    const auto scratch = ub.Holding<uint8_t>(Doubles(scratch_bytes, 1));
    SoftMax<float, false, kBasicBlock, kConfig>(rows, rows, scratch, {}, shape);
    EXPECT_NE(scratch.GetValue(scratch_bytes - 1), 1);
  });
}

TEST(LibrarySoftmax, DemandsAndRuinsScratchMemory) {
  const uint32_t least = GetSoftMaxMinTmpSize(TensorShape({4, 64}), 4, false);
  EXPECT_TRUE(IsClean(RunPlainSoftmax({4, 64, 4, 64}, least)));
  EXPECT_TRUE(IsClean(RunPlainSoftmax({4, 64, 4, 64}, 4 * least)));
  EXPECT_TRUE(IsFault(RunPlainSoftmax({4, 64, 4, 64}, least - 32), "out-of-bounds", {"544"}));
}

TEST(LibrarySoftmax, RefusesWhatTheDeviceGetsWrong) {
  EXPECT_TRUE(IsFault(RunPlainSoftmax({}), "bad-argument", {"no shape"}));
  EXPECT_TRUE(IsFault(RunPlainSoftmax({2, 12, 2, 12}), "bad-argument", {"srcK is 12"}));
  EXPECT_TRUE(IsFault(RunPlainSoftmax({2, 8, 2, 9}), "bad-argument", {"oriSrcK is 9"}));
  EXPECT_TRUE(IsFault(RunPlainSoftmax<true>({4, 64, 4, 64}), "bad-argument", {"isBasicBlock"}));
  EXPECT_TRUE(IsFault((RunPlainSoftmax<false, kTrustedTiling>({4, 64, 4, 64})), "bad-argument",
                      {"isCheckTiling"}));
  EXPECT_TRUE(IsFault(RunPlainSoftmax({1024, 64, 1024, 64}), "out-of-bounds", {"src"}));
}

TEST(LibrarySoftmax, TilingsFitTheirScratchMemory) {
  const TensorShape shape({5, 8, 192});
  for (const bool basic_block : {false, true}) {
    const uint32_t least = GetSoftMaxFlashV2MinTmpSize(shape, 2, 4, true, basic_block);
    const uint32_t most = GetSoftMaxFlashV2MaxTmpSize(shape, 2, 4, true, basic_block);
    const uint32_t row_bytes = least / (basic_block ? 8 : 1);
    for (uint32_t bytes = least; bytes <= most; bytes += row_bytes) {
      optiling::SoftMaxTiling tiling;
      SoftMaxFlashV2TilingFunc(shape, 2, 4, bytes, tiling, true, basic_block);
      EXPECT_LE(tiling.get_splitM() * row_bytes, bytes);
      EXPECT_EQ(tiling.rangeM * tiling.splitSize + tiling.tailSplitSize, 40 * 192);
      EXPECT_TRUE(!basic_block || IsBasicBlockInSoftMax(tiling)) << bytes;
    }
  }
  SoftMaxTiling tiling;
  ::testing::internal::CaptureStderr();
  SoftMaxTilingFunc(shape, 4, 32, tiling);
  EXPECT_EQ(GetSoftMaxMaxTmpSize(shape, 3, false), 0);
  EXPECT_EQ(::testing::internal::GetCapturedStderr(),
            "foothill: SoftMaxTilingFunc: it needs 1056 bytes of scratch memory, and has 32\n"
            "foothill: GetSoftMaxMaxTmpSize: a type has 3 bytes, not 2 or 4\n");
  EXPECT_EQ(tiling.splitM, 0);
}

}  // namespace
}  // namespace foothill::testing
