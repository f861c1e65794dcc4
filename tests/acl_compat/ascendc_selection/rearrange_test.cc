// Copies, broadcasts, sequences, transposes and sorts.
#include <algorithm>

#include "tests/acl_compat/ascendc_selection/ub_model.h"
#include "tests/support/simd_targets.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

template <class T>
void CheckCopiesAndBroadcasts() {
  const Ub ub = Ub::OfNoise();
  Random random;
  for (int trial = 0; trial < 16; ++trial) {
    const RandomMask mask(random, kLanes<T>, false);
    const Strided dst = Strided::Destination(random);
    const Strided src = Strided::Source(random, kSrc0);
    const Strided blocks{kExtra, dst.block, dst.repeat};
    Ub expected = ub;
    mask.ForEachLane([&](uint32_t repeat, uint32_t lane) {
      expected.Set(dst.Of<T>(repeat, lane), ub.Get<T>(src.Of<T>(repeat, lane)));
    });
    for (uint32_t i = 0; i < mask.repeats() * kLanes<T>; ++i) {
      expected.Set(blocks.Of<T>(i / kLanes<T>, i % kLanes<T>), ub.Get<T>(kSrc1, i / kPerBlock<T>));
    }
    const Ub actual = ub.After([&] {
      Copy(At<T>(kDst), At<T>(kSrc0), mask.Apply(), mask.repeats(),
           {dst.block, src.block, dst.repeat, src.repeat});
      Brcb(At<T>(kExtra), At<T>(kSrc1), mask.repeats(), {dst.block, dst.repeat});
    });
    ASSERT_TRUE(actual.Is(expected)) << "trial " << trial;
  }
}

TEST(CopyAndBrcb, FollowTheirStrides) {
  CheckCopiesAndBroadcasts<int16_t>();
  CheckCopiesAndBroadcasts<uint32_t>();
}

TEST(Copy, TakesACountForTheLengthOfEveryRepeat) {
  const Ub ub = Ub::OfNoise();
  const Strided dst{kDst, 1, 30};
  const Strided src{kSrc0, 3, 100};
  Ub expected = ub;
  for (uint32_t i = 0; i < 3 * 150; ++i) {
    expected.Set(dst.Of<int32_t>(i / 150, i % 150),
                 ub.Get<int32_t>(src.Of<int32_t>(i / 150, i % 150)));
  }
  const Ub actual = ub.After([] {
    SetMaskCount();
    SetVectorMask<int32_t, MaskMode::COUNTER>(150);
    Copy<int32_t, false>(At<int32_t>(kDst), At<int32_t>(kSrc0), MASK_PLACEHOLDER, 3,
                         {1, 3, 30, 100});
  });
  EXPECT_TRUE(actual.Is(expected));
}

template <class T>
void CheckSequences() {
  const Ub ub = Ub::OfNoise();
  Random random;
  for (int trial = 0; trial < 12; ++trial) {
    const RandomMask mask(random, kLanes<T>, false);
    const Strided dst = Strided::Destination(random);
    const uint32_t repeats = std::min(mask.repeats(), 16U);  // Half counts exactly to 2048.
    const int count = random.Between(0, 300);
    Ub expected = ub;
    for (int i = 0; i < count; ++i) expected.Set(kExtra + i * sizeof(T), static_cast<T>(i + 5));
    mask.ForEachLane([&](int repeat, int lane) {
      if (repeat >= static_cast<int>(repeats)) return;
      expected.Set(dst.Of<T>(repeat, lane), static_cast<T>(repeat * int{kLanes<T>} + lane - 9));
    });
    const Ub actual = ub.After([&] {
      CreateVecIndex(At<T>(kExtra), T{5}, count);
      CreateVecIndex(At<T>(kDst), T{-9}, mask.Apply(), repeats, dst.block, dst.repeat);
    });
    ASSERT_TRUE(actual.Is(expected)) << "trial " << trial;
  }
}

