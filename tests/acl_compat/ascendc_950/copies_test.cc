// dav-3510's copies, against loops that move one element at a time.
#include <algorithm>
#include <random>

#include "tests/acl_compat/ascendc_950/tensors.h"

namespace foothill::testing {
namespace {

using namespace AscendC;
using Shorts = std::vector<int16_t>;

constexpr size_t kElements = kSlotBytes / sizeof(int16_t);
constexpr int16_t kPadding = -7;

// Lengths, gaps and strides count int16s.
struct Bursts {
  bool compact;
  bool pads;
  uint16_t count;
  uint32_t length;
  int gap;
  uint32_t loops[2];

  uint32_t LocalStride() const { return compact ? length : AlignUp(length, 16); }
  uint32_t LocalLoopStride(int loop) const { return loop == 0 ? 256 : 1024; }
  uint32_t GlobalLoopStride(int loop) const { return loop == 0 ? 301 : 1003; }

  // Calls `visit(local, global, burst)` for the start of each burst.
  template <class Visit>
  void ForEach(Visit visit) const {
    for (uint32_t i = 0; i < loops[1] * loops[0] * count; ++i) {
      const uint32_t burst = i % count;
      const uint32_t inner = i / count % loops[0];
      const uint32_t outer = i / count / loops[0];
      visit(burst * LocalStride() + inner * LocalLoopStride(0) + outer * LocalLoopStride(1),
            burst * (length + gap) + inner * GlobalLoopStride(0) + outer * GlobalLoopStride(1),
            burst);
    }
  }
};

Bursts RandomBursts(std::mt19937& random) {
  const auto below = [&](uint32_t limit) { return static_cast<uint32_t>(random() % limit); };
  return {below(2) == 0,
          below(2) == 0,
          static_cast<uint16_t>(1 + below(5)),
          1 + below(40),
          static_cast<int>(below(3) * 5),
          {below(4), 1 + below(3)}};
}

TEST(Dav3510Copy, LoadsCompactOrPaddedBurstsInLoops) {
  const DeviceArray<int16_t> source(Counting<int16_t>(kElements, 1));
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    Bursts bursts = RandomBursts(random);
    if (round % 5 == 0) bursts.gap = -static_cast<int>(bursts.length);
    Shorts expected(kElements);
    int16_t first = 0;
    bursts.ForEach([&](uint32_t local, uint32_t global, uint32_t burst) {
      if (burst == 0 || !bursts.compact) first = source[global];
      std::copy_n(&source[global], bursts.length, &expected[local]);
      if (bursts.compact && burst + 1 != bursts.count) return;
      for (uint32_t i = local + bursts.length; i % 16 != 0; ++i)
        expected[i] = bursts.pads ? kPadding : first;
    });
    ASSERT_TRUE(IsClean(RunKernel([&] {
      const LocalTensor<int16_t> dst = Holding<int16_t>(0, {});
      SetLoopModePara({bursts.loops[0], bursts.loops[1], 2 * bursts.GlobalLoopStride(0),
                       2 * bursts.LocalLoopStride(0), 2 * bursts.GlobalLoopStride(1),
                       2 * bursts.LocalLoopStride(1)},
                      DataCopyMVType::OUT_TO_UB);
      const DataCopyExtParams params{bursts.count, 2 * bursts.length, 2 * bursts.gap, 0, 0};
      const DataCopyPadExtParams<int16_t> padding{bursts.pads, 0, 0, kPadding};
      if (bursts.compact) {
        DataCopyPad<int16_t, PaddingMode::Compact>(dst, InGlobal(source), params, padding);
      } else {
        DataCopyPad(dst, InGlobal(source), params, padding);
      }
      EXPECT_EQ(FirstOf(dst, kElements), expected) << round;
    })));
  }
}

TEST(Dav3510Copy, StoresCompactOrPaddedBurstsInLoops) {
  const Shorts source = Counting<int16_t>(kElements, 1);
  std::mt19937 random(2);
  for (int round = 0; round < 100; ++round) {
    const Bursts bursts = RandomBursts(random);
    Shorts expected(kElements, 1);
    const DeviceArray<int16_t> dst(expected);
    // Every other round adds to what is there.
    bursts.ForEach([&](uint32_t local, uint32_t global, uint32_t) {
      for (uint32_t i = 0; i < bursts.length; ++i)
        expected[global + i] = source[local + i] + round % 2;
    });
    ASSERT_TRUE(IsClean(RunKernel([&] {
      const LocalTensor<int16_t> src = Holding(0, source);
      if (round % 2 != 0) SetAtomicAdd<int16_t>();
      SetLoopModePara({bursts.loops[0], bursts.loops[1], 2 * bursts.LocalLoopStride(0),
                       2 * bursts.GlobalLoopStride(0), 2 * bursts.LocalLoopStride(1),
                       2 * bursts.GlobalLoopStride(1)},
                      DataCopyMVType::UB_TO_OUT);
      const DataCopyExtParams params{bursts.count, 2 * bursts.length, 0, 2 * bursts.gap, 0};
      if (bursts.compact) {
        DataCopyPad<int16_t, PaddingMode::Compact>(InGlobal(dst), src, params);
      } else {
        DataCopyPad(InGlobal(dst), src, params);
      }
    })));
    ASSERT_EQ(dst.ToVector(), expected) << round;
  }
}

TEST(Dav3510Copy, LoopsApplyToWholeBlocksUntilTheyAreReset) {
  const DeviceArray<int16_t> source(Counting<int16_t>(64));
  EXPECT_TRUE(IsClean(RunKernel([&] {
    SetLoopModePara({2, 1, 64, 32, 0, 0}, DataCopyMVType::OUT_TO_UB);
    DataCopy(Holding<int16_t>(0, {}), InGlobal(source), 16);
    EXPECT_EQ(FirstOf(Slot<int16_t>(0), 17).back(), 32);
    ResetLoopModePara(DataCopyMVType::OUT_TO_UB);
    DataCopy(Holding<int16_t>(0, {}), InGlobal(source), 16);
    EXPECT_EQ(FirstOf(Slot<int16_t>(0), 17).back(), 0);
  })));
}

constexpr NdDmaConfig kNearest{true};

template <class T>
void CheckRandomAxes(std::mt19937& random, bool nearest) {
  const DeviceArray<T> source(Counting<T>(4096, 1));
  NdDmaParams<T, 5> params{{}, sizeof(T) == 8 ? T{0} : T{99}};
  auto& [src_strides, dst_strides, sizes, before, after] = params.loopInfo;
  int order[] = {0, 1, 2, 3, 4};
  std::shuffle(order + random() % 2, order + 5, random);
  uint32_t total = 1 + random() % 4 / 3;
  for (const int axis : order) {
    sizes[axis] = 1 + random() % 3;
    src_strides[axis] = random() % 2 == 0 ? random() % 2 : random() % 300;
    (random() % 2 == 0 ? before : after)[axis] = random() % 2;
    dst_strides[axis] = total;
    total *= before[axis] + sizes[axis] + after[axis];
  }
  std::vector<T> expected(total + 1);
  for (uint32_t at = 0; at < total; at += dst_strides[order[0]]) {
    uint64_t from = 0;
    bool inside = true;
    for (int axis = 0; axis < 5; ++axis) {
      const int index =
          static_cast<int>(at / dst_strides[axis] % (before[axis] + sizes[axis] + after[axis])) -
          before[axis];
      const int clamped = std::clamp(index, 0, static_cast<int>(sizes[axis]) - 1);
      inside &= index == clamped;
      from += clamped * src_strides[axis];
    }
    expected[at] = inside || nearest ? source[from] : params.constantValue;
  }
  ASSERT_TRUE(IsClean(RunKernel([&] {
    const LocalTensor<T> dst = Holding<T>(0, {});
    if (!nearest) DataCopy(dst, InGlobal(source), params);
    if constexpr (sizeof(T) < 8) {
      if (nearest) DataCopy<T, 5, kNearest>(dst, InGlobal(source), params);
    }
    EXPECT_EQ(FirstOf(dst, std::min<size_t>(total + 1, dst.GetSize())),
              std::vector<T>(expected.begin(),
                             expected.begin() + std::min<size_t>(total + 1, dst.GetSize())));
  })));
}

TEST(Dav3510Copy, TransposesBroadcastsAndPadsAlongFiveAxes) {
  std::mt19937 random(3);
  for (int round = 0; round < 60; ++round) {
    CheckRandomAxes<uint8_t>(random, round % 2 != 0);
    CheckRandomAxes<float>(random, round % 2 != 0);
    CheckRandomAxes<int64_t>(random, false);
  }
}

TEST(Dav3510Copy, FaultsOnBadParameters) {
  const DeviceArray<float> global(Counting<float>(64));
  EXPECT_TRUE(IsFault(RunKernel([&] {
                        DataCopy(Slot<float>(0), InGlobal(global),
                                 NdDmaParams<float, 2>{{{1, 4096}, {1, 8}, {8, 2}}, 0});
                      }),
                      "out-of-bounds", {"src"}));
  EXPECT_TRUE(IsFault(RunKernel([&] {
                        DataCopyPad<float, PaddingMode::Compact>(
                            InGlobal(global), Slot<float>(0), DataCopyExtParams{2, 4, 0, 4096, 0});
                      }),
                      "out-of-bounds", {"dst"}));
  EXPECT_TRUE(IsFault(
      RunKernel([&] {
        DataCopyPad(Slot<float>(0), InGlobal(global), DataCopyExtParams{2, 4, -8, 0, 0}, {});
      }),
      "bad-argument", {"srcStride is -8"}));
  EXPECT_TRUE(IsFault(RunKernel([] {
                        SetLoopModePara({2, 1, 0, 48, 0, 0}, DataCopyMVType::OUT_TO_UB);
                      }),
                      "misaligned", {"loop 1 is 48"}));
  EXPECT_TRUE(IsFault(
      RunKernel([&] { DataCopy(LocalTensor<float>(TPosition::A1, 0, 64), InGlobal(global), 64); },
                1, kCubeKernel),
      "unsupported", {"cube core is not supported yet"}));
}

}  // namespace
}  // namespace foothill::testing
