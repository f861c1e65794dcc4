#include <gmock/gmock.h>

#include <atomic>

#include "foothill/cce/indices.h"
#include "runtime/abi/sync.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using abi::BarrierScope;
using abi::CrossCoreMode;
using ::testing::HasSubstr;

bool OnCube() { return abi::CurrentCore().kind == abi::CoreKind::kCube; }
void Barrier(BarrierScope scope) { abi::SyncCores("SyncAll", scope); }
void Signal(CrossCoreMode mode, uint32_t id) {
  abi::SignalCores("Set", abi::Pipe::kMte3, mode, id);
}
void Wait(uint32_t id) { abi::WaitCores("Wait", id); }

// Between two barriers, every participant must see every other's arrival and none from the next
// round.
void ExpectRoundsInStep(uint32_t blocks, BlockCores cores, BarrierScope scope, int participants) {
  std::atomic<int> arrivals = 0;
  std::atomic<int> wrong = 0;
  const auto kernel = [&] {
    const bool takes_part =
        scope == BarrierScope::kAllCores || OnCube() == (scope == BarrierScope::kCubeCores);
    for (int round = 1; round <= 20; ++round) {
      arrivals += takes_part;
      Barrier(scope);
      wrong += takes_part && arrivals != round * participants;
      Barrier(scope);
    }
  };
  EXPECT_TRUE(IsClean(RunKernel(kernel, blocks, cores)));
  EXPECT_EQ(wrong, 0);
  EXPECT_EQ(arrivals, 20 * participants);
}

TEST(Barrier, HoldsEveryCoreOfItsScope) {
  ExpectRoundsInStep(1, kVectorKernel, BarrierScope::kVectorCores, 1);
  ExpectRoundsInStep(48, kVectorKernel, BarrierScope::kVectorCores, 48);
  ExpectRoundsInStep(24, kCubeKernel, BarrierScope::kCubeCores, 24);
  ExpectRoundsInStep(24, kMixKernel, BarrierScope::kAllCores, 72);
  ExpectRoundsInStep(24, kMixKernel, BarrierScope::kVectorCores, 48);
  ExpectRoundsInStep(5, kMixOneToOneKernel, BarrierScope::kAllCores, 10);
}

TEST(Barrier, ThatSomeCoresSkipIsADeadlockThatNamesThem) {
  const KernelResult result = RunKernel(
      [] {
        if (block_idx != 3) Barrier(BarrierScope::kVectorCores);
      },
      8);
  EXPECT_TRUE(IsFault(result, "deadlock", {"7 of 8 cores", "1 finished (block 3)"}));
  EXPECT_THAT(result.printed, HasSubstr("on the vector cores of blocks 0-2, 4-7"));
  ExpectRoundsInStep(8, kVectorKernel, BarrierScope::kVectorCores, 8);
}

TEST(Barrier, OverMoreBlocksThanCoresIsADeadlock) {
  const KernelResult result =
      RunKernel([] { abi::SyncCores("SyncAll", BarrierScope::kVectorCores); }, 49);
  EXPECT_TRUE(IsFault(result, "deadlock", {"48 of 49 cores"}));
  EXPECT_THAT(result.printed, HasSubstr("at most 48 blocks on Ascend910B1, not 49"));
}

TEST(CrossCoreFlags, PassWorkBetweenACubeAndItsVectorCores) {
  constexpr uint32_t kBlocks = 100;  // Several waves.
  std::vector<int> items(kBlocks);
  std::vector<std::array<int, 2>> sums(kBlocks);
  const auto kernel = [&] {
    for (int item = 1; item <= 10; ++item) {
      if (OnCube()) {
        items[block_idx] = item;
        Signal(CrossCoreMode::kWithinBlock, 0);
        Wait(1);
      } else {
        Wait(0);
        sums[block_idx][get_subblockid()] += items[block_idx];
        Signal(CrossCoreMode::kWithinBlock, 1);
      }
    }
  };
  ASSERT_TRUE(IsClean(RunKernel(kernel, kBlocks, kMixKernel)));
  EXPECT_THAT(sums, ::testing::Each(std::array{55, 55}));
}

TEST(CrossCoreFlags, CountSignalsThatRunAhead) {
  std::atomic<int> received = 0;
  const auto kernel = [&] {
    for (int i = 0; i < 10 && !OnCube(); ++i) Signal(CrossCoreMode::kBlockVectors, 2);
    for (int i = 0; i < 10 && !OnCube(); ++i, ++received) Wait(2);
  };
  ASSERT_TRUE(IsClean(RunKernel(kernel, 3, kMixKernel)));
  EXPECT_EQ(received, 60);
}

TEST(CrossCoreFlags, ACubeCoreNeedsBothOfItsVectorCores) {
  const auto kernel = [] {
    if (OnCube()) return Wait(5);
    for (int i = 0; i < 2 && get_subblockid() == 0; ++i) Signal(CrossCoreMode::kWithinBlock, 5);
  };
  EXPECT_TRUE(IsFault(RunKernel(kernel, 2, kMixKernel), "deadlock", {"2 of 6 cores", "cube core"}));
}

TEST(CrossCoreFlags, RefuseWhatTheChipLacks) {
  EXPECT_TRUE(IsFault(RunKernel([] { Wait(16); }), "bad-argument", {"16", "0 to 15"}));
  EXPECT_TRUE(
      IsFault(RunKernel([] { Signal(CrossCoreMode{4}, 0); }), "bad-argument", {"mode is 4"}));
}

}  // namespace
}  // namespace foothill::testing
