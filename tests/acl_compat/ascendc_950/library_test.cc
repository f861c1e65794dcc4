// dav-3510's Sort against the standard library's, and PhiloxRandom against Random123's known
// answers.
#include <algorithm>
#include <bit>
#include <cmath>
#include <compare>
#include <numeric>
#include <random>

#include "tiling/tiling_api.h"
// Without the driver, this must follow the host's headers.
#include "tests/acl_compat/ascendc_950/tensors.h"

namespace foothill::testing {
namespace {

using namespace AscendC;
using Words = std::vector<uint32_t>;

constexpr SortConfig kDescending{SortType::RADIX_SORT, true};
constexpr SortConfig kMerging{SortType::MERGE_SORT, false};

KernelResult OnDav3510Core(const std::function<void()>& body) {
  return RunKernel(body, 1, kVectorKernel, abi::Arch::kDav3510);
}

// Few distinct values, so that there are ties.
template <class T>
std::vector<T> DrawKeys(size_t count) {
  std::mt19937 random(count);
  std::vector<T> keys;
  while (keys.size() < count) keys.push_back(static_cast<T>(static_cast<int>(random() % 40) - 20));
  return keys;
}

template <class T, const SortConfig& kConfig>
void CheckSort(uint32_t count) {
  const std::vector<T> keys = DrawKeys<T>(count);
  Words order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](uint32_t a, uint32_t b) {
    return kConfig.isDescend ? keys[b] < keys[a] : keys[a] < keys[b];
  });
  std::vector<T> sorted;
  for (const uint32_t place : order) sorted.push_back(keys[place]);

  EXPECT_TRUE(IsClean(OnDav3510Core([&] {
    const LocalTensor<T> src = Holding(0, keys);
    Sort<T, false, kConfig>(Slot<T>(1), src, Slot<uint8_t>(4), count);
    EXPECT_TRUE(FirstOf(Slot<T>(1), count) == sorted);
    Sort<T, false, kConfig>(Slot<T>(2), Slot<uint32_t>(3), src, Slot<uint8_t>(4), count);
    EXPECT_TRUE(FirstOf(Slot<T>(2), count) == sorted);
    EXPECT_EQ(FirstOf(Slot<uint32_t>(3), count), order);
  })));
}

TEST(Dav3510Sort, IsStableInEitherDirection) {
  CheckSort<int8_t, DEFAULT_SORT_CONFIG>(1);
  CheckSort<uint16_t, kDescending>(333);
  CheckSort<int64_t, DEFAULT_SORT_CONFIG>(700);
  CheckSort<half, kDescending>(65);
  CheckSort<float, DEFAULT_SORT_CONFIG>(257);
  CheckSort<float, kMerging>(96);
}

TEST(Dav3510Sort, ByRadixPutsFloatsInTotalOrderAndCarriesWideIndices) {
  std::vector<float> keys = {NAN, 0.0F, -INFINITY, -NAN, 1e-42F, -0.0F, INFINITY, -1.0F};
  const std::vector<int64_t> labels = {7, 4, 1, 0, 5, 3, int64_t{6} << 40, 2};
  EXPECT_TRUE(IsClean(OnDav3510Core([&] {
    Sort<float, int64_t, true>(Slot<float>(2), Slot<int64_t>(3), Holding(0, keys),
                               Holding(1, labels), Slot<uint8_t>(4), 8);
    std::ranges::sort(keys, [](float a, float b) { return std::strong_order(a, b) < 0; });
    const Words sorted = FirstOf(Slot<uint32_t>(2), 8);
    for (size_t i = 0; i < 8; ++i) EXPECT_EQ(sorted[i], std::bit_cast<uint32_t>(keys[i])) << i;
    EXPECT_EQ(FirstOf(Slot<int64_t>(3), 8),
              (std::vector<int64_t>{0, 1, 2, 3, 4, 5, int64_t{6} << 40, 7}));
    EXPECT_NE(FirstOf(Slot<int64_t>(1), 8), labels) << "a source that is reused is lost";
  })));
}

TEST(Dav3510Sort, DemandsTheScratchThatTheHostReports) {
  uint32_t most = 0, least = 0;
  GetSortMaxMinTmpSize(TensorShape({100}), static_cast<ge::DataType>(DT_INT32),
                       static_cast<ge::DataType>(DT_UINT32), false,
                       {SortType::RADIX_SORT, false, false, true}, most, least);
  EXPECT_EQ(least, 512U + 128 * 15);
  const auto run = [](uint32_t bytes) {
    return OnDav3510Core([=] {
      const LocalTensor<uint8_t> scratch(TPosition::VECCALC, 4 * kSlotBytes, bytes);
      Sort(Slot<int32_t>(1), Slot<uint32_t>(2), Holding(0, DrawKeys<int32_t>(100)), scratch, 100);
    });
  };
  EXPECT_TRUE(IsClean(run(least)));
  EXPECT_TRUE(IsFault(run(least - 32), "out-of-bounds", {"scratch"}));
  EXPECT_TRUE(IsFault(OnDav3510Core([] {
                        Sort<float, false, kMerging>(Slot<float>(1), Slot<float>(0),
                                                     Slot<uint8_t>(4), 40);
                      }),
                      "bad-argument", {"multiple of 32"}));
}

TEST(Dav3510Random, GivesTheKnownAnswers) {
  EXPECT_TRUE(IsClean(OnDav3510Core([] {
    const LocalTensor<uint32_t> dst = Holding(0, Words(8));
    PhiloxRandom(dst, {0, 0}, {0, 0, 0, 0}, 3);
    EXPECT_EQ(FirstOf(dst, 4), (Words{0x5f6fb709, 0x0d893f64, 0x4f121f81, 0}));
    PhiloxRandom<10>(dst, {0xa4093822, 0x299f31d0},
                     {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, 4);
    EXPECT_EQ(FirstOf(dst, 4), (Words{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}));
    // The counter wraps to 0 after the first four.
    PhiloxRandom<10>(Slot<float>(0), {0, 0}, {~0U, ~0U, ~0U, ~0U}, 5);
    EXPECT_EQ(FirstOf(Slot<float>(0), 5)[4], 0x27e8d5 * 0x1p-23F);
  })));
}

TEST(Dav3510Random, StridedRowsAreCutFromTheSameSequence) {
  EXPECT_TRUE(IsClean(OnDav3510Core([] {
    PhiloxRandom(Slot<uint32_t>(0), {1, 2}, {~0U, 4, 5, 6}, 60);
    PhiloxRandom(Slot<uint32_t>(1), {1, 2}, {~0U, 4, 5, 6}, {20, 3, 12});
    const Words all = FirstOf(Slot<uint32_t>(0), 60), cut = FirstOf(Slot<uint32_t>(1), 36);
    for (size_t i = 0; i < cut.size(); ++i) ASSERT_EQ(cut[i], all[i / 12 * 20 + i % 12]) << i;
  })));
  const auto run = [](PhiloxRandomParams params) {
    return OnDav3510Core([=] { PhiloxRandom(Slot<float>(0), {0, 0}, {0, 0, 0, 0}, params); });
  };
  EXPECT_TRUE(IsFault(run({4, 2, 8}), "bad-argument", {"stride is 4"}));
  EXPECT_TRUE(IsFault(run({8, 1 << 20, 8}), "out-of-bounds"));
}

}  // namespace
}  // namespace foothill::testing
