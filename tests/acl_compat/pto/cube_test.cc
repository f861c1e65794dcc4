// The cube path, from global memory and back, against plain loops. Whole numbers keep sums exact.
#include <algorithm>
#include <array>
#include <random>

#include "pto/pto-inst.hpp"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using namespace pto;

template <class T, Layout kLayout = Layout::ND>
using Matrix = GlobalTensor<T, Shape<1, 1, 1>, Stride<1, 1, 1>, kLayout>;

// NZ, or if transposed ZN.
template <class T, int kRows, int kCols, bool kTransposed = false>
using Staged =
    Tile<TileType::Mat, T, kRows, kCols, kTransposed ? BLayout::RowMajor : BLayout::ColMajor, kRows,
         kCols, kTransposed ? SLayout::ColMajor : SLayout::RowMajor>;

constexpr int kSide = 96;
constexpr int kArea = kSide * kSide;
constexpr int kSecond = 0x10000;

template <class T>
DeviceArray<T> Random(size_t size, unsigned seed) {
  std::mt19937 random(seed);
  DeviceArray<T> values(size);
  for (size_t i = 0; i < size; ++i)
    values[i] = static_cast<T>(static_cast<float>(random() % 9) - 4);
  return values;
}

void Drain() { pipe_barrier(PIPE_ALL); }

template <class T, bool kTransposed = false>
auto Stage(const DeviceArray<T>& values, int address) {
  Staged<T, kSide, kSide, kTransposed> tile;
  Matrix<T, kTransposed ? Layout::DN : Layout::ND> from(
      values.data(), {kSide, kSide}, {kTransposed ? 1 : kSide, kTransposed ? kSide : 1});
  TASSIGN(tile, address);
  TLOAD(tile, from);
  Drain();
  return tile;
}

// Two square matrices, and the product of their parts that start at row and column 32.
template <class T, bool kTransposed = false>
struct Factors {
  using Sum = std::conditional_t<std::is_integral_v<T>, int32_t, float>;

  float Expected(int row, int col, int depth) const {
    const auto at = [](const DeviceArray<T>& matrix, int i, int j) {
      return static_cast<float>(
          matrix[kTransposed ? (j + 32) * kSide + i + 32 : (i + 32) * kSide + j + 32]);
    };
    float sum = 0;
    for (int k = 0; k < depth; ++k) sum += at(a, row, k) * at(b, k, col);
    return sum;
  }

  auto Multiply(int m, int n, int k, int times = 1) const {
    auto staged_a = Stage<T, kTransposed>(a, 0);
    auto staged_b = Stage<T, kTransposed>(b, kSecond);
    TileLeftCompact<T, 64, 64, DYNAMIC, DYNAMIC> left(m, k);
    TileRightCompact<T, 64, 64, DYNAMIC, DYNAMIC> right(k, n);
    TileAccCompact<Sum, 64, 64, DYNAMIC, DYNAMIC> sum(m, n);
    TASSIGN(left, 0);
    TASSIGN(right, 0);
    TASSIGN(sum, 0);
    left.SetKAligned(kTransposed && std::is_same_v<T, float>);
    TEXTRACT(left, staged_a, 32, 32);
    Event<Op::TEXTRACT_M2LR, Op::TMATMUL> loaded = TEXTRACT(right, staged_b, 32, 32);
    TMATMUL(sum, left, right, loaded);
    Drain();
    for (int i = 1; i < times; ++i) TMATMUL_ACC(sum, sum, left, right);
    Drain();
    return sum;
  }

  DeviceArray<T> a = Random<T>(kArea, 1);
  DeviceArray<T> b = Random<T>(kArea, 2);
};

::testing::AssertionResult RunsOnCube(const std::function<void()>& body) {
  return IsClean(RunKernel(body, 1, kCubeKernel));
}

