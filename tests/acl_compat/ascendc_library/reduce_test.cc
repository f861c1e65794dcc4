#include <cmath>
#include <random>

#include "tiling/tiling_api.h"
// Without the driver, this must follow the host's headers.
#include "kernel_operator.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using namespace AscendC;
using ByRows = Pattern::Reduce::AR;
using ByColumns = Pattern::Reduce::RA;

enum class Reducer { kSum, kMean, kProduct, kMax, kMin, kAny, kAll };

template <class T>
using AxisFunction = void (*)(const LocalTensor<T>&, const LocalTensor<T>&,
                              const LocalTensor<uint8_t>&, const uint32_t*, bool);

template <class T>
struct AxisCase {
  Reducer reducer;
  decltype(&GetReduceSumMaxMinTmpSize) size;
  AxisFunction<T> forms[2][2];  // By whether it reduces rows, and whether it may reuse the source.
};

#define FOOTHILL_AXIS_CASE(T, reducer, name)                   \
  AxisCase<T> {                                                \
    Reducer::reducer, Get##name##MaxMinTmpSize, {              \
      {name<T, ByColumns, false>, name<T, ByColumns, true>}, { \
        name<T, ByRows, false>, name<T, ByRows, true>          \
      }                                                        \
    }                                                          \
  }

double DrawForReducer(Reducer reducer, uint32_t length, std::mt19937& random) {
  const bool rare = random() % (length + 1) == 0;
  if (reducer == Reducer::kAny) return rare;
  if (reducer == Reducer::kAll) return !rare;
  if (reducer == Reducer::kProduct) return 0.75 + static_cast<double>(random() % 33) / 64;
  return static_cast<double>(random() % 201) - 100;
}

double ReducePlainly(Reducer reducer, const std::vector<double>& line) {
  double sum = 0, product = 1, most = -INFINITY, least = INFINITY;
  for (const double value : line) {
    sum += value;
    product *= value;
    most = std::max(most, value);
    least = std::min(least, value);
  }
  const double results[] = {
      sum, sum / static_cast<double>(line.size()), product, most, least, most, least};
  return results[static_cast<int>(reducer)];
}

template <class T>
void CheckAxis(const AxisCase<T>& test, int type, abi::Arch arch, bool of_rows, bool reuse,
               uint32_t rows, uint32_t columns) {
  SCOPED_TRACE(::testing::Message()
               << "reducer " << static_cast<int>(test.reducer) << ", type " << type << ", " << rows
               << "x" << columns << ", " << of_rows << reuse);
  uint32_t most = 0, least = 0;
  test.size(TensorShape({rows, columns}), static_cast<ge::DataType>(type),
            of_rows ? ReducePattern::AR : ReducePattern::RA, true, reuse, most, least);
  const uint32_t pitch = arch == abi::Arch::kDav3510 ? columns : AlignUp(columns, 32 / sizeof(T));
  const uint32_t shape[] = {rows, columns}, results = shape[!of_rows];
  const auto run = [&](uint32_t scratch_bytes) {
    LocalMemAllocator<> ub;
    const auto src = ub.Alloc<T>(AlignUp(rows * pitch, 32)), dst = ub.Alloc<T>(320);
    const LocalTensor<uint8_t> scratch(TPosition::VECCALC, ub.GetCurAddr(), scratch_bytes);
    std::mt19937 random(rows);
    std::vector<std::vector<double>> lines(results);
    for (uint32_t i = 0; i < rows * columns; ++i) {
      const double value = DrawForReducer(test.reducer, shape[of_rows], random);
      src.SetValue(i / columns * pitch + i % columns, static_cast<float>(value));
      lines[of_rows ? i / columns : i % columns].push_back(value);
    }
    dst.SetValue(results, 7.0F);
    if (least != 0) scratch.SetValue(scratch_bytes - 1, 7);
    test.forms[of_rows][reuse](dst, src, scratch, shape, true);
    for (uint32_t i = 0; i < results; ++i) {
      const double expected = ReducePlainly(test.reducer, lines[i]);
      ASSERT_NEAR(static_cast<float>(dst.GetValue(i)), expected, std::abs(expected) * 1e-5) << i;
    }
    EXPECT_EQ(static_cast<float>(dst.GetValue(results)), 7);
    EXPECT_TRUE(least == 0 || scratch.GetValue(least - 1) == 0xFF);
    EXPECT_TRUE(reuse || static_cast<float>(src.GetValue(0)) == lines[0][0]);
  };
  EXPECT_TRUE(IsClean(RunKernel([&] { run(least); }, 1, kVectorKernel, arch)));
  if (least <= 32 || rows != 5) return;
  EXPECT_TRUE(IsFault(RunKernel([&] { run(least - 32); }, 1, kVectorKernel, arch), "out-of-bounds",
                      {"scratch", std::to_string(least)}));
}