TEST(CreateVecIndex, NumbersTheLanes) {
  CheckSequences<int16_t>();
  CheckSequences<int32_t>();
  CheckSequences<half>();
  CheckSequences<float>();
}

template <class T>
void CheckBlockTransposes() {
  constexpr uint32_t kColumns = sizeof(T) == 4 ? 8 : 16;
  const Ub ub = Ub::OfNoise();
  Random random;
  for (int trial = 0; trial < 12; ++trial) {
    const TransDataTo5HDParams params(sizeof(T) == 1 && trial % 2 == 0,
                                      sizeof(T) == 1 && trial % 4 < 2, random.Between(0, 4), 1,
                                      random.Between(0, 20));
    uint32_t dst[16];
    uint32_t src[16];
    for (uint32_t row = 0; row < 16; ++row) {
      dst[row] = kDst + (row * 7 % 16) * 256;
      src[row] = kSrc0 + (trial < 6 ? row * 3 : random.Between(0, 99)) * 32;
    }
    Ub expected = ub;
    for (uint32_t i = 0; i < params.repeatTimes * 16 * kColumns; ++i) {
      const uint32_t step = params.repeatTimes == 1 ? 1 : i / (16 * kColumns);
      const uint32_t row = i / kColumns % 16;
      const uint32_t column = i % kColumns;
      const uint32_t place = column * 16 + row;
      expected.Set(
          dst[place / kColumns] + step * params.dstRepStride * 32 + params.dstHighHalf * 16 +
              place % kColumns * sizeof(T),
          ub.Get<T>(src[row] + step * params.srcRepStride * 32 + params.srcHighHalf * 16, column));
    }
    const Ub actual = ub.After([&] {
      LocalTensor<T> tensors[2][16];
      uint64_t addresses[2][16];
      const auto listed = At<uint64_t>(4 * kRegionBytes);
      for (uint32_t i = 0; i < 32; ++i) {
        tensors[i / 16][i % 16] = At<T>((i < 16 ? dst : src)[i % 16]);
        addresses[i / 16][i % 16] = tensors[i / 16][i % 16].GetPhyAddr();
        listed.SetValue(i, addresses[i / 16][i % 16]);
      }
      if (trial % 3 == 0) TransDataTo5HD(tensors[0], tensors[1], params);
      if (trial % 3 == 1) TransDataTo5HD<T>(addresses[0], addresses[1], params);
      if (trial % 3 == 2) TransDataTo5HD<T>(listed, listed[16], params);
    });
    ASSERT_TRUE(actual.Is(expected)) << "trial " << trial;
  }
}

TEST(TransDataTo5HD, TransposesSixteenBlocks) {
  ForEachSimdTarget([] {
    CheckBlockTransposes<uint8_t>();
    CheckBlockTransposes<int16_t>();
    CheckBlockTransposes<uint32_t>();
  });
}

TEST(Transpose, TurnsASquareInPlace) {
  const Ub ub = Ub::OfNoise();
  Ub expected = ub;
  for (uint32_t i = 0; i < 256; ++i) {
    const auto value = ub.Get<uint16_t>(kSrc0, i % 16 * 16 + i / 16);
    expected.Set(kSrc0 + 2 * i, value);
    expected.Set(kDst + 2 * i, value);
  }
  const Ub actual = ub.After([] {
    Transpose(At<uint16_t>(kDst), At<uint16_t>(kSrc0), {},
              {0, 0, 16, 16, TransposeType::TRANSPOSE_ND2ND_B16});
    Transpose(At<half>(kSrc0), At<half>(kSrc0));
  });
  EXPECT_TRUE(actual.Is(expected));
}

