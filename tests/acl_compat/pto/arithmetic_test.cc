// Reductions, expansions, conversions, comparisons and the like, against scalar references.
#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <random>

#include "pto/pto-inst.hpp"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using namespace pto;

// More than two repeats of floats, and not whole blocks.
constexpr int kRows = 5;
constexpr int kCols = 139;

using Formula = std::function<double(int row, int col)>;

double A(int row, int col) { return (row * 31 + col * 17) % 23 - 11; }
double B(int row, int col) { return (row * 3 + col * 5 + 2) % 4 + 1; }
double Untouched(int /*row*/, int /*col*/) { return 77; }

template <class T, int kWidth = 160, BLayout kOrder = BLayout::RowMajor>
auto Make(int slot, const Formula& value, int rows = kRows, int cols = kCols) {
  Tile<TileType::Vec, T, 8, kWidth, kOrder, DYNAMIC, DYNAMIC> tile(rows, cols);
  TASSIGN(tile, slot * 8192);
  for (int i = 0; i < tile.Numel; ++i) {
    tile.SetValue(i, static_cast<T>(static_cast<float>(value(i / kWidth, i % kWidth))));
  }
  return tile;
}

template <class T>
auto MakeColumn(int slot, const Formula& value) {
  return Make<T, 1, BLayout::ColMajor>(slot, value, kRows, 1);
}

// Also that the rest of the tile is as it was.
template <class Dst>
void Expect(const char* what, const Dst& dst, const Formula& expected) {
  pipe_barrier(PIPE_ALL);
  int wrong = 0;
  for (int i = 0; i < Dst::Numel; ++i) {
    const unsigned row = i / Dst::Cols;
    const unsigned col = i % Dst::Cols;
    const bool valid = row < dst.GetValidRow() && col < dst.GetValidCol();
    const double wanted = valid ? expected(row, col) : Untouched(0, 0);
    wrong += !(std::abs(static_cast<double>(dst.GetValue(i)) - wanted) <= std::abs(wanted) * 1e-6);
  }
  EXPECT_EQ(wrong, 0) << what;
}

#define EXPECT_TILE(dst, instruction, formula) \
  instruction;                                 \
  Expect(#instruction, dst,                    \
         [&]([[maybe_unused]] int r, [[maybe_unused]] int c) -> double { return formula; })

void RunClean(const std::function<void()>& kernel) { EXPECT_TRUE(IsClean(RunKernel(kernel))); }

struct Line {
  double sum = 0;
  double product = 1;
  double max = -HUGE_VAL;
  double min = HUGE_VAL;
  int first_max = 0;
  int first_min = 0;
};

Line Summarize(const Formula& value, bool is_row, int line, int count) {
  Line all;
  for (int i = 0; i < count; ++i) {
    const double x = is_row ? value(line, i) : value(i, line);
    all.sum += x;
    all.product *= x;
    if (x > all.max) all.max = x, all.first_max = i;
    if (x < all.min) all.min = x, all.first_min = i;
  }
  return all;
}

template <class T>
void ReduceRows() {
  auto a = Make<T>(0, A);
  auto few = Make<T>(1, B, kRows, 7);
  auto dst = Make<T, 16>(2, Untouched, kRows, 1);
  auto index = MakeColumn<uint32_t>(3, Untouched);
  const auto row = [](int r) { return Summarize(A, true, r, kCols); };
  EXPECT_TILE(dst, TROWSUM(dst, a, few), row(r).sum);
  EXPECT_TILE(dst, TROWMAX(dst, a, few), row(r).max);
  EXPECT_TILE(dst, TROWMIN(dst, a, few), row(r).min);
  EXPECT_TILE(dst, TROWPROD(dst, few, a), Summarize(B, true, r, 7).product);
  EXPECT_TILE(index, TROWARGMIN(index, a, few), row(r).first_min);
  EXPECT_TILE(index, TROWARGMAX(dst, index, a, few), row(r).first_max);
  Expect("the maxima beside their indices", dst, [&](int r, int) { return row(r).max; });
}

TEST(PtoArithmetic, ReducesRows) {
  RunClean(ReduceRows<float>);
  RunClean(ReduceRows<half>);
  RunClean(ReduceRows<int16_t>);
}

template <class T>
T TreeSum(std::vector<T> nodes) {
  while (nodes.size() > 1) {
    if (nodes.size() % 2 != 0) nodes.push_back(0);
    for (size_t i = 0; i < nodes.size(); i += 2) nodes[i / 2] = nodes[i] + nodes[i + 1];
    nodes.resize(nodes.size() / 2);
  }
  return nodes[0];
}