template <class T>
void CheckAxes(const AxisCase<T>& test, int type, abi::Arch arch = abi::Arch::kDav2201) {
  for (const auto& [rows, columns] : {std::pair{1U, 1U}, {300U, 7U}, {4U, 128U}, {5U, 203U}}) {
    for (int form = 0; form < 4; ++form) {
      CheckAxis(test, type, arch, form / 2 != 0, form % 2 != 0, rows, columns);
    }
  }
}

TEST(LibraryReduce, ReducesRowsAndColumns) {
  CheckAxes(FOOTHILL_AXIS_CASE(float, kSum, ReduceSum), DT_FLOAT);
  CheckAxes(FOOTHILL_AXIS_CASE(float, kMean, ReduceMean), DT_FLOAT);
  CheckAxes(FOOTHILL_AXIS_CASE(float, kProduct, ReduceProd), DT_FLOAT);
  CheckAxes(FOOTHILL_AXIS_CASE(float, kMax, ReduceMax), DT_FLOAT);
  CheckAxes(FOOTHILL_AXIS_CASE(half, kMin, ReduceMin), DT_FLOAT16);
  CheckAxes(FOOTHILL_AXIS_CASE(uint8_t, kAny, ReduceAny), DT_UINT8);
  CheckAxes(FOOTHILL_AXIS_CASE(float, kAll, ReduceAll), DT_FLOAT);
}

TEST(LibraryReduce, Dav3510HasDenseRowsAndMoreTypes) {
  CheckAxes(FOOTHILL_AXIS_CASE(int64_t, kSum, ReduceSum), DT_INT64, abi::Arch::kDav3510);
  CheckAxes(FOOTHILL_AXIS_CASE(int8_t, kMin, ReduceMin), DT_INT8, abi::Arch::kDav3510);
  CheckAxes(FOOTHILL_AXIS_CASE(bfloat16_t, kMax, ReduceMax), DT_BF16, abi::Arch::kDav3510);
}

TEST(LibraryReduce, AReusedSourceIsLostButForTheResultsInIt) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    const LocalTensor<float> x(TPosition::VECCALC, 0, 32);
    const uint32_t shape[] = {4, 8};
    Duplicate(x, 2.0F, 32);
    x.SetValue(27, NAN);
    ReduceMax<float, ByColumns, true>(x[8], x, shape, true);
    for (uint32_t i = 0; i < 32; ++i) EXPECT_EQ(x.GetValue(i) == 2, i / 8 == 1 && i != 11) << i;
  })));
}

template <class T, class Total>
void CheckMeanOfRows(uint32_t n, double tolerance) {
  uint32_t most = 0, least = 0;
  GetMeanMaxMinTmpSize(n, sizeof(T), sizeof(Total), false, most, least);
  const auto run = [&](uint32_t scratch_bytes) {
    const uint32_t inner = AlignUp(n, 16);
    LocalMemAllocator<> ub;
    const auto src = ub.Alloc<T>(2 * inner), dst = ub.Alloc<T>(16);
    std::mt19937 random(n);
    double sums[2] = {};
    for (uint32_t i = 0; i < 2 * n; ++i) {
      const auto value = static_cast<float>(random() % 200);
      src.SetValue(i / n * inner + i % n, value);
      sums[i / n] += value;
    }
    Mean<T, Total>(dst, src, ub.Alloc<uint8_t>(scratch_bytes), {2, inner, n});
    for (int row = 0; row < 2; ++row) {
      EXPECT_NEAR(static_cast<float>(dst.GetValue(row)), sums[row] / n, 100 * tolerance) << n;
    }
  };
  EXPECT_TRUE(IsClean(RunKernel([&] { run(least); })));
  EXPECT_TRUE(IsFault(RunKernel([&] { run(least - 32); }), "out-of-bounds", {"scratch"}));
}

