#include <cmath>
#include <numeric>
#include <random>

#include "tiling/tiling_api.h"
// Without the driver, this must follow the host's headers.
#include "kernel_operator.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

constexpr TopKMode kNormalTop = TopKMode::TOPK_NORMAL, kSmallTop = TopKMode::TOPK_NSMALL;
constexpr TopKConfig kSmallestByRadix{TopKAlgo::RADIX_SELECT, TopKOrder::SMALLEST, true};

const platform_ascendc::PlatformAscendC& TopPlatform() {
  return *platform_ascendc::PlatformAscendCManager::GetInstance();
}

// Few distinct values, so that there are ties. The padding loses to all of them.
std::vector<float> DrawScores(const TopKInfo& info, bool largest, bool special) {
  const float extremes[] = {NAN, INFINITY, -INFINITY, -0.0F};
  std::mt19937 random(info.inner);
  std::vector<float> scores;
  for (int i = 0; i < info.outter * info.inner; ++i) {
    const uint32_t draw = random() % 64;
    scores.push_back(special && draw < 4 ? extremes[draw] : static_cast<float>(draw) - 32);
    if (special && i % info.inner >= info.n) scores.back() = largest ? -INFINITY : INFINITY;
  }
  return scores;
}

std::vector<int> ColumnsInOrder(const float* row, int n, bool largest) {
  std::vector<int> columns(n);
  std::iota(columns.begin(), columns.end(), 0);
  std::stable_sort(columns.begin(), columns.end(), [&](int a, int b) {
    if (std::isnan(row[a]) || std::isnan(row[b])) return !std::isnan(row[b]);
    return largest ? row[a] > row[b] : row[a] < row[b];
  });
  return columns;
}

struct TopRequest {
  TopKInfo info;
  int k;
  bool largest;
  uint32_t missing_scratch = 0;
  int tiled_inner = info.inner;
  int tiled_k = k;
};

template <class T, bool kIndexed, bool kFinishes, TopKMode kMode,
          const TopKConfig& kConfig = defaultTopKConfig>
KernelResult RunTop(const TopRequest& request) {
  constexpr bool kSmall = kMode == kSmallTop, kRadix = kConfig.algo == TopKAlgo::RADIX_SELECT;
  const TopKInfo info = request.info;
  const int k = request.k;
  const bool largest = request.largest && kConfig.order != TopKOrder::SMALLEST;
  optiling::TopkTiling tiling;
  uint32_t most = 0, least = 0;
  if (kRadix) {
    EXPECT_TRUE(GetTopKMaxMinTmpSize(info.inner, info.outter, k, false, kIndexed, kMode, largest,
                                     static_cast<ge::DataType>(DT_INT64), kConfig, most, least));
  } else {
    EXPECT_TRUE(TopKTilingFunc(TopPlatform(), request.tiled_inner, info.outter, request.tiled_k,
                               sizeof(T), kIndexed, kMode, largest, tiling));
    EXPECT_TRUE(GetTopKMaxMinTmpSize(TopPlatform(), request.tiled_inner, info.outter, false,
                                     kIndexed, kMode, largest, sizeof(T), most, least));
    EXPECT_EQ(tiling.get_tmpLocalSize() * sizeof(T), least);
  }
  const auto body = [&] {
    const std::vector<float> scores = DrawScores(info, largest, !kRadix);
    const uint32_t value_pitch = kSmall ? k : AlignUp(k, 32 / sizeof(T));
    const uint32_t index_pitch = kSmall ? k : AlignUp(k, 8), room = AlignUp(scores.size(), 32);
    LocalMemAllocator<> ub;
    const auto src = ub.Alloc<T>(room), values = ub.Alloc<T>(room);
    const auto labels = ub.Alloc<int32_t>(room), indices = ub.Alloc<int32_t>(room);
    const auto finished = ub.Alloc<bool>(320);
    const auto scratch = ub.Alloc<uint8_t>(least - request.missing_scratch);
    for (uint32_t i = 0; i < scores.size(); ++i) src.SetValue(i, scores[i]);
    for (int row = 0; row < info.outter; ++row) finished.SetValue(row, row == 1);
    Arange(labels, -7, 3, static_cast<int32_t>(room));
    Duplicate(indices, -1, static_cast<int32_t>(room));
    scratch.SetValue(scratch.GetSize() - 1, 0);
    TopK<T, kIndexed, kFinishes, false, kMode, kConfig>(values, indices, src, labels, finished,
                                                        scratch, k, tiling, info, request.largest);
    EXPECT_TRUE(kRadix || scratch.GetValue(least - 1) == 0xFF);
    for (int row = 0; row < info.outter; ++row) {
      const float* const line = &scores[static_cast<size_t>(row) * info.inner];
      const std::vector<int> columns = ColumnsInOrder(line, info.n, largest);
      for (int place = 0; place < k; ++place) {
        const int column = columns[place], label = -7 + 3 * (column + (kSmall ? row * 32 : 0));
        const auto value = static_cast<float>(values.GetValue(row * value_pitch + place));
        ASSERT_TRUE(value == line[column] || (std::isnan(value) && std::isnan(line[column])));
        ASSERT_EQ(indices.GetValue(row * index_pitch + place),
                  kFinishes && row == 1 ? info.n : (kIndexed ? label : column));
      }
      for (uint32_t place = k; place < index_pitch; ++place) {
        ASSERT_EQ(indices.GetValue(row * index_pitch + place), -1);
      }
    }
  };
  return RunKernel(body, 1, kVectorKernel, kRadix ? abi::Arch::kDav3510 : abi::Arch::kDav2201);
}

