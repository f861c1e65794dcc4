#include "runtime/memory/footprint.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <iterator>
#include <random>
#include <set>

namespace foothill {
namespace {

// A footprint with the set of its bytes, enumerated the slow way.
struct Sample {
  Footprint footprint;
  std::set<uint64_t> bytes;
};

Sample RandomSample(std::mt19937& random) {
  const uint64_t start = random() % 64;
  const uint64_t run = random() % 6;
  Sample sample{Footprint({abi::Space::kUb, start}, run), {}};
  for (uint64_t i = 0; i < run; ++i) sample.bytes.insert(start + i);
  for (uint32_t axes = random() % (Footprint::kMaxAxes + 1); axes > 0; --axes) {
    const uint64_t count = random() % 16 == 0 ? 0 : 1 + random() % 4;
    const uint64_t stride = random() % 20;
    sample.footprint.Repeat(count, stride);
    std::set<uint64_t> repeated;
    for (uint64_t i = 0; i < count; ++i) {
      for (uint64_t byte : sample.bytes) repeated.insert(byte + i * stride);
    }
    sample.bytes = repeated;
  }
  return sample;
}

TEST(Footprint, CoversExactlyItsBytes) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const Sample sample = RandomSample(random);
    std::set<uint64_t> visited;
    sample.footprint.ForEachRun([&](ByteRange run) {
      for (uint64_t byte = run.begin; byte < run.end; ++byte) visited.insert(byte);
    });
    ASSERT_EQ(visited, sample.bytes) << "trial " << trial;
    ASSERT_EQ(sample.footprint.empty(), sample.bytes.empty());
    if (sample.bytes.empty()) continue;
    ASSERT_EQ(sample.footprint.end(), *sample.bytes.rbegin() + 1);
  }
}

TEST(Footprint, OverlapSpansTheSharedBytes) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 3000; ++trial) {
    const Sample a = RandomSample(random);
    const Sample b = RandomSample(random);
    std::vector<uint64_t> shared;
    std::ranges::set_intersection(a.bytes, b.bytes, std::back_inserter(shared));
    const std::optional<ByteRange> overlap = Overlap(a.footprint, b.footprint);
    ASSERT_EQ(overlap.has_value(), !shared.empty()) << "trial " << trial;
    const std::optional<ByteRange> run = Meeting(a.footprint, b.footprint);
    ASSERT_EQ(run.has_value(), !shared.empty()) << "trial " << trial;
    if (!overlap) continue;
    ASSERT_LT(run->begin, run->end) << "trial " << trial;
    for (uint64_t byte = run->begin; byte < run->end; ++byte) {
      ASSERT_TRUE(std::ranges::binary_search(shared, byte)) << "trial " << trial;
    }
    ASSERT_EQ(overlap->begin, shared.front()) << "trial " << trial;
    ASSERT_EQ(overlap->end, shared.back() + 1) << "trial " << trial;
  }
}

TEST(Footprint, DenseAxesCollapseAndHugeOnesSaturate) {
  EXPECT_TRUE(Footprint({abi::Space::kUb, 0}, 32).Repeat(8, 32).Repeat(255, 256).contiguous());
  EXPECT_EQ(Footprint({abi::Space::kGlobal, 64}, 32).Repeat(1ULL << 40, 1ULL << 40).extent(),
            UINT64_MAX);
}

}  // namespace
}  // namespace foothill