template <class T, int kWidth>
void SumLongRows() {
  constexpr int kHeight = 32768 / kWidth - 1;
  std::mt19937 random(kWidth);
  Tile<TileType::Vec, T, kHeight, kWidth, BLayout::RowMajor, kHeight, -1> src(kWidth);
  Tile<TileType::Vec, T, 512, 1, BLayout::ColMajor, kHeight, 1> sums;
  TASSIGN(src, 0);
  TASSIGN(sums, 0x20000);
  std::vector<T> values(kHeight * kWidth);
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = static_cast<T>(std::uniform_real_distribution<float>(-9, 9)(random));
    src.SetValue(i, values[i]);
  }
  for (const int columns : {kWidth, kWidth - 3, kWidth * 3 / 4}) {
    src.SetValidCol(columns);
    TROWSUM(sums, src, src);
    for (int row = 0; row < kHeight; ++row) {
      const T* first = &values[row * kWidth];
      ASSERT_TRUE(sums.GetValue(row) == TreeSum<T>({first, first + columns}))
          << row << " of " << columns << " columns";
    }
  }
}

TEST(PtoArithmetic, ARowSumRoundsAtEveryLevelOfItsTree) {
  for (const auto check :
       {SumLongRows<float, 128>, SumLongRows<float, 4096>, SumLongRows<float, 8192>,
        SumLongRows<half, 128>, SumLongRows<half, 1024>}) {
    RunClean(check);
  }
}

TEST(PtoArithmetic, ReducesColumnsAndPairs) {
  RunClean([] {
    auto a = Make<float>(0, A);
    auto dst = Make<float>(1, Untouched, 1);
    auto index = Make<int32_t>(2, Untouched, 1);
    auto pairs = Make<float>(3, Untouched);
    const auto column = [](int c) { return Summarize(A, false, c, kRows); };
    EXPECT_TILE(dst, TCOLSUM(dst, a), column(c).sum);
    EXPECT_TILE(dst, TCOLPROD(dst, a), column(c).product);
    EXPECT_TILE(dst, TCOLMAX(dst, a), column(c).max);
    EXPECT_TILE(dst, TCOLSUM(dst, a, pairs, true), column(c).sum);
    EXPECT_TILE(dst, TCOLMIN(dst, a), column(c).min);
    EXPECT_TILE(index, TCOLARGMAX(index, a, pairs), column(c).first_max);
    EXPECT_TILE(index, TCOLARGMIN(dst, index, a, pairs), column(c).first_min);
    EXPECT_TILE(pairs, TPAIRREDUCESUM(pairs, a), c < 69 ? A(r, 2 * c) + A(r, 2 * c + 1) : 77);
  });
}

TEST(PtoArithmetic, ExpandsEitherSource) {
  RunClean([] {
    auto a = Make<float>(0, A);
    auto dst = Make<float>(1, Untouched);
    auto column = MakeColumn<float>(2, B);
    auto blocks = Make<float, 8>(3, B, kRows, 8);
    auto row = Make<float>(4, B, 1);
    auto scratch = Make<float>(5, Untouched);
    EXPECT_TILE(dst, TROWEXPAND(dst, a), A(r, 0));
    EXPECT_TILE(dst, TROWEXPAND(dst, column), B(r, 0));
    EXPECT_TILE(dst, TROWEXPANDADD(dst, a, column), A(r, c) + B(r, 0));
    EXPECT_TILE(dst, TROWEXPANDSUB(dst, column, a), B(r, 0) - A(r, c));
    EXPECT_TILE(dst, TROWEXPANDDIV(dst, a, column, scratch), A(r, c) / B(r, 0));
    EXPECT_TILE(dst, TROWEXPANDMUL(dst, a, blocks), A(r, c) * B(r, c % 8));
    EXPECT_TILE(dst, TROWEXPANDMAX(dst, blocks, a), std::max(A(r, c), B(r, c % 8)));
    EXPECT_TILE(dst, TROWEXPANDMIN(dst, a, column), std::min(A(r, c), B(r, 0)));
    EXPECT_TILE(dst, TROWEXPANDEXPDIF(dst, a, column), std::exp(A(r, c) - B(r, 0)));
    EXPECT_TILE(dst, TCOLEXPAND(dst, row), B(0, c));
    EXPECT_TILE(dst, TCOLEXPANDADD(dst, a, row), A(r, c) + B(0, c));
    EXPECT_TILE(dst, TCOLEXPANDSUB(dst, row, a), B(0, c) - A(r, c));
    EXPECT_TILE(dst, TCOLEXPANDMUL(dst, a, row), A(r, c) * B(0, c));
    EXPECT_TILE(dst, TCOLEXPANDDIV(dst, a, row), A(r, c) / B(0, c));
    EXPECT_TILE(dst, TCOLEXPANDMAX(dst, a, row), std::max(A(r, c), B(0, c)));
    EXPECT_TILE(dst, TCOLEXPANDMIN(dst, a, row), std::min(A(r, c), B(0, c)));
    EXPECT_TILE(dst, TCOLEXPANDEXPDIF(dst, a, row), std::exp(A(r, c) - B(0, c)));
  });
}

