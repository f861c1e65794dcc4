// Instructions that move elements of Vec tiles, each against its scalar definition.
#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "pto/pto-inst.hpp"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using namespace pto;

template <class T, int kRows, int kCols, PadValue kPadding = PadValue::Null>
using Nd = Tile<TileType::Vec, T, kRows, kCols, BLayout::RowMajor, DYNAMIC, DYNAMIC,
                SLayout::NoneBox, 512, kPadding>;
using Ints = Nd<int32_t, 16, 16>;
using Nz = Tile<TileType::Vec, int32_t, 32, 24, BLayout::ColMajor, -1, -1, SLayout::RowMajor>;
using Floats = Nd<float, 1, 512>;
using IndexFormula = std::function<double(int)>;

constexpr int kKept = -7;

double Position(int i) { return i; }
double Kept(int /*i*/) { return kKept; }

// Places a tile in a slot of its own, and gives each element of its capacity a value.
template <class Tile>
Tile Filled(int slot, Tile tile, const IndexFormula& value = Kept) {
  using T = typename Tile::DType;
  TASSIGN(tile, slot * 8192);
  for (int i = 0; i < Tile::Numel; ++i) tile.data()[i] = static_cast<T>(value(i));
  return tile;
}

template <class Tile>
void ExpectAll(const char* what, const Tile& tile, const IndexFormula& expected) {
  pipe_barrier(PIPE_ALL);
  for (int i = 0; i < Tile::Numel; ++i) ASSERT_EQ(tile.data()[i], expected(i)) << what << " " << i;
}

TEST(PtoMoves, CopyWindowsAndNothingElse) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    Ints src = Filled(0, Ints(3, 5), Position);
    Ints dst = Filled(1, Ints(2, 7));
    TMOV(dst, src);
    ExpectAll("TMOV", dst, [](int i) { return i < 32 && i % 16 < 5 ? i : kKept; });
    TEXTRACT(dst, src, 4, 8);
    ExpectAll("TEXTRACT", dst, [](int i) { return i < 32 && i % 16 < 7 ? i + 72 : kKept; });
    dst = Filled(1, Ints(3, 10));
    TINSERT(dst, src, 13, 8);
    ExpectAll("TINSERT", dst,
              [](int i) { return i >= 208 && i % 16 >= 8 && i % 16 < 13 ? i - 216 : kKept; });
    dst = Filled(1, Ints(3, 10));
    TCONCAT(dst, src, src);
    ExpectAll("TCONCAT", dst,
              [](int i) { return i < 48 && i % 16 < 10 ? i / 16 * 16 + i % 16 % 5 : kKept; });

    Nz whole = Filled(2, Nz(32, 24), Position);
    Nz part = Filled(3, Nz(5, 11));
    TEXTRACT(part, whole, 16, 8);
    ExpectAll("NZ", part, [](int i) {
      return i % 256 / 8 < 5 && i / 256 * 8 + i % 8 < 11 ? i + 256 + 128 : kKept;
    });

    auto padded = Filled(4, Nd<int32_t, 17, 24, PadValueCustom(-3)>(17, 24));
    TFILLPAD_EXPAND(padded, src);
    ExpectAll("TFILLPAD", padded,
              [](int i) { return i < 72 && i % 24 < 5 ? i / 24 * 16 + i % 24 : -3; });
  })));
}

TEST(PtoMoves, JoinRaggedRowsUpToTheWidthOfDst) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    Ints src = Filled(0, Ints(16, 16), Position);
    Ints dst = Filled(1, Ints(16, 16));
    Ints lengths = Filled(2, Ints(16, 1), [](int i) { return 4 * (i / 16); });
    Ints joined = Filled(3, Ints(16, 1));
    TCONCAT(dst, src, src, joined, lengths, lengths);
    ExpectAll("rows", dst, [](int i) {
      const int row = i / 16;
      return i % 16 < 2 * row ? row * 16 + i % 16 % row : kKept;
    });
    ExpectAll("lengths", joined, [](int i) { return i % 16 == 0 ? std::min(i / 2, 64) : kKept; });
  })));
}