TEST(LibraryTopK, NormalModeIsStableWithNansFirst) {
  for (const bool largest : {true, false}) {
    for (const TopRequest& request : {TopRequest{{1, 32, 1}, 1, largest},
                                      {{3, 96, 70}, 19, largest},
                                      {{2, 64, 64}, 64, largest},
                                      {{1, 4096, 4096}, 700, largest}}) {
      EXPECT_TRUE(IsClean(RunTop<float, false, true, kNormalTop>(request)));
      EXPECT_TRUE(IsClean(RunTop<half, true, false, kNormalTop>(request)));
    }
  }
}

TEST(LibraryTopK, SmallModePacksItsResults) {
  for (const bool largest : {true, false}) {
    for (const TopRequest& request :
         {TopRequest{{5, 32, 17}, 3, largest}, {{70, 32, 32}, 32, largest}}) {
      EXPECT_TRUE(IsClean(RunTop<float, true, false, kSmallTop>(request)));
      EXPECT_TRUE(IsClean(RunTop<half, false, false, kSmallTop>(request)));
    }
  }
}

TEST(LibraryTopK, Dav3510TakesIntegersAndAnOrderInTheConfig) {
  EXPECT_TRUE(
      IsClean(RunTop<int64_t, true, false, kNormalTop, kSmallestByRadix>({{3, 96, 70}, 9, true})));
}

TEST(LibraryTopK, KernelRejectsBadRequests) {
  const auto run = RunTop<float, false, true, kNormalTop>;
  EXPECT_TRUE(IsFault(run({{2, 64, 64}, 4, true, 32}), "out-of-bounds", {"scratch", "1280"}));
  EXPECT_TRUE(IsFault(run({{2, 64, 10}, 11, true}), "bad-argument", {"k is 11"}));
  EXPECT_TRUE(IsFault(run({{2, 48, 48}, 4, true, 0, 64}), "bad-argument", {"multiple of 32"}));
  EXPECT_TRUE(IsFault(run({{2, 64, 64}, 4, true, 0, 32}), "bad-argument", {"the tiling is for"}));
  EXPECT_TRUE(
      IsFault(run({{2, 64, 64}, 9, true, 0, 64, 8}), "bad-argument", {"the tiling is for"}));
  EXPECT_TRUE(IsFault(RunTop<float, false, true, kSmallTop>({{2, 32, 32}, 4, true}), "bad-argument",
                      {"isHasfinish"}));
  const auto untiled = [] {
    const TPipe pipe;
    TopK(LocalTensor<float>(), {}, {}, {}, {}, 1, TopkTiling(), TopKInfo{1, 32, 32});
  };
  EXPECT_TRUE(IsFault(RunKernel(untiled), "bad-argument", {"TopKTilingFunc"}));
}

TEST(LibraryTopK, HostSaysWhyItRejectsARequest) {
  const struct {
    int inner, k;
    uint32_t bytes;
    TopKMode mode;
    const char* reason;
  } requests[] = {{40, 1, 4, kNormalTop, "multiple of 32"},
                  {4128, 1, 4, kNormalTop, "4096"},
                  {64, 1, 4, kSmallTop, "small mode"},
                  {32, 33, 2, kNormalTop, "k must"},
                  {32, 1, 1, kNormalTop, "size"}};
  for (const auto& request : requests) {
    TopkTiling tiling;
    ::testing::internal::CaptureStderr();
    EXPECT_FALSE(TopKTilingFunc(TopPlatform(), request.inner, 1, request.k, request.bytes, false,
                                request.mode, true, tiling));
    EXPECT_NE(::testing::internal::GetCapturedStderr().find(request.reason), std::string::npos);
  }
}

TEST(LibrarySort, FullSortStaysWithinItsReportedScratch) {
  const uint32_t bytes = GetSortTmpSize(TopPlatform(), 160, sizeof(float));
  EXPECT_TRUE(IsClean(RunKernel([bytes] {
    LocalMemAllocator<> ub;
    const auto scores = ub.Alloc<float>(160), records = ub.Alloc<float>(320);
    const auto labels = ub.Alloc<int32_t>(160);
    const auto work = ub.Alloc<float>(bytes / 4), after = ub.Alloc<float>(8);
    after.SetValue(0, 5);
    Arange(scores, 0.0F, 1.0F, 160);
    Arange(labels, 0, 1, 160);
    Sort<float, true>(records, scores, labels.ReinterpretCast<uint32_t>(), work, 5);
    EXPECT_EQ(records.GetValue(0), 159);
    EXPECT_EQ(after.GetValue(0), 5);
  })));
}

}  // namespace
}  // namespace foothill::testing