TEST(PtoArithmetic, ComputesTheCompositeFunctions) {
  RunClean([] {
    auto a = Make<float>(0, A);
    auto b = Make<float>(1, B);
    auto dst = Make<float>(2, Untouched);
    auto i = Make<int32_t>(3, A);
    auto j = Make<int32_t>(4, B);
    auto whole = Make<int32_t>(5, Untouched);
    const auto floored = [](double x, double y) { return x - std::floor(x / y) * y; };
    EXPECT_TILE(dst, TPOW(dst, a, b, i), std::pow(A(r, c), B(r, c)));
    EXPECT_TILE(dst, TPOWS(dst, b, -1.5F, i), std::pow(B(r, c), -1.5));
    EXPECT_TILE(dst, TREM(dst, a, b, i), floored(A(r, c), B(r, c)));
    EXPECT_TILE(dst, TFMOD(dst, a, b), std::fmod(A(r, c), B(r, c)));
    EXPECT_TILE(dst, TFMODS(dst, a, -2.5F), std::fmod(A(r, c), -2.5));
    EXPECT_TILE(dst, TPRELU(dst, a, b, i), A(r, c) * (A(r, c) > 0 ? 1 : B(r, c)));
    EXPECT_TILE(whole, TPOW(whole, i, j, a), std::pow(A(r, c), B(r, c)));
    EXPECT_TILE(whole, TREMS(whole, i, -3, a), floored(A(r, c), -3));
    EXPECT_TILE(whole, TSHL(whole, i, j), A(r, c) * std::exp2(B(r, c)));
    EXPECT_TILE(whole, TSHR(whole, i, j), std::floor(A(r, c) / std::exp2(B(r, c))));
    EXPECT_TILE(whole, TXOR(whole, i, j, a), std::lround(A(r, c)) ^ std::lround(B(r, c)));
    EXPECT_TILE(whole, TXORS(whole, i, 5, a), std::lround(A(r, c)) ^ 5);
    auto shorts = Make<int16_t>(6, Untouched);
    auto divisors = Make<int16_t>(7, B);
    EXPECT_TILE(shorts, TDIVS(shorts, -16383, divisors), std::trunc(-16383 / B(r, c)));
    EXPECT_TILE(dst, (TTRI<decltype(dst), 0>(dst, -2)), c <= r - 2);
    EXPECT_TILE(dst, (TTRI<decltype(dst), 1>(dst, 136)), c >= r + 136);
  });
}

TEST(PtoArithmetic, Converts) {
  RunClean([] {
    const auto x = [](int r, int c) { return A(r, c) * 30.25; };
    auto a = Make<float>(0, x);
    auto halves = Make<half>(1, Untouched);
    auto whole = Make<int32_t>(2, Untouched);
    auto bytes = Make<int8_t>(3, Untouched);
    auto scale = MakeColumn<float>(4, B);
    auto dst = Make<float>(5, Untouched);
    const auto saturated = [](double value) { return std::clamp(std::rint(value), -128.0, 127.0); };
    const auto quantized = [&](int r, int c) { return saturated(x(r, c) * B(r, 0)); };
    EXPECT_TILE(whole, TCVT(whole, a, RoundMode::CAST_ROUND), std::round(x(r, c)));
    EXPECT_TILE(whole, TCVT(whole, a, RoundMode::CAST_NONE), std::trunc(x(r, c)));
    EXPECT_TILE(whole, TCVT(whole, a, dst, RoundMode::CAST_CEIL), std::ceil(x(r, c)));
    EXPECT_TILE(halves, TADDDEQRELU(halves, whole, whole, 0.5F, dst),
                std::max(std::ceil(x(r, c)), 0.0));
    EXPECT_TILE(halves, TADDRELUCONV(halves, a, a), std::max(2 * x(r, c), 0.0));
    EXPECT_TILE(halves, TCVT(halves, a, RoundMode::CAST_RINT), x(r, c));
    EXPECT_TILE(bytes, TCVT(bytes, halves, RoundMode::CAST_RINT, SaturationMode::ON),
                saturated(x(r, c)));
    EXPECT_TILE(bytes, TCVT(bytes, halves, dst, RoundMode::CAST_TRUNC, SaturationMode::OFF),
                static_cast<int8_t>(static_cast<int>(x(r, c))));
    EXPECT_TILE(bytes, TSUBRELUCONV(bytes, halves, halves), 0);
    EXPECT_TILE(bytes, TQUANT<QuantType::INT8_SYM>(bytes, a, scale), quantized(r, c));
    EXPECT_TILE(dst, TDEQUANT(dst, bytes, scale, scale), (quantized(r, c) - B(r, 0)) * B(r, 0));
    auto infinities = Make<half>(6, [](int, int) { return HUGE_VAL; });
    EXPECT_TILE(bytes, TCVT(bytes, infinities, dst, RoundMode::CAST_TRUNC), -1);
  });
}

