#include <pthread.h>

#include <atomic>
#include <csignal>

#include "acl/acl.h"
#include "foothill/cce/indices.h"
#include "foothill/launch.h"
#include "tests/runtime/core/sanitizers.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

void SpinUntilSet(volatile int* flag) {
  while (*flag == 0) {
  }
}

void Count(std::atomic<int>* count) { ++*count; }

class Preemption : public ::testing::Test {
  void SetUp() override {
    if (UnderThreadSanitizer()) GTEST_SKIP() << "ThreadSanitizer delivers no signal to a loop";
  }
};

// Each block waits for the one after it, which has not even started.
void ExpectChainOfRawPollsToFinish() {
  constexpr int kBlocks = 12;
  const DeviceArray<int> flags(std::vector<int>(kBlocks + 1));
  flags[kBlocks] = 1;
  const auto kernel = [&] {
    const double kept = 0.5 * static_cast<double>(block_idx);
    SpinUntilSet(&flags[block_idx + 1]);
    flags[block_idx] = kept * 2 == static_cast<double>(block_idx) ? 1 : 2;
  };
  EXPECT_TRUE(IsClean(RunKernel(kernel, kBlocks)));
  EXPECT_EQ(flags.ToVector(), std::vector<int>(kBlocks + 1, 1));
}

TEST_F(Preemption, LetsCoresPollEachOtherThroughRawPointers) { ExpectChainOfRawPollsToFinish(); }

TEST_F(Preemption, WorksForAHostThatBlocksSignalsAndLeavesThemBlocked) {
  sigset_t all;
  sigset_t before;
  sigset_t after;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  ExpectChainOfRawPollsToFinish();
  pthread_sigmask(SIG_SETMASK, &before, &after);
  EXPECT_EQ(sigismember(&after, SIGURG), 1);
  EXPECT_EQ(sigismember(&after, SIGSEGV), 1);
}

TEST_F(Preemption, KeepsASpinningKernelFromHoldingUpAnotherStream) {
  const DeviceArray<int> flag(std::vector<int>{0});
  aclrtStream spinning = nullptr;
  aclrtStream working = nullptr;
  ASSERT_EQ(aclrtCreateStream(&spinning), ACL_SUCCESS);
  ASSERT_EQ(aclrtCreateStream(&working), ACL_SUCCESS);
  std::atomic<int> count = 0;
  ASSERT_EQ(Launch(SpinUntilSet, {8, spinning}, flag.data()), ACL_SUCCESS);
  ASSERT_EQ(Launch(Count, {5000, working}, &count), ACL_SUCCESS);
  EXPECT_EQ(aclrtSynchronizeStream(working), ACL_SUCCESS);
  EXPECT_EQ(count, 5000);
  flag[0] = 1;
  EXPECT_EQ(aclrtSynchronizeStream(spinning), ACL_SUCCESS);
  EXPECT_EQ(aclrtDestroyStream(spinning), ACL_SUCCESS);
  EXPECT_EQ(aclrtDestroyStream(working), ACL_SUCCESS);
}

TEST_F(Preemption, LetsAFaultEndCoresThatSpin) {
  volatile int never = 0;
  const auto kernel = [&] {
    if (block_idx == 7) abi::Fail("Probe", abi::Fault::kBadArgument, "last");
    SpinUntilSet(&never);
  };
  EXPECT_TRUE(IsFault(RunKernel(kernel, 8), "bad-argument"));
}

TEST(Scheduler, RunsALaunchThatNobodyWaitsFor) {
  const DeviceArray<int> sets_device(1);
  std::atomic<int> count = 0;
  ASSERT_EQ(Launch(Count, {3}, &count), ACL_SUCCESS);
  while (count < 3) sched_yield();
  EXPECT_EQ(aclrtSynchronizeStream(nullptr), ACL_SUCCESS);
}

}  // namespace
}  // namespace foothill::testing
