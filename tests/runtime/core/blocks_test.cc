#include <xmmintrin.h>

#include <atomic>
#include <set>
#include <thread>
#include <tuple>

#include "foothill/cce/indices.h"
#include "runtime/abi/registers.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using abi::CoreKind;
using abi::CurrentCore;

uint8_t* Ub(uint32_t offset) {
  return static_cast<uint8_t*>(abi::OnChipPointer(abi::Space::kUb, offset));
}

TEST(Blocks, EachRunsExactlyOnce) {
  for (const uint32_t blocks : {1, 2, 48, 49, 65535}) {
    std::vector<std::atomic<int>> runs(blocks);
    ASSERT_TRUE(
        IsClean(RunKernel([&] { runs[block_idx] += block_num == blocks ? 1 : 100; }, blocks)));
    for (const auto& count : runs) ASSERT_EQ(count, 1) << blocks << " blocks";
  }
}

TEST(Blocks, AMixKernelHasOneCubeAndTwoVectorCoresInEach) {
  using Place = std::tuple<int64_t, CoreKind, int64_t, int64_t>;
  std::vector<Place> places(90);
  std::atomic<size_t> count = 0;
  const auto record = [&] {
    places.at(count++) = {get_block_idx(), CurrentCore().kind, get_subblockid(), get_subblockdim()};
  };
  ASSERT_TRUE(IsClean(RunKernel(record, 30, kMixKernel)));
  const std::multiset<Place> seen(places.begin(), places.end());
  std::multiset<Place> expected;
  for (int64_t block = 0; block < 30; ++block) {
    expected.insert({{block, CoreKind::kCube, 0, 1},
                     {block, CoreKind::kVector, 0, 2},
                     {block, CoreKind::kVector, 1, 2}});
  }
  EXPECT_EQ(seen, expected);
}

TEST(Blocks, BeyondTheChipsCoresRunInWaves) {
  std::atomic<int> live = 0;
  std::atomic<int> most = 0;
  const auto kernel = [&] {
    const int now = ++live;
    for (int seen = most; seen < now && !most.compare_exchange_weak(seen, now);) {
    }
    while (most < 48) abi::Yield();
    abi::Yield();
    --live;
  };
  ASSERT_TRUE(IsClean(RunKernel(kernel, 200)));
  EXPECT_EQ(most, 48);
}

TEST(Blocks, SpreadOverTheThreads) {
  const char* setting = std::getenv("FOOTHILL_THREADS");
  const int threads = setting != nullptr ? std::atoi(setting) : 1;
  // Each block holds its thread asleep, until all are in at once.
  std::atomic<int> inside = 0;
  std::atomic<int> most = 0;
  const auto kernel = [&] {
    while (most < threads) {
      if (++inside == threads) most = threads;
      std::this_thread::sleep_for(std::chrono::microseconds(200));
      --inside;
    }
  };
  ASSERT_TRUE(IsClean(RunKernel(kernel, threads)));
  EXPECT_EQ(most, threads);
}

TEST(Blocks, StartWithPoisonedMemoryAndFreshState) {
  std::atomic<int> stale = 0;
  const auto kernel = [&] {
    static const char key = 0;
    auto* local = static_cast<int*>(abi::CoreLocal(&key, sizeof(int)));
    const uint32_t last = CurrentCore().chip->BytesOf(abi::Space::kUb) - 1;
    stale += *Ub(0) != 0xFF || *Ub(last) != 0xFF || *local != 0 ||
             CurrentCore().front_end[0] != 0 ||
             abi::GetRegister("test", abi::Register::kMaskLow) != UINT64_MAX;
    *Ub(0) = *Ub(last) = CurrentCore().front_end[0] = 1;
    *local = 1;
    abi::SetRegister("test", abi::Register::kMaskLow, 1);
  };
  ASSERT_TRUE(IsClean(RunKernel(kernel, 100)));
  EXPECT_EQ(stale, 0);
}

TEST(Blocks, HaveTheirOwnUbWhosePointersKeepTheOffset) {
  std::atomic<int> wrong = 0;
  const auto kernel = [&] {
    uint8_t* byte = Ub(96);
    *byte = static_cast<uint8_t>(block_idx);
    abi::Yield();
    const abi::Address address = abi::AddressOf(byte);
    wrong += *byte != block_idx || static_cast<uint32_t>(reinterpret_cast<uintptr_t>(byte)) != 96 ||
             address.space != abi::Space::kUb || address.value != 96 ||
             abi::AddressOf(abi::OnChipPointer(abi::Space::kL0C, 64)).space != abi::Space::kL0C ||
             abi::AddressOf(&wrong).space != abi::Space::kGlobal;
  };
  ASSERT_TRUE(IsClean(RunKernel(kernel, 48)));
  EXPECT_EQ(wrong, 0);
}

TEST(Blocks, KeepSubnormalsWhateverTheHostsMode) {
  const unsigned host_mode = _mm_getcsr();
  _mm_setcsr(host_mode | 0x8040);  // Flush to zero, and subnormals are zero.
  volatile float tiny = 0x1p-126F;
  std::vector<float> halves(8);
  const KernelResult result = RunKernel([&] { halves[block_idx] = tiny / 2; }, 8);
  EXPECT_EQ(_mm_getcsr() & 0x8040, 0x8040);
  _mm_setcsr(host_mode);
  ASSERT_TRUE(IsClean(result));
  EXPECT_EQ(halves, std::vector<float>(8, 0x1p-127F));
}

}  // namespace
}  // namespace foothill::testing
