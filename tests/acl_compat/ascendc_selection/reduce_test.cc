#include <algorithm>
#include <optional>

#include "tests/acl_compat/ascendc_selection/ub_model.h"
#include "tests/support/simd_targets.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

template <class T>
using IndexOf = std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>;

template <class T>
struct Reduced {
  T value;
  uint32_t index;
};

template <class T>
using Maybe = std::optional<Reduced<T>>;

template <class T>
Maybe<T> Join(ReduceType type, Maybe<T> a, Maybe<T> b) {
  if (!a || !b) return a ? a : b;
  const auto first = static_cast<float>(a->value);
  const auto second = static_cast<float>(b->value);
  if (type == ReduceType::SUM) return Reduced<T>{static_cast<T>(first + second), 0};
  if (std::isnan(first) || std::isnan(second)) return std::isnan(first) ? a : b;
  return (type == ReduceType::MAX ? second > first : second < first) ? b : a;
}

// A binary tree over `count` leaves, a power of two.
template <class T>
Maybe<T> Tree(ReduceType type, uint32_t first, uint32_t count,
              const std::function<Maybe<T>(uint32_t)>& leaf) {
  if (count == 1) return leaf(first);
  return Join(type, Tree(type, first, count / 2, leaf),
              Tree(type, first + count / 2, count / 2, leaf));
}

template <class T>
Maybe<T> ReduceLanes(ReduceType type, const Ub& ub, Strided src, const RandomMask& mask,
                     uint32_t repeat, uint32_t first = 0, uint32_t count = kLanes<T>) {
  return Tree<T>(type, first, count, [&](uint32_t lane) -> Maybe<T> {
    if (repeat >= mask.repeats() || !mask.Has(repeat, lane)) return std::nullopt;
    return Reduced<T>{ub.Get<T>(src.Of<T>(repeat, lane)), lane};
  });
}

template <class T, ReduceType kType>
void CheckPartialReductions() {
  const Ub ub = Ub::Of<T>(kType != ReduceType::SUM);
  Random random;
  for (int trial = 0; trial < 12; ++trial) {
    const RandomMask mask(random, kLanes<T>);
    const Strided src = Strided::Source(random, kSrc0);
    const uint32_t stride = random.Between(0, 2);
    const auto order = static_cast<ReduceOrder>(trial % 4);
    const bool value_only = kType == ReduceType::SUM || order == ReduceOrder::ORDER_ONLY_VALUE;
    Ub expected = ub;
    Maybe<T> overall;
    for (uint32_t repeat = 0; repeat < mask.repeats(); ++repeat) {
      const auto expect_groups = [&](uint32_t dst, uint32_t lanes) {
        for (uint32_t group = 0; group < kLanes<T> / lanes; ++group) {
          const Maybe<T> result =
              ReduceLanes<T>(kType, ub, src, mask, repeat, group * lanes, lanes);
          const uint32_t index = repeat * stride * kLanes<T> / lanes + group;
          if (result) expected.Set(dst + index * sizeof(T), result->value);
        }
      };
      expect_groups(kSrc1, kPerBlock<T>);
      if (kType == ReduceType::SUM) expect_groups(kExtra, 2);

      const auto [value, index] = *ReduceLanes<T>(kType, ub, src, mask, repeat);
      overall = Join<T>(kType, overall, Reduced<T>{value, repeat * kLanes<T> + index});
      if (value_only) {
        expected.Set(kDst + repeat * stride * sizeof(T), value);
      } else if (order == ReduceOrder::ORDER_ONLY_INDEX) {
        expected.Set(kDst + repeat * stride * 4, index);
      } else {
        const uint32_t value_at = order == ReduceOrder::ORDER_VALUE_INDEX ? 0 : 1;
        expected.Set(kDst + (2 * repeat * stride + value_at) * sizeof(T), value);
        expected.Set<IndexOf<T>>(kDst + (2 * repeat * stride + 1 - value_at) * sizeof(T), index);
      }
    }
    T extreme[2];
    const Ub actual = ub.After([&] {
      const auto from = At<T>(kSrc0);
      const int repeats = mask.repeats();
      ReduceDataBlock<kType>(At<T>(kSrc1), from, mask.Apply(), repeats, stride, src.block,
                             src.repeat);
      if constexpr (kType == ReduceType::SUM) {
        ReducePairElem<kType>(At<T>(kExtra), from, mask.Apply(), repeats, stride, src.block,
                              src.repeat);
      }
      ReduceRepeat<kType>(At<T>(kDst), from, mask.Apply(), repeats, stride, src.block, src.repeat,
                          order);
      GetReduceRepeatMaxMinSpr(extreme[0], extreme[1]);
    });
    ASSERT_TRUE(actual.Is(expected)) << "trial " << trial;
    if (kType == ReduceType::SUM) continue;
    EXPECT_EQ(cce::BitsOfScalar(extreme[0]), cce::BitsOfScalar(overall->value));
    EXPECT_EQ(cce::BitsOfScalar(extreme[1]), overall->index);
  }
}