TEST(LibraryReduce, MeanAddsUpInTheTypeAskedFor) {
  CheckMeanOfRows<float, float>(1001, 0x1p-23);
  CheckMeanOfRows<half, half>(130, 0x1p-8);
  // These sums do not fit a half.
  CheckMeanOfRows<half, float>(3001, 0x1p-11);
  CheckMeanOfRows<half, float>(2048, 0x1p-11);
}

TEST(LibraryReduce, SumOfHalvesHeedsTheSaturatingMode) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    TPipe pipe;
    TBuf<> buffer;
    pipe.InitBuffer(buffer, 1024);
    const LocalTensor<half> x = buffer.Get<half>();
    Duplicate(x, half{400}, 256);
    Sum(x[256], x, {1, 256, 256});
    EXPECT_EQ(static_cast<float>(x.GetValue(256)), INFINITY);
    SetCtrlSpr<48, 48>(0);
    Sum(x[256], x, {1, 256, 256});
    EXPECT_EQ(static_cast<float>(x.GetValue(256)), 65504);
  })));
}

template <bool kReuse>
void CheckXorSum(uint32_t count, int lowest, int highest) {
  uint32_t most = 0, least = 0;
  GetReduceXorSumMaxMinTmpSize(TensorShape({count}), 2, kReuse, most, least);
  EXPECT_TRUE(IsClean(RunKernel([&] {
    LocalMemAllocator<> ub;
    const auto a = ub.Alloc<int16_t>(512), b = ub.Alloc<int16_t>(512), dst = ub.Alloc<int16_t>(16);
    std::mt19937 random(count);
    int sum = 0;
    for (uint32_t i = 0; i < count; ++i) {
      const int x = std::uniform_int_distribution(lowest, highest)(random);
      a.SetValue(i, x);
      b.SetValue(i, i % 64);
      sum += x ^ static_cast<int>(i % 64);
    }
    ReduceXorSum<int16_t, kReuse>(dst, a, b, LocalTensor<uint8_t>(TPosition::VECCALC, 4096, least),
                                  count);
    EXPECT_EQ(dst.GetValue(0), std::clamp(sum, -32768, 32767));
    EXPECT_EQ(b.GetValue(0), kReuse ? -1 : 0);
  })));
}

TEST(LibraryReduce, XorSumClampsOnlyItsResult) {
  CheckXorSum<false>(1, 5, 5);
  CheckXorSum<false>(304, -3000, 3000);
  CheckXorSum<true>(304, -3000, 3000);
  CheckXorSum<false>(48, 1000, 32767);
  CheckXorSum<true>(51, -32768, -1000);
}

TEST(LibraryReduce, RejectsWhatTheDeviceWouldGetWrong) {
  using Tensor = LocalTensor<float>;
  const auto reduce = [](uint32_t rows, uint32_t columns, bool padded, uint32_t dst_at) {
    return RunKernel([=] {
      const Tensor x(TPosition::VECCALC, 0, 256);
      const uint32_t shape[] = {rows, columns};
      ReduceSum<float, ByColumns, true>(x[dst_at], x, shape, padded);
    });
  };
  EXPECT_TRUE(IsFault(reduce(2, 5, false, 128), "bad-argument", {"not padded"}));
  EXPECT_TRUE(IsFault(reduce(0, 8, true, 128), "bad-argument", {"empty"}));
  EXPECT_TRUE(IsFault(reduce(2, 8, true, 129), "misaligned"));
  EXPECT_TRUE(IsFault(RunKernel([] {
                        Mean<float, half>(Tensor(), Tensor(), {}, {1, 8, 8});
                      }),
                      "bad-argument", {"accType"}));

  uint32_t most = 1, least = 1;
  ::testing::internal::CaptureStderr();
  GetReduceSumMaxMinTmpSize(TensorShape({4, 512}), static_cast<ge::DataType>(DT_FLOAT),
                            ReducePattern::ARA, true, false, most, least);
  EXPECT_NE(::testing::internal::GetCapturedStderr().find("AR or RA"), std::string::npos);
  EXPECT_EQ(most + least, 0U);
}

}  // namespace
}  // namespace foothill::testing