TEST(PtoTranspose, WorksInPlaceAndGroupsChannels) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    Ints square = Filled(0, Ints(16, 16), Position);
    Ints scratch = Filled(1, Ints(16, 16));
    TTRANS(square, square, scratch);
    ExpectAll("in place", square, [](int i) { return i % 16 * 16 + i / 16; });

    auto planar =
        Filled(2, ConvTile<TileType::Vec, int32_t, 176, Layout::NCHW, ConvTileShape<2, 11, 2, 4>>(),
               Position);
    auto grouped = Filled(
        3, ConvTile<TileType::Vec, int32_t, 256, Layout::NC1HWC0, ConvTileShape<2, 2, 2, 4, 8>>());
    const auto element = [](int image, int channel, int pixel) {
      return channel < 11 ? image * 88 + channel * 8 + pixel : 0;
    };
    TTRANS(grouped, planar, scratch);
    ExpectAll("NC1HWC0", grouped,
              [&](int i) { return element(i / 128, i / 64 % 2 * 8 + i % 8, i / 8 % 8); });
    auto fractals = Filled(
        4,
        ConvTile<TileType::Vec, int32_t, 2048, Layout::FRACTAL_Z, ConvTileShape<16, 1, 16, 8>>());
    TTRANS(fractals, grouped, scratch);
    ExpectAll("FRACTAL_Z", fractals, [&](int i) {
      return i / 8 % 16 < 2 ? element(i / 8 % 16, i / 1024 * 8 + i % 8, i / 128 % 8) : kKept;
    });
    auto sets = Filled(
        5,
        ConvTile<TileType::Vec, int32_t, 2048, Layout::GNC1HWC0, ConvTileShape<2, 3, 1, 2, 4, 8>>(),
        Position);
    for (int i = 384; i < 2048; ++i) sets.data()[i] = i;
    fractals = Filled(4, fractals);
    TTRANS(fractals, sets, scratch);
    ExpectAll("sets", fractals, [](int i) {
      return i / 8 % 16 < 3 ? i / 1024 * 1024 + i / 8 % 16 * 64 + i / 128 % 8 * 8 + i % 8 : kKept;
    });
    planar = Filled(2, planar);
    TTRANS(planar, grouped, scratch);
    ExpectAll("NCHW", planar, Position);
  })));
}

TEST(PtoGather, PicksByIndexPatternBlockAndComparison) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    const auto shuffled = [](int i) { return (i * 37 + 5) % 256; };
    Ints src = Filled(0, Ints(16, 16), [](int i) { return i + 1000; });
    Ints indices = Filled(1, Ints(16, 16), shuffled);
    Ints dst = Filled(2, Ints(16, 16));
    Ints other = Filled(3, Ints(16, 16));
    TGATHER(dst, src, indices, other);
    ExpectAll("indices", dst, [&](int i) { return shuffled(i) + 1000; });
    TSCATTER(other, dst, indices);
    ExpectAll("scatter", other, [](int i) { return i + 1000; });

    dst = Filled(2, Ints(16, 16));
    TGATHER<Ints, Ints, MaskPattern::P0100>(dst, src);
    ExpectAll("P0100", dst, [](int i) { return i < 64 ? 4 * i + 1002 : kKept; });
    dst = Filled(2, Ints(8, 16));
    TGATHER<Ints, Ints, MaskPattern::P1010, GatherAxis::GATHER_COL>(dst, src);
    ExpectAll("rows", dst, [](int i) { return i < 128 ? i + i / 16 * 16 + 1016 : kKept; });
    TSCATTER<MaskPattern::P1010, ScatterAxis::SCATTER_COL>(other, dst);
    ExpectAll("spread rows", other, [](int i) { return i / 16 % 2 == 1 ? i + 1000 : 0; });

    dst = Filled(2, Ints(16, 16));
    indices = Filled(1, Ints(16, 2), [](int i) { return 32 * (31 - i / 16 * 2 - i % 2); });
    TGATHERB(dst, src, indices);
    ExpectAll("blocks", dst, [](int i) { return (31 - i / 8) * 8 + i % 8 + 1000; });

    using Scores = Nd<float, 16, 16>;
    Scores scores = Filled(0, Scores(16, 16), [](int i) { return i % 16; });
    Ints keys = Filled(1, Ints(16, 1), [](int i) { return i / 16; });
    dst = Filled(2, Ints(16, 16));
    Ints counts = Filled(4, Ints(16, 1));
    TGATHER<Ints, Scores, Ints, Ints, Ints, CmpMode::GT>(dst, scores, keys, counts, other, 50);
    ExpectAll("GT", dst, [](int i) { return i % 16 < 15 - i / 16 ? 51 + i + i / 16 : kKept; });
    ExpectAll("counts", counts, [](int i) { return i % 16 == 0 ? 15 - i / 16 : kKept; });
  })));
}

TEST(PtoGather, FollowsThePolicyForIndicesBeyondAGlobalTable) {
  DeviceArray<int32_t> memory(160);
  std::iota(memory.data(), memory.data() + 160, 0);
  GlobalTensor<int32_t, Shape<1, 1, 1, 10, 16>, Stride<1, 1, 1, 16, 1>> table(memory.data());
  EXPECT_TRUE(IsClean(RunKernel([&] {
    Ints rows = Filled(0, Ints(1, 16), Position);
    Ints elements = Filled(1, Ints(16, 16), [](int i) { return 255 - i; });
    Ints tile = Filled(2, Ints(16, 16));
    MGATHER<Coalesce::Row, GatherOOB::Clamp>(tile, table, rows);
    ExpectAll("Clamp", tile, [](int i) { return i < 160 ? i : 144 + i % 16; });
    MGATHER<Coalesce::Elem, GatherOOB::Zero>(tile, table, elements);
    ExpectAll("Zero", tile, [](int i) { return i < 96 ? 0 : 255 - i; });
    MGATHER<Coalesce::Row, GatherOOB::Wrap>(tile, table, rows);
    ExpectAll("Wrap", tile, [](int i) { return i % 160; });
    MSCATTER<Coalesce::Row, ScatterAtomicOp::Add, ScatterOOB::Wrap>(table, tile, rows);
    MSCATTER<Coalesce::Row, ScatterAtomicOp::Add, ScatterOOB::Skip>(table, tile, rows);
  })));
  for (int i = 0; i < 160; ++i) ASSERT_EQ(memory[i], i * (i < 96 ? 4 : 3));

  EXPECT_TRUE(IsFault(RunKernel([&] {
                        Ints rows = Filled(0, Ints(1, 1), [](int) { return 1 << 20; });
                        Ints tile = Filled(1, Ints(1, 16));
                        MGATHER(tile, table, rows);
                      }),
                      "out-of-bounds", {"MGATHER"}));
}