TEST(PtoArithmetic, SelectsByWhatItCompared) {
  RunClean([] {
    auto a = Make<float>(0, A);
    auto b = Make<float>(1, B);
    auto dst = Make<float>(2, Untouched);
    auto mask = Make<uint8_t, 32>(3, Untouched, kRows, 18);
    const std::function<bool(double, double)> relations[] = {std::equal_to(), std::not_equal_to(),
                                                             std::less(),     std::less_equal(),
                                                             std::greater(),  std::greater_equal()};
    for (int mode = 0; mode < 6; ++mode) {
      TCMP(mask, a, b, static_cast<CmpMode>(mode));
      TSYNC<Op::VECTOR>();
      EXPECT_TILE(dst, TSELS(dst, mask, a, b, 50),
                  relations[mode](A(r, c), B(r, c)) ? A(r, c) : 50);
    }
    TCMPS(mask, a, b, CmpMode::LT);
    TSYNC<Op::VECTOR>();
    EXPECT_TILE(dst, TSEL(dst, mask, a, b, mask), A(r, c) < B(0, 0) ? A(r, c) : B(r, c));
    TCMPS(mask, a, NAN, CmpMode::NE);
    TSYNC<Op::VECTOR>();
    EXPECT_TILE(dst, TSEL(dst, mask, a, b, mask), A(r, c));
  });
}

TEST(PtoArithmetic, ViewsShareMemory) {
  RunClean([] {
    auto a = Make<float>(1, A);
    Tile<TileType::Vec, float, 1, 8 * 160> flat;
    TRESHAPE(flat, a);
    EXPECT_EQ(flat.GetValue(163), A(1, 3));
    TSUBVIEW(flat, a, 2, 8);
    EXPECT_EQ(flat.GetValue(1), A(2, 9));
  });
}

// The flag orders the store after the scalar pipe only.
KernelResult CountDownAndStore(bool with_scratch, const DeviceArray<int32_t>& out) {
  return RunKernel([&] {
    using Row = Tile<TileType::Vec, int32_t, 1, 200>;
    Row row;
    Row scratch;
    TASSIGN(row, 0);
    TASSIGN(scratch, 1024);
    GlobalTensor<int32_t, Shape<1, 1, 1, 1, 200>, Stride<1, 1, 1, 200, 1>> global(out.data());
    with_scratch ? TCI<Row, Row, int32_t, 1>(row, 3, scratch) : TCI<Row, int32_t, 1>(row, 3);
    set_flag(PIPE_S, PIPE_MTE3, EVENT_ID0);
    wait_flag(PIPE_S, PIPE_MTE3, EVENT_ID0);
    TSTORE(global, row);
  });
}

TEST(PtoSequence, WithoutScratchRunsOnTheScalarPipe) {
  const DeviceArray<int32_t> out(200);
  EXPECT_TRUE(IsClean(CountDownAndStore(false, out)));
  for (int i = 0; i < 200; ++i) ASSERT_EQ(out[i], 3 - i);
}

TEST(PtoSequence, WithScratchRunsOnTheVectorPipe) {
  const DeviceArray<int32_t> out(200);
  EXPECT_THAT(CountDownAndStore(true, out).printed,
              ::testing::ContainsRegex("race: MTE3.*  TSTORE.*  TCI"));
  for (int i = 0; i < 200; ++i) ASSERT_EQ(out[i], 3 - i);
}

}  // namespace
}  // namespace foothill::testing