template <class T, bool kTransposed>
void ExpectProducts() {
  using Sum = typename Factors<T>::Sum;
  const Factors<T, kTransposed> factors;
  for (const auto& size : {std::array{64, 64, 64}, {1, 7, 5}, {46, 36, 37}, {17, 15, 56}}) {
    const int m = size[0];
    const int n = size[1];
    const DeviceArray<Sum> out(static_cast<size_t>(m) * n);
    ASSERT_TRUE(RunsOnCube([&] {
      auto sum = factors.Multiply(m, n, size[2], 2);
      Matrix<Sum> to(out.data(), {m, n}, {n, 1});
      TSTORE(to, sum);
    }));
    for (int i = 0; i < m * n; ++i) {
      ASSERT_EQ(out[i], 2 * factors.Expected(i / n, i % n, size[2]))
          << i << " of " << m << " by " << n;
    }
  }
}

TEST(PtoCube, MultipliesPartsOfEitherLayout) {
  ExpectProducts<int8_t, false>();
  ExpectProducts<int8_t, true>();
  ExpectProducts<half, false>();
  ExpectProducts<bfloat16_t, true>();
  ExpectProducts<float, false>();
  ExpectProducts<float, true>();
}

TEST(PtoCube, AddsABiasToTheProductOfAVector) {
  const auto x = Random<float>(kSide, 3);
  const auto b = Random<float>(kArea, 4);
  const DeviceArray<float> out(kSide);
  ASSERT_TRUE(RunsOnCube([&] {
    Tile<TileType::Mat, float, 1, kSide> row;
    Tile<TileType::Bias, float, 1, kSide> bias;
    TileLeft<float, 1, kSide> left;
    TileRight<float, kSide, kSide> right;
    TileAcc<float, 1, kSide> sum;
    Matrix<float> from(x.data(), {1, kSide}, {kSide, 1});
    Matrix<float> to(out.data(), {1, kSide}, {kSide, 1});
    TASSIGN(row, kSecond);
    TASSIGN(bias, 0);
    TASSIGN(left, 0);
    TASSIGN(right, 0);
    TASSIGN(sum, 0);
    TLOAD(row, from);
    auto staged = Stage(b, 0);
    TMOV(left, row);
    TMOV(bias, row);
    TMOV(right, staged);
    Drain();
    TGEMV_BIAS<AccPhase::Final>(sum, left, right, bias);
    TSTORE<STPhase::Final>(to, sum);
  }));
  for (int col = 0; col < kSide; ++col) {
    float expected = x[col];
    for (int k = 0; k < kSide; ++k) expected += x[k] * b[k * kSide + col];
    ASSERT_EQ(out[col], expected) << col;
  }
}

TEST(PtoCube, InsertsAScaledResultIntoAFilledTile) {
  const Factors<int8_t> factors;
  const DeviceArray<half> out(size_t{32} * 48);
  ASSERT_TRUE(RunsOnCube([&] {
    auto sum = factors.Multiply(16, 16, 32);
    Staged<half, 32, 48> kept;
    TASSIGN(kept, 0);
    Event<Op::TEXPANDS_MAT, Op::TINSERT_A2M> filled = TEXPANDS(kept, static_cast<half>(7));
    Event<Op::TINSERT_A2M, Op::TSTORE_MAT> inserted =
        TINSERT<decltype(kept), decltype(sum), ReluPreMode::NormalRelu>(
            kept, sum, cce::BitsOfScalar(0.5F), 16, 32, filled);
    GlobalTensor<half, TileShape2D<half, 32, 48, Layout::NZ>, BaseShape2D<half, 32, 48, Layout::NZ>,
                 Layout::NZ>
        to(out.data());
    TSTORE(to, kept, inserted);
  }));
  for (int i = 0; i < 32 * 48; ++i) {
    const int row = i / 16 % 32 - 16;
    const float expected =
        i >= 1024 && row >= 0 ? std::max(factors.Expected(row, i % 16, 32) / 2, 0.0F) : 7;
    ASSERT_EQ(static_cast<float>(out[i]), expected) << i;
  }
}