template <class T>
void CheckPartialReductions() {
  CheckPartialReductions<T, ReduceType::SUM>();
  CheckPartialReductions<T, ReduceType::MAX>();
  CheckPartialReductions<T, ReduceType::MIN>();
}

TEST(Reduce, FoldsPairsBlocksAndRepeatsAsTrees) {
  ForEachSimdTarget([] {
    CheckPartialReductions<half>();
    CheckPartialReductions<float>();
  });
}

template <class T>
void ExpectExtreme(Ub& expected, uint32_t at, Reduced<T> extreme, bool with_index) {
  expected.Set(at, extreme.value);
  if (with_index) expected.Set<IndexOf<T>>(at + sizeof(T), extreme.index);
}

template <class T>
void CheckCounts() {
  const Ub ub = Ub::Of<T>();
  for (const uint32_t count : {1U, 63U, 64U, 129U, 1000U, 8191U}) {
    const auto leaf = [&](uint32_t i) -> Maybe<T> {
      return i < count ? Maybe<T>({ub.Get<T>(kSrc0, i), i}) : std::nullopt;
    };
    Maybe<T> sum;
    for (uint32_t first = 0; first < count; first += kLanes<T>) {
      sum = Join(ReduceType::SUM, sum, Tree<T>(ReduceType::SUM, first, kLanes<T>, leaf));
    }
    Ub expected = ub;
    expected.Set(kDst + sizeof(T), sum->value);
    expected.Set(kDst + 8, sum->value);
    ExpectExtreme(expected, kDst + 16, *Tree<T>(ReduceType::MAX, 0, 8192, leaf), true);
    ExpectExtreme(expected, kDst + 32, *Tree<T>(ReduceType::MIN, 0, 8192, leaf), false);
    Ub actual = ub.After([&] {
      ReduceSum(At<T>(kDst)[1], At<T>(kSrc0), At<T>(kExtra), count);
      ReduceMax(At<T>(kDst + 16), At<T>(kSrc0), At<T>(kExtra), count, true);
      ReduceMin(At<T>(kDst + 32), At<T>(kSrc0), At<T>(kExtra), count);
      At<T>(kDst + 8).SetValue(0, GetReduceRepeatSumSpr<T>());
    });
    ASSERT_TRUE(actual.Clear(kExtra).Is(expected.Clear(kExtra))) << "count " << count;
  }
}

TEST(Reduce, OverACountAddsTheRepeatsInOrder) {
  CheckCounts<half>();
  CheckCounts<float>();
}

template <class T>
void CheckRepeats() {
  const Ub ub = Ub::Of<T>();
  Random random;
  for (int trial = 0; trial < 10; ++trial) {
    const RandomMask mask(random, kLanes<T>, false);
    const Strided src{kSrc0, 1, static_cast<uint8_t>(random.Between(1, 12))};
    const auto over_repeats = [&](ReduceType type) {
      return *Tree<T>(type, 0, 64, [&](uint32_t repeat) {
        Maybe<T> result = ReduceLanes<T>(type, ub, src, mask, repeat);
        if (result) result->index += repeat * src.repeat * kPerBlock<T>;
        return result;
      });
    };
    Ub expected = ub;
    expected.Set(kDst, over_repeats(ReduceType::SUM).value);
    ExpectExtreme(expected, kDst + 16, over_repeats(ReduceType::MAX), false);
    ExpectExtreme(expected, kDst + 32, over_repeats(ReduceType::MIN), true);
    Ub actual = ub.After([&] {
      const auto work = At<T>(kExtra);
      const int repeats = mask.repeats();
      ReduceSum(At<T>(kDst), At<T>(kSrc0), work, mask.Apply(), repeats, src.repeat);
      ReduceMax(At<T>(kDst + 16), At<T>(kSrc0), work, mask.Apply(), repeats, src.repeat);
      ReduceMin(At<T>(kDst + 32), At<T>(kSrc0), work, mask.Apply(), repeats, src.repeat, true);
    });
    ASSERT_TRUE(actual.Clear(kExtra).Is(expected.Clear(kExtra))) << "trial " << trial;
  }
}