template <class T>
void CheckChannelTransposes() {
  const Ub ub = Ub::OfNoise();
  Ub expected = ub;
  // 2 images of 3 channels of 4 by 8, there and back.
  for (uint32_t i = 0; i < 2 * 3 * 32; ++i) {
    expected.Set(kDst + (i / 96 * 96 + i % 32 * 3 + i / 32 % 3) * sizeof(T), ub.Get<T>(kSrc0, i));
    expected.Set(kSrc1 + i * sizeof(T), ub.Get<T>(kSrc0, i));
  }
  const Ub actual = ub.After([] {
    const auto work = At<uint8_t>(4 * kRegionBytes);
    Transpose(At<T>(kDst), At<T>(kSrc0), work, {2, 3, 4, 8, TransposeType::TRANSPOSE_NCHW2NHWC});
    Transpose(At<T>(kSrc1), At<T>(kDst), work, {2, 3, 4, 8, TransposeType::TRANSPOSE_NHWC2NCHW});
  });
  EXPECT_TRUE(actual.Is(expected));
}

TEST(Transpose, MovesChannelsLastAndBack) {
  CheckChannelTransposes<int8_t>();
  CheckChannelTransposes<uint16_t>();
  CheckChannelTransposes<int32_t>();
}

TEST(Transpose, RefusesWhatTheDeviceWould) {
  const auto transpose = [](uint32_t dst, uint32_t work, TransposeParamsExt params) {
    return RunKernel(
        [&] { Transpose(At<half>(dst), At<half>(kSrc0), At<uint8_t>(kUbBytes - work), params); });
  };
  constexpr auto kToLast = TransposeType::TRANSPOSE_NCHW2NHWC;
  EXPECT_TRUE(IsClean(transpose(kDst, 2560, {1, 3, 4, 4, kToLast})));
  EXPECT_TRUE(
      IsFault(transpose(kDst, 2528, {1, 3, 4, 4, kToLast}), "bad-argument", {"2528", "2560"}));
  EXPECT_TRUE(IsFault(transpose(kSrc0, 2560, {1, 3, 4, 4, kToLast}), "bad-argument", {"overlap"}));
  EXPECT_TRUE(IsFault(transpose(kDst, 2560, {1, 3, 3, 3, kToLast}), "bad-argument", {"18 bytes"}));
  EXPECT_TRUE(IsFault(transpose(kDst, 2560, {9000, 3, 4, 4, kToLast}), "out-of-bounds"));
  EXPECT_TRUE(IsFault(transpose(kDst, 32, {}), "bad-argument", {"hSize is 0", "16"}));
}

template <class T>
struct Record {
  T score;
  uint32_t index;
};

// Scores at kSrc0, with their indices at kSrc1, each `run` of them sorted.
template <class T>
std::vector<Record<T>> SortedRuns(const Ub& ub, uint32_t count, uint32_t run) {
  std::vector<Record<T>> records;
  for (uint32_t i = 0; i < count; ++i) {
    records.push_back({ub.Get<T>(kSrc0, i), ub.Get<uint32_t>(kSrc1, i)});
  }
  for (uint32_t first = 0; first < count; first += run) {
    std::stable_sort(&records[first], &records[first] + run, [](Record<T> a, Record<T> b) {
      return a.score > b.score || (a.score != a.score && b.score == b.score);
    });
  }
  return records;
}

template <class T>
void Store(Ub& ub, uint32_t at, const std::vector<Record<T>>& records) {
  for (const Record<T>& record : records) {
    ub.Set(at, uint64_t{record.index} << 32 | cce::BitsOfScalar(record.score));
    at += 8;
  }
}