TEST(PtoCube, PadsALoadedTileWithZeros) {
  const auto in = Random<half>(size_t{5} * 20, 7);
  const DeviceArray<half> out(size_t{16} * 48);
  ASSERT_TRUE(RunsOnCube([&] {
    Tile<TileType::Mat, half, 16, 48, BLayout::ColMajor, 5, 20, SLayout::RowMajor> part;
    Tile<TileType::Mat, half, 48, 16> whole;
    Matrix<half> from(in.data(), {5, 20}, {20, 1});
    Matrix<half> to(out.data(), {48, 16}, {16, 1});
    TASSIGN(part, 0);
    TASSIGN(whole, 0);
    TLOAD(part, from);
    Event<Op::TFILLPAD_MAT, Op::TSTORE_MAT> padded = TFILLPAD(part, part);
    TSTORE(to, whole, padded);
  }));
  for (int i = 0; i < 16 * 48; ++i) {
    const int row = i / 16 % 16;
    const int col = i / 256 * 16 + i % 16;
    ASSERT_EQ(static_cast<float>(out[i]),
              row < 5 && col < 20 ? static_cast<float>(in[row * 20 + col]) : 0)
        << i;
  }
}

TEST(PtoCube, ExtractsTwoNzTilesAtAnyColumn) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    Tile<TileType::Vec, int32_t, 8, 32> rows;
    Tile<TileType::Vec, int32_t, 16, 16, BLayout::ColMajor, 4, 11, SLayout::RowMajor> parts[2];
    TASSIGN(rows, 0);
    TASSIGN(parts[0], 1024);
    TASSIGN(parts[1], 2048);
    for (int i = 0; i < 8 * 32; ++i) rows.SetValue(i, i);
    Drain();
    TEXTRACT(parts[0], parts[1], rows, 1, 8, 4, 3);
    Drain();
    for (int i = 0; i < 4 * 11; ++i) {
      const int row = i / 11;
      const int col = i % 11;
      const int index = col / 8 * 128 + row * 8 + col % 8;
      EXPECT_EQ(parts[0].GetValue(index), (row + 1) * 32 + col + 8);
      EXPECT_EQ(parts[1].GetValue(index), (row + 4) * 32 + col + 3);
    }
  })));
}

TEST(PtoCube, ConvolvesAnImage) {
  const auto image = Random<half>(size_t{4} * 8 * 16, 5);
  const auto filter = Random<half>(size_t{3} * 16 * 16, 6);
  const DeviceArray<float> out(size_t{32} * 16);
  ASSERT_TRUE(RunsOnCube([&] {
    ConvTile<TileType::Mat, half, 512, Layout::NC1HWC0, ConvTileShape<1, 1, DYNAMIC, 8, 16>> pixels(
        4);
    ConvTile<TileType::Mat, half, 768, Layout::FRACTAL_Z, ConvTileShape<1, 1, 3, 16, 16>> taps;
    using Pixels = Shape<1, 1, 4, 8, 16>;
    using PixelStride = Stride<512, 512, 128, 16, 1>;
    GlobalTensor<half, Pixels, PixelStride, Layout::NC1HWC0> from_image(image.data());
    GlobalTensor<half, Shape<1, 1, 3, 16, 16>, Stride<768, 768, 256, 16, 1>, Layout::FRACTAL_Z>
        from_filter(filter.data());
    GlobalTensor<float, Pixels, PixelStride, Layout::NC1HWC0> to(out.data());
    TileLeft<half, 32, 48> left;
    TileRight<half, 48, 16> right;
    TileAcc<float, 32, 16> sum;
    TASSIGN(pixels, 0);
    TASSIGN(taps, kSecond);
    TASSIGN(left, 0);
    TASSIGN(right, 0);
    TASSIGN(sum, 0);
    TLOAD(pixels, from_image);
    TLOAD(taps, from_filter);
    Drain();
    pixels.SetFmapH(4);
    pixels.SetFmapW(8);
    pixels.SetChannelSize(16);
    pixels.SetFilterW(3);
    pixels.SetPadList(0, 2);
    pixels.SetPadValue(static_cast<half>(1));
    TIMG2COL<decltype(left), decltype(pixels), SetFmatrixMode::FMATRIX_B_AUTO>(left, pixels);
    TMOV(right, taps);
    Drain();
    TMATMUL(sum, left, right);
    Drain();
    TSTORE(to, sum);
  }));
  for (int i = 0; i < 32 * 16; ++i) {
    float expected = 0;
    for (int k = 0; k < 48; ++k) {
      const int shift = k / 16 - 2;
      const float pixel =
          i / 16 % 8 + shift < 0 ? 1 : static_cast<float>(image[(i / 16 + shift) * 16 + k % 16]);
      expected += pixel * static_cast<float>(filter[k / 16 * 256 + i % 16 * 16 + k % 16]);
    }
    ASSERT_EQ(out[i], expected) << i;
  }
}

