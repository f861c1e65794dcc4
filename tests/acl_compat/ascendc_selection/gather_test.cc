#include "tests/acl_compat/ascendc_selection/ub_model.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

// Offsets at kExtra, each a multiple of `unit`.
Ub WithOffsets(Ub ub, uint32_t unit) {
  Random random;
  for (uint32_t at = 0; at < kRegionBytes; at += 4) {
    ub.Set(kExtra + at, random.Between(0, 16000 / unit) * unit);
  }
  return ub;
}

template <class T>
void CheckGathers() {
  const Ub ub = WithOffsets(Ub::OfNoise(), sizeof(T));
  const auto element = [&](uint32_t base, uint32_t i) {
    return ub.Get<T>(kSrc0 + base + ub.Get<uint32_t>(kExtra, i));
  };
  Random random;
  for (int trial = 0; trial < 20; ++trial) {
    const RandomMask mask(random, kLanes<T>);
    const Strided dst{kDst, 1, static_cast<uint8_t>(random.Between(8, 10))};
    const uint32_t base = random.Between(0, 9) * sizeof(T);
    const uint32_t count = random.Between(0, 500);
    Ub expected = ub;
    for (uint32_t i = 0; i < count; ++i) expected.Set(kSrc1 + i * sizeof(T), element(base, i));
    mask.ForEachLane([&](uint32_t repeat, uint32_t lane) {
      expected.Set(dst.Of<T>(repeat, lane), element(base, repeat * kLanes<T> + lane));
    });
    const Ub actual = ub.After([&] {
      Gather(At<T>(kSrc1), At<T>(kSrc0), At<uint32_t>(kExtra), base, count);
      Gather(At<T>(kDst), At<T>(kSrc0), At<uint32_t>(kExtra), base, mask.Apply(), mask.repeats(),
             dst.repeat);
    });
    ASSERT_TRUE(actual.Is(expected)) << "trial " << trial;
  }
}

TEST(Gather, TakesEachLaneFromItsOffset) {
  CheckGathers<uint16_t>();
  CheckGathers<int32_t>();
}

TEST(Gatherb, TakesWholeBlocks) {
  const Ub ub = WithOffsets(Ub::OfNoise(), 32);
  const Strided dst{kDst, 2, 17};
  Ub expected = ub;
  for (uint32_t i = 0; i < 5 * 64; ++i) {
    expected.Set(dst.Of<uint32_t>(i / 64, i % 64),
                 ub.Get<uint32_t>(kSrc0 + ub.Get<uint32_t>(kExtra, i / 8), i % 8));
  }
  const Ub actual = ub.After([] {
    SetMaskCount();
    Gatherb(At<uint32_t>(kDst), At<uint32_t>(kSrc0), At<uint32_t>(kExtra), 5, {2, 17});
  });
  EXPECT_TRUE(actual.Is(expected));
}

// Gathers elements 0, 16 and 32, while a copy writes one block of the same table.
KernelResult GatherBesideCopy(uint32_t block) {
  const DeviceArray<float> input(std::vector<float>(8));
  return RunKernel([&] {
    GlobalTensor<float> global;
    global.SetGlobalBuffer(input.data());
    for (uint32_t i = 0; i < 3; ++i) At<uint32_t>(kExtra).SetValue(i, i * 64);
    DataCopy(At<float>(kSrc0 + block * 32), global, 8);
    Gather(At<float>(kDst), At<float>(kSrc0), At<uint32_t>(kExtra), 0, 3);
  });
}

TEST(Gather, RacesOnlyWithWhatItReads) {
  EXPECT_TRUE(IsClean(GatherBesideCopy(3)));
  EXPECT_NE(GatherBesideCopy(4).printed.find("race"), std::string::npos);
}

TEST(Gather, NamesABadOffset) {
  const auto gather = [](uint32_t offset) {
    return RunKernel([&] {
      for (uint32_t i = 0; i < 3; ++i) At<uint32_t>(kExtra).SetValue(i, i == 2 ? offset : 0);
      Gather(At<float>(kDst), At<float>(kSrc0), At<uint32_t>(kExtra), 0, 3);
    });
  };
  EXPECT_TRUE(IsClean(gather(kUbBytes - kSrc0 - 4)));
  EXPECT_TRUE(IsFault(gather(kUbBytes - kSrc0), "out-of-bounds", {"offset 2 is 163840"}));
  EXPECT_TRUE(IsFault(gather(6), "misaligned", {"offset 2 is 6", "multiple of 4"}));
}

