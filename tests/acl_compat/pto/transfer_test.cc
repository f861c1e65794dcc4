// Tiles, global tensors, loads, stores and events.
#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "pto/pto-inst.hpp"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using namespace pto;
using ::testing::ElementsAre;

using Dynamic = GlobalTensor<float, Shape<>, Stride<>>;
using Small = Tile<TileType::Vec, float, 4, 8>;
using SmallGlobal = GlobalTensor<float, TileShape2D<float, 4, 8>, BaseShape2D<float, 4, 8>>;

DeviceArray<float> Counting(size_t size) {
  DeviceArray<float> numbers(size);
  std::iota(numbers.data(), numbers.data() + size, 0.0F);
  return numbers;
}

// The tile's whole capacity after loading it.
template <class Tile, class Global>
std::vector<float> Loaded(Tile tile, Global global) {
  std::vector<float> contents;
  contents.reserve(Tile::Numel);
  const auto kernel = [&] {
    TASSIGN(tile, 64);
    TLOAD(tile, global);
    for (int i = 0; i < Tile::Numel; ++i) contents.push_back(tile.GetValue(i));
  };
  EXPECT_TRUE(IsClean(RunKernel(kernel)));
  contents.resize(Tile::Numel);
  return contents;
}

TEST(PtoShapes, TakeAllFiveValuesOrOnlyTheDynamicOnes) {
  using Mixed = Shape<1, DYNAMIC, 3, DYNAMIC, 5>;
  EXPECT_THAT(Mixed(20, 40).shape, ElementsAre(1, 20, 3, 40, 5));
  EXPECT_THAT(Mixed(9, 20, 9, 40, 9).shape, ElementsAre(1, 20, 3, 40, 5));
  EXPECT_THAT(Mixed().shape, ElementsAre(1, 1, 3, 1, 5));
  EXPECT_THAT((TileShape2D<half, -1, -1, Layout::NZ>(32, 48).shape), ElementsAre(1, 3, 2, 16, 16));
  EXPECT_THAT((BaseShape2D<half, 32, 48, Layout::NZ>().stride), ElementsAre(1536, 512, 256, 16, 1));
  EXPECT_THAT((BaseShape2D<half, -1, -1, Layout::DN>(3, 5).stride), ElementsAre(15, 15, 15, 1, 3));
}

TEST(PtoLoad, FlattensFourAxesIntoRowsAndPadsTheLastBlock) {
  const DeviceArray<float> in = Counting(2000);
  using Padded = Tile<TileType::Vec, float, 16, 16, BLayout::RowMajor, 16, 3, SLayout::NoneBox, 512,
                      PadValue::Max>;
  const std::vector<float> tile =
      Loaded(Padded(), Dynamic(in.data(), Shape(2, 2, 2, 2, 3), Stride(1000, 300, 70, 10, 1)));
  for (int row = 0; row < 16; ++row) {
    const int start =
        (row >> 3) * 1000 + (row >> 2 & 1) * 300 + (row >> 1 & 1) * 70 + (row & 1) * 10;
    EXPECT_EQ(tile[row * 16 + 2], start + 2);
    EXPECT_EQ(tile[row * 16 + 7], INFINITY);
    EXPECT_TRUE(std::isnan(tile[row * 16 + 8]));
  }
}

TEST(PtoLoad, KeepsColumnMajorAndFractalLayouts) {
  const DeviceArray<float> in = Counting(1024);
  const GlobalTensor<float, Shape<1, 1, 1, 5, 3>, Stride<1, 1, 1, 1, 100>, Layout::DN> columns(
      in.data());
  EXPECT_EQ(Loaded(Tile<TileType::Vec, float, 8, 3, BLayout::ColMajor, 5, 3>(), columns)[2 * 8 + 4],
            204);

  const GlobalTensor<float, TileShape2D<float, 16, 24, Layout::NZ>,
                     BaseShape2D<float, 16, 24, Layout::NZ>, Layout::NZ>
      fractals(in.data());
  using Boxed = Tile<TileType::Vec, float, 32, 24, BLayout::ColMajor, 16, 24, SLayout::RowMajor>;
  EXPECT_EQ(Loaded(Boxed(), fractals)[2 * 32 * 8 + 9], 2 * 16 * 8 + 9);
}

TEST(PtoEvents, OrderALoadAnAddAndAnAtomicStore) {
  const DeviceArray<float> in = Counting(32);
  const DeviceArray<float> out(std::vector<float>(32));
  const auto kernel = [&] {
    Small a;
    Small b;
    TASSIGN(a, 0);
    TASSIGN<128>(b);
    SmallGlobal from(in.data());
    SmallGlobal to;
    TASSIGN(to, out.data());
    Event<Op::TLOAD, Op::TADD> loaded = TLOAD(a, from);
    Event<Op::TADD, Op::TADDS> doubled;
    Event<Op::TADDS, Op::TSTORE_VEC> computed;
    doubled = TADD(b, a, a, loaded);
    computed = TADDS(b, b, 1, doubled);
    TSTORE<Small, SmallGlobal, AtomicType::AtomicAdd>(to, b, computed);
  };
  ASSERT_TRUE(IsClean(RunKernel(kernel, 3)));
  for (int i = 0; i < 32; ++i) ASSERT_EQ(out[i], 3 * (2 * i + 1));
}

TEST(PtoEvents, WithoutOneTheRaceIsFound) {
  const DeviceArray<float> in = Counting(32);
  const auto kernel = [&] {
    Small a;
    TASSIGN(a, 0);
    SmallGlobal from(in.data());
    TLOAD(a, from);
    TABS(a, a);
  };
  EXPECT_THAT(RunKernel(kernel).printed,
              ::testing::ContainsRegex("race: V.*transfer_test.cc:[0-9]+  TABS.*  TLOAD"));
}

static_assert(PadCustom<-3> == PadValueCustom(-3));

TEST(PtoTiles, FaultWhereTheyAreMisplaced) {
  const auto absolute_at = [](int64_t offset) {
    return RunKernel([=] {
      Small tile;
      if (offset >= 0) TASSIGN(tile, offset);
      TABS(tile, tile);
    });
  };
  EXPECT_TRUE(IsClean(absolute_at(71232)));
  EXPECT_TRUE(IsClean(RunKernel([] {
    Small idle;
    TASSIGN(idle, 196608);
  })));
  EXPECT_TRUE(IsFault(absolute_at(70660), "misaligned", {"TABS", "0x11404"}));
  EXPECT_TRUE(
      IsFault(absolute_at(196608 - 96), "out-of-bounds", {"TASSIGN", "128", "196512", "196608"}));
  EXPECT_TRUE(IsFault(absolute_at(196608), "out-of-bounds", {"TABS"}));
  EXPECT_TRUE(IsFault(absolute_at(196608 + 32), "out-of-bounds", {"TASSIGN"}));
  EXPECT_TRUE(IsFault(absolute_at(-1), "bad-argument", {"TASSIGN"}));
  const auto too_many_rows = [] {
    Tile<TileType::Vec, float, 4, 8, BLayout::RowMajor, -1, 8> tile(5);
    TASSIGN(tile, 0);
    TABS(tile, tile);
  };
  EXPECT_TRUE(IsFault(RunKernel(too_many_rows), "bad-argument", {"5 valid rows", "4"}));
}

}  // namespace
}  // namespace foothill::testing