TEST(PtoCube, PassesMoreTilesThanAPipeHasSlots) {
  constexpr int kTiles = 7;
  constexpr int kElements = 16 * 15;
  using Pipe = TPipe<2, DIR_C2V, kElements * sizeof(float), 5>;
  const Factors<half> factors;
  const DeviceArray<float> slots(size_t{5} * kElements);
  const DeviceArray<float> out(size_t{kTiles} * kElements);
  const auto kernel = [&] {
    Pipe pipe(slots.data(), 0, 0);
    for (int i = 0; i < kTiles; ++i) {
      if ASCEND_IS_AIC {
        auto sum = factors.Multiply(16, 15, i + 1);
        TPUSH<Pipe, decltype(sum), TILE_LEFT_RIGHT_ODD>(pipe, sum);
      } else {
        const int64_t part = get_subblockid();
        Tile<TileType::Vec, float, 16, 8, BLayout::RowMajor, 16, DYNAMIC> columns(8 - part);
        Matrix<float> to(&out[i * kElements + 8 * part], {16, 8 - part}, {15, 1});
        Event<Op::TLOAD, Op::TSTORE_VEC> popped =
            TPOP<Pipe, decltype(columns), TILE_LEFT_RIGHT_ODD>(pipe, columns);
        TSTORE(to, columns, popped);
      }
      Drain();
    }
  };
  ASSERT_TRUE(IsClean(RunKernel(kernel, 1, kMixKernel)));
  for (int i = 0; i < kTiles * kElements; ++i) {
    ASSERT_EQ(out[i], factors.Expected(i / 15 % 16, i % 15, i / kElements + 1)) << i;
  }
}

TEST(PtoCube, BarriersAndEventsHoldCoresUntilTheOthersArrive) {
  const DeviceArray<int32_t> counter(std::vector<int32_t>(16));
  int arrivals = 0;
  const auto kernel = [&] {
    GlobalTensor<int32_t, Shape<>, Stride<>> workspace(counter.data());
    for (int round = 1; round <= 4; ++round) {
      __atomic_add_fetch(&arrivals, 1, __ATOMIC_SEQ_CST);
      round == 2 ? SYNCALL<SyncCoreType::Mix>()
                 : SYNCALL<SyncAllMode::Soft, SyncCoreType::Mix>(workspace);
      EXPECT_GE(__atomic_load_n(&arrivals, __ATOMIC_SEQ_CST), 6 * round);
    }
    Event<Op::TMOV_A2V, Op::VECTOR, false> sent;
    if ASCEND_IS_AIC {
      __atomic_add_fetch(&arrivals, 1, __ATOMIC_SEQ_CST);
      sent.Init<3>();
    } else {
      sent.Wait<3>();
      EXPECT_GT(__atomic_load_n(&arrivals, __ATOMIC_SEQ_CST), 24);
    }
  };
  EXPECT_TRUE(IsClean(RunKernel(kernel, 2, kMixKernel)));
  EXPECT_EQ(counter[0], 18);
}

TEST(PtoCube, RefusesAPartThatIsMisplaced) {
  const auto extract = [](uint16_t row, uint16_t col) {
    const auto kernel = [&] {
      Staged<half, 32, 32> staged;
      TileLeft<half, 16, 16> left;
      TASSIGN(staged, 0);
      TASSIGN(left, 0);
      TEXTRACT(left, staged, row, col);
    };
    return RunKernel(kernel, 1, kCubeKernel);
  };
  EXPECT_TRUE(IsFault(extract(32, 0), "out-of-bounds", {"from row 32", "32 by 32"}));
  EXPECT_TRUE(IsFault(extract(0, 8), "misaligned", {"is 8, not a multiple of 16"}));
}

}  // namespace
}  // namespace foothill::testing