template <class T>
void CheckMaskedGathers() {
  const Ub ub = Ub::OfNoise();
  Random random;
  for (int trial = 0; trial < 48; ++trial) {
    const uint8_t pattern = trial % 8;
    const bool counts = trial / 8 % 2 == 1;
    const uint32_t length = counts ? random.Between(1, 400) : kLanes<T>;
    const Strided src = Strided::Source(random, kSrc0);
    const GatherMaskParams params(src.block, random.Between(1, 9), src.repeat,
                                  random.Between(0, 2));
    Ub expected = ub;
    uint64_t expected_kept = 0;
    for (uint32_t i = 0; i < params.repeatTimes * length; ++i) {
      const uint32_t repeat = i / length;
      const uint32_t lane = i % length;
      const bool keeps[] = {ub.Bit(kExtra + repeat * params.src1RepeatStride * 32, lane),
                            lane % 2 == 0,
                            lane % 2 == 1,
                            lane % 4 == 0,
                            lane % 4 == 1,
                            lane % 4 == 2,
                            lane % 4 == 3,
                            true};
      if (!keeps[pattern]) continue;
      expected.Set(kDst + expected_kept++ * sizeof(T), ub.Get<T>(src.Of<T>(repeat, lane)));
    }
    uint64_t kept = 0;
    const Ub actual = ub.After([&] {
      if (pattern == 0) {
        GatherMask(At<T>(kDst), At<T>(kSrc0), At<T>(kExtra), counts, length, params, kept);
      } else {
        GatherMask(At<T>(kDst), At<T>(kSrc0), pattern, counts, length, params, kept);
      }
    });
    ASSERT_TRUE(actual.Is(expected)) << "trial " << trial;
    EXPECT_EQ(kept, expected_kept);
  }
}

TEST(GatherMask, PacksTheLanesWhoseBitIsSet) {
  CheckMaskedGathers<uint16_t>();
  CheckMaskedGathers<uint32_t>();
}

TEST(GatherMask, RunsOnceWhenItCountsAndIsGivenNoRepeats) {
  uint64_t kept = 0;
  EXPECT_TRUE(IsClean(RunKernel([&] {
    GatherMask(At<float>(kDst), At<float>(kDst), 1, true, 301, {1, 0, 8, 0}, kept);
  })));
  EXPECT_EQ(kept, 151U);
}

TEST(GatherMask, SupersededFormsLeaveTheCountInARegister) {
  int64_t kept[2] = {};
  EXPECT_TRUE(IsClean(RunKernel([&] {
    GatherMask(At<half>(kDst), At<half>(kSrc0), 3, {1, 2, 8, 0});
    kept[0] = GetGatherMaskRemainCount();
    At<uint64_t>(kExtra).SetValue(0, 0b10110);
    GatherMask(At<float>(kDst), At<float>(kSrc0), At<float>(kExtra), 0, {1, 2, 8, 0});
    kept[1] = GetGatherMaskRemainCount();
  })));
  EXPECT_EQ(kept[0], 64);
  EXPECT_EQ(kept[1], 6);
}

TEST(GatherMask, RefusesWhatTheDeviceWould) {
  const auto gather = [](uint32_t dst, uint8_t pattern) {
    return RunKernel([&] {
      uint64_t kept = 0;
      GatherMask(At<float>(dst), At<float>(kSrc0), pattern, false, 0, {1, 1, 8, 0}, kept);
    });
  };
  EXPECT_TRUE(IsFault(gather(kDst, 8), "bad-argument", {"src1Pattern is 8", "1 to 7"}));
  EXPECT_TRUE(IsClean(gather(kUbBytes - 128, 1)));
  EXPECT_TRUE(IsFault(gather(kUbBytes - 128, 7), "out-of-bounds", {"dst"}));
}

TEST(Scatter, IsNotOnThisChip) {
  EXPECT_TRUE(IsFault(
      RunKernel([] { Scatter(At<float>(kDst), At<float>(kSrc0), At<uint32_t>(kExtra), 0, 8); }),
      "unsupported", {"Scatter", "dav-2201"}));
}

TEST(BilinearInterpolation, AddsWeightedBlocksRowByRow) {
  constexpr uint32_t kWeights = kSrc0 + 20000 / 32 * 32;
  const Ub ub = WithOffsets(Ub::Of<half>(), 32);
  Random random;
  for (int trial = 0; trial < 8; ++trial) {
    const bool weight_per_block = trial % 2 == 0;
    const RandomMask mask(random, 128, false);
    const Strided dst = Strided::Destination(random);
    const uint32_t terms = random.Between(1, 4);
    Ub expected = ub;
    mask.ForEachLane([&](uint32_t row, uint32_t lane) {
      half sum = 0;
      for (uint32_t term = 0; term < terms; ++term) {
        const uint32_t block = (row * terms + term) * 8 + lane / 16;
        const float value = ub.Get<half>(kSrc0 + ub.Get<uint32_t>(kExtra, block), lane % 16);
        const float weight = ub.Get<half>(kWeights, weight_per_block ? block : block / 8);
        sum = static_cast<half>(static_cast<float>(sum) + static_cast<half>(value * weight));
      }
      expected.Set(dst.Of<half>(row, lane), sum);
    });
    const Ub actual = ub.After([&] {
      BilinearInterpolation(At<half>(kDst), At<half>(kSrc0), At<uint32_t>(kExtra),
                            At<half>(kWeights), mask.Apply(), terms, weight_per_block, dst.block,
                            dst.repeat * 16, mask.repeats(), At<uint8_t>(4 * kRegionBytes));
    });
    ASSERT_TRUE(actual.Is(expected)) << "trial " << trial;
  }
}

}  // namespace
}  // namespace foothill::testing