TEST(PtoGather, TakesRowsIntoAnNzMatTile) {
  DeviceArray<int32_t> memory(256);
  std::iota(memory.data(), memory.data() + 256, 0);
  const DeviceArray<int32_t> out(256);
  using Matrix = GlobalTensor<int32_t, Shape<1, 1, 1, 16, 16>, Stride<1, 1, 1, 16, 1>>;
  Matrix table(memory.data());
  Matrix indices(memory.data() + 5);
  GlobalTensor<int32_t, TileShape2D<int32_t, 16, 16, Layout::NZ>,
               BaseShape2D<int32_t, 16, 16, Layout::NZ>, Layout::NZ>
      strips(out.data());
  const auto kernel = [&] {
    Tile<TileType::Mat, int32_t, 16, 16, BLayout::ColMajor, 16, 16, SLayout::RowMajor> tile;
    TASSIGN(tile, 0);
    Event<Op::MGATHER_MAT, Op::TSTORE_MAT> gathered =
        MGATHER<Coalesce::Row, GatherOOB::Wrap>(tile, table, indices);
    TSTORE(strips, tile, gathered);
  };
  EXPECT_TRUE(IsClean(RunKernel(kernel, 1, kCubeKernel)));
  for (int i = 0; i < 256; ++i) ASSERT_EQ(out[i], (i / 8 + 5) % 16 * 16 + i / 128 * 8 + i % 8);
}

TEST(PtoSort, SortsGroupsAndMergesThem) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    // The last group is short, and its padding ends up last.
    constexpr int kScores = 123;
    const auto score = [](int i) { return i * 47 % kScores; };
    Floats scores = Filled(0, Floats(1, kScores), score);
    auto labels = Filled(1, Nd<uint32_t, 1, 128>(1, 128), Position);
    Floats groups = Filled(2, Floats(1, 256));
    Floats sorted = Filled(3, Floats(1, 256));
    Floats scratch = Filled(4, Floats(1, 512));
    TSORT32(groups, scores, labels, scratch);
    pipe_barrier(PIPE_V);
    TMRGSORT(sorted, groups, 64);
    pipe_barrier(PIPE_ALL);
    for (int rank = 0; rank < kScores; ++rank) {
      const float* record = sorted.data() + ptrdiff_t{2} * rank;
      ASSERT_EQ(record[0], kScores - 1 - rank);
      ASSERT_EQ(score(__builtin_bit_cast(int32_t, record[1])), record[0]);
    }

    Floats evens = Filled(0, Floats(1, 8), [](int i) { return 20 - i; });
    Floats odds = Filled(1, Floats(1, 32), [](int i) { return 21 - i; });
    sorted = Filled(3, Floats(1, 16));
    MrgSortExecutedNumList taken{};
    TMRGSORT<Floats, Floats, Floats, Floats, true>(sorted, taken, scratch, evens, odds);
    ExpectAll("top", sorted, [](int i) { return i < 16 ? 21 - i / 2 - i % 2 : kKept; });
    EXPECT_EQ(taken.mrgSortList0, 4);
    EXPECT_EQ(taken.mrgSortList1, 4);
  })));
}

TEST(PtoMoves, PadInPlaceAtAnAddressTakenFromAPointer) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    Ints src = Filled(1, Ints(3, 5), Position);
    Nd<int32_t, 16, 16, PadValue::Max> dst(16, 16);
    TASSIGN(dst, reinterpret_cast<uint64_t>(src.data()));
    TFILLPAD_INPLACE(dst, src);
    ExpectAll("padded", src, [](int i) { return i < 48 && i % 16 < 5 ? i : INT32_MAX; });
  })));
}

TEST(PtoMoves, RefuseWindowsThatTheDeviceCannotReach) {
  const auto extract = [](uint16_t row, uint16_t col) {
    return RunKernel([=] {
      Ints src = Filled(0, Ints(16, 16));
      Ints dst = Filled(1, Ints(4, 4));
      TEXTRACT(dst, src, row, col);
    });
  };
  EXPECT_TRUE(IsFault(extract(0, 3), "misaligned", {"TEXTRACT", "not a multiple of 8"}));
  EXPECT_TRUE(IsFault(extract(13, 0), "out-of-bounds", {"TEXTRACT", "from row 13"}));
}

}  // namespace
}  // namespace foothill::testing