template <class T>
void CheckSorts() {
  const Ub ub = Ub::Of<T>(true);
  for (const uint32_t groups : {1, 2, 4, 5, 17, 65, 128}) {
    const uint32_t count = groups * 32;
    Ub expected = ub;
    Store(expected, kDst, SortedRuns<T>(ub, count, 32));
    EXPECT_TRUE(ub.After([&] {
                    Sort32(At<T>(kDst), At<T>(kSrc0), At<uint32_t>(kSrc1), groups);
                  }).Is(expected));

    const std::vector<Record<T>> sorted = SortedRuns<T>(ub, count, count);
    Store(expected, kDst, sorted);
    for (uint32_t i = 0; i < count; ++i) {
      expected.Set(kSrc0 + i * sizeof(T), sorted[i].score);
      expected.Set(kSrc1 + i * 4, sorted[i].index);
    }
    Ub actual = ub.After([&] {
      LocalTensor<T> scores;
      Concat(scores, At<T>(kSrc0), At<T>(kExtra), groups);
      Sort<T, true>(At<T>(kDst), scores, At<uint32_t>(kSrc1), At<T>(kExtra), groups);
      Extract(At<T>(kSrc0), At<uint32_t>(kSrc1), At<T>(kDst), groups);
    });
    EXPECT_TRUE(actual.Clear(kExtra).Is(expected.Clear(kExtra))) << groups << " groups";
  }
}

TEST(Sort, IsStableAndDescendingWithNanFirst) {
  CheckSorts<half>();
  CheckSorts<float>();
}

TEST(MrgSort, RepeatsOverEqualLists) {
  Ub ub = Ub::Of<half>();
  Store(ub, kExtra, SortedRuns<half>(ub, 120, 10));
  Ub expected = ub;
  Store(expected, kDst, SortedRuns<half>(ub, 120, 40));
  const Ub actual = ub.After([] {
    const auto list = [](uint32_t i) { return At<half>(kExtra)[GetSortOffset<half>(10 * i)]; };
    const uint16_t lengths[] = {10, 10, 10, 10};
    MrgSort(At<half>(kDst), {list(0), list(1), list(2), list(3)}, {lengths, false, 15, 3});
  });
  EXPECT_TRUE(actual.Is(expected));
}

TEST(MrgSort, CanStopWhenAListEnds) {
  Ub ub;
  Store<float>(ub, kSrc0,
               {{9, 0}, {5, 1}, {4, 2}, /**/ {8, 3}, {5, 4}, /**/ {7, 5}, {5, 6}, {1, 7}});
  Ub expected = ub;
  Store<float>(expected, kDst, {{9, 0}, {8, 3}, {7, 5}, {5, 1}, {5, 4}});
  uint32_t taken[4];
  uint16_t again[4];
  const Ub actual = ub.After([&] {
    const auto first = At<float>(kSrc0);
    const uint16_t lengths[] = {3, 2, 3, 99};
    MrgSort<float, true>(At<float>(kDst),
                         {first, first[GetSortLen<float>(3)], first[GetSortLen<float>(5)], {}},
                         lengths, taken, 0b111, 1);
    GetMrgSortResult(again[0], again[1], again[2], again[3]);
  });
  EXPECT_TRUE(actual.Is(expected));
  const std::vector<uint32_t> counts = {2, 2, 1, 0};
  EXPECT_EQ(std::vector<uint32_t>(taken, taken + 4), counts);
  EXPECT_EQ(std::vector<uint32_t>(again, again + 4), counts);
}

TEST(MrgSort, RefusesWhatTheDeviceWould) {
  const auto merge = [](uint32_t dst, uint32_t second, uint16_t length, uint16_t valid) {
    return RunKernel([&] {
      const uint16_t lengths[] = {8, length, 0, 0};
      MrgSort(At<float>(dst), {At<float>(kSrc0), At<float>(second), {}, {}},
              {lengths, false, valid, 1});
    });
  };
  EXPECT_TRUE(IsFault(merge(kDst, kSrc1, 8, 5), "bad-argument", {"validBit is 5"}));
  EXPECT_TRUE(IsFault(merge(kDst, kSrc1, 4096, 3), "bad-argument", {"4096", "4095"}));
  EXPECT_TRUE(IsFault(merge(kDst, kSrc1 + 4, 8, 3), "misaligned", {"src2"}));
  EXPECT_TRUE(IsFault(merge(kSrc1 - 96, kSrc1, 8, 3), "bad-argument", {"overlaps src2"}));
}

}  // namespace
}  // namespace foothill::testing