TEST(Reduce, OverRepeatsAddsThemAsATree) {
  CheckRepeats<half>();
  CheckRepeats<float>();
}

TEST(Reduce, TakesMoreThan255RepeatsAndItsSourceAsWork) {
  const Ub ub = Ub::Of<float>();
  const auto leaf = [&](uint32_t i) -> Maybe<float> {
    return i < 300 * 64 ? Maybe<float>({ub.Get<float>(kSrc0, i), i}) : std::nullopt;
  };
  const Ub after =
      ub.After([] { ReduceSum(At<float>(kSrc0), At<float>(kSrc0), At<float>(kSrc0), 64, 300, 8); });
  EXPECT_EQ(after.Get<float>(kSrc0), Tree<float>(ReduceType::SUM, 0, 512 * 64, leaf)->value);
}

TEST(Reduce, OfNothingWritesNothing) {
  const Ub ub = Ub::Of<float>();
  const Ub after = ub.After([] {
    const auto dst = At<float>(kDst);
    const auto src = At<float>(kSrc0);
    ReduceSum(dst, src, dst, 0);
    ReduceMax(dst, src, dst, 0);
    ReduceSum(dst, src, dst, 64, 0, 8);
    ReduceMin(dst, src, dst, MASK_PLACEHOLDER, 4, 8);
    WholeReduceSum(dst, src, 64, 0, 1, 1, 8);
  });
  EXPECT_TRUE(after.Is(ub));
}

TEST(Reduce, SupersededSpellingsOrderTheirArgumentsTheOldWay) {
  using enum ReduceType;
  const Ub ub = Ub::Of<half>();
  const auto dst = [](uint32_t slot) { return At<half>(kDst + 1024 * slot); };
  half values[4];
  const Ub old = ub.After([&] {
    const auto src = At<half>(kSrc0);
    PairReduceSum(dst(0), src, 3, 100, 2, 1, 9);
    BlockReduceSum(dst(1), src, 3, 100, 2, 1, 9);
    BlockReduceMax(dst(2), src, 3, 100, 2, 1, 9);
    BlockReduceMin(dst(3), src, 3, 100, 2, 1, 9);
    RepeatReduceSum(dst(4), src, 3, 100, 7, 1, 2, 9);
    WholeReduceSum(dst(5), src, 100, 3, 2, 1, 9);
    WholeReduceMax(dst(6), src, 100, 3, 2, 1, 9);
    WholeReduceMin<half, false>(dst(7), src, MASK_PLACEHOLDER, 3, 2, 1, 9,
                                ReduceOrder::ORDER_ONLY_VALUE);
    GetReduceMaxMinCount(values[0], values[1]);
    ReduceSum(dst(8), src, src, 300);
    dst(9).SetValue(0, GetAccVal<half>());
  });
  const Ub current = ub.After([&] {
    const auto src = At<half>(kSrc0);
    ReducePairElem<SUM>(dst(0), src, 100, 3, 2, 1, 9);
    ReduceDataBlock<SUM>(dst(1), src, 100, 3, 2, 1, 9);
    ReduceDataBlock<MAX>(dst(2), src, 100, 3, 2, 1, 9);
    ReduceDataBlock<MIN>(dst(3), src, 100, 3, 2, 1, 9);
    ReduceRepeat<SUM>(dst(4), src, 100, 3, 2, 1, 9);
    ReduceRepeat<SUM>(dst(5), src, 100, 3, 2, 1, 9);
    ReduceRepeat<MAX>(dst(6), src, 100, 3, 2, 1, 9);
    ReduceRepeat<MIN>(dst(7), src, 100, 3, 2, 1, 9, ReduceOrder::ORDER_ONLY_VALUE);
    GetReduceRepeatMaxMinSpr(values[2], values[3]);
    ReduceSum(dst(8), src, src, 300);
    ReduceSum(dst(9), src, src, 300);
  });
  EXPECT_TRUE(old.Is(current));
  for (const int i : {0, 1}) {
    EXPECT_EQ(cce::BitsOfScalar(values[i]), cce::BitsOfScalar(values[i + 2]));
  }
}

// Two repeats of ones, but for the first element.
float ReduceHalves(ReduceType type, float first, bool saturate) {
  Ub ub;
  for (uint32_t i = 0; i < 256; ++i) ub.Set(kSrc0 + 2 * i, static_cast<half>(i == 0 ? first : 1));
  const Ub after = ub.After([&] {
    if (saturate) SetCtrlSpr<48, 48>(0);
    const auto dst = At<half>(kDst);
    if (type == ReduceType::SUM) ReduceSum(dst, At<half>(kSrc0), At<half>(kExtra), 256);
    if (type == ReduceType::MAX) ReduceMax(dst, At<half>(kSrc0), At<half>(kExtra), 256);
    if (type == ReduceType::MIN) ReduceMin(dst, At<half>(kSrc0), At<half>(kExtra), 256);
  });
  return static_cast<float>(after.Get<half>(kDst));
}

TEST(Reduce, SaturatesEachPartialSumAndEachRepeatsExtreme) {
  using enum ReduceType;
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  ForEachSimdTarget([&] {
    EXPECT_EQ(ReduceHalves(SUM, -kInfinity, false), -kInfinity);
    EXPECT_TRUE(std::isnan(ReduceHalves(SUM, kNan, false)));
    // From -65504, the addends 2, 4 and 8 round away, 16 rounds to 32, and 32, 64 and 128 count.
    EXPECT_EQ(ReduceHalves(SUM, -kInfinity, true), -65504 + 32 + 32 + 64 + 128);
    EXPECT_EQ(ReduceHalves(SUM, kNan, true), 254);
    EXPECT_EQ(ReduceHalves(MAX, kInfinity, true), 65504);
    EXPECT_EQ(ReduceHalves(MAX, kNan, true), 1);
    EXPECT_EQ(ReduceHalves(MIN, kNan, true), 0);
  });
}

TEST(Reduce, OverATensorOrdersTheCopyOutAfterIt) {
  const DeviceArray<float> out(8);
  EXPECT_TRUE(IsClean(RunKernel([&] {
    GlobalTensor<float> global;
    global.SetGlobalBuffer(out.data());
    Duplicate(At<float>(kDst), 2.0F, 100);
    ReduceSum(At<float>(kDst), At<float>(kDst), At<float>(kDst), 100);
    DataCopy(global, At<float>(kDst), 8);
  })));
  EXPECT_EQ(out[0], 200);
}

TEST(Reduce, RefusesWhatTheDeviceWould) {
  const auto maximum = [](uint32_t dst, int repeats, int stride) {
    return RunKernel(
        [&] { WholeReduceMax(At<float>(dst), At<float>(kSrc0), 64, repeats, 1, 1, stride); });
  };
  EXPECT_TRUE(IsFault(maximum(0, 256, 8), "bad-argument", {"WholeReduceMax", "256", "255"}));
  EXPECT_TRUE(IsFault(maximum(0, 1, -1), "bad-argument", {"srcRepStride", "-1", "65535"}));
  EXPECT_TRUE(IsFault(maximum(4, 1, 8), "misaligned", {"dst", "0x4", "8"}));
  EXPECT_TRUE(IsFault(maximum(0, 255, 800), "out-of-bounds", {"src"}));
  EXPECT_TRUE(IsFault(maximum(kUbBytes - 8, 2, 8), "out-of-bounds", {"dst"}));
  EXPECT_TRUE(IsFault(
      RunKernel([] { ReduceSum(At<int32_t>(kDst), At<int32_t>(kSrc0), At<int32_t>(kExtra), 8); }),
      "bad-argument", {"ReduceSum", "int32"}));
}

}  // namespace
}  // namespace foothill::testing
