#include <gmock/gmock.h>

#include <csignal>

#include "acl/acl.h"
#include "foothill/cce/indices.h"
#include "runtime/abi/sync.h"
#include "tests/runtime/core/sanitizers.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using ::testing::HasSubstr;

std::string Here(int line) { return "fault_test.cc:" + std::to_string(line); }

// Out of the compiler's sight, and in a page that is never mapped.
int* volatile wild_pointer = reinterpret_cast<int*>(0x40);
volatile int zero = 0;

constexpr int kRecursionLine = __LINE__ + 1;
int Recurse(int depth) { return zero != 0 ? depth : Recurse(depth + 1) + 1; }

int RecurseWithCalls(int depth) {
  abi::PipeBarrier("PipeBarrier", abi::Pipe::kVector);
  return zero != 0 ? depth : RecurseWithCalls(depth + 1) + 1;
}

void ExpectNextLaunchWorks() {
  std::vector<int> ran(8);
  EXPECT_TRUE(IsClean(RunKernel([&] { ran[block_idx] = 1; }, 8)));
  EXPECT_EQ(ran, std::vector<int>(8, 1));
}

TEST(Faults, ArePrintedOnceWithTheKernelTheCoreAndTheLine) {
  constexpr int kLine = __LINE__ + 2;
  const auto kernel = [] {
    if (block_idx == 5) abi::Fail("Probe", abi::Fault::kUnsupported, "mode %d", 7);
  };
  const KernelResult first = RunKernel(kernel, 8);
  EXPECT_EQ(first.error, ACL_ERROR_RT_VECTOR_CORE_EXCEPTION);
  EXPECT_THAT(first.printed,
              ::testing::StartsWith("foothill: error: unsupported: Probe: mode 7\n"));
  EXPECT_THAT(first.printed, HasSubstr("TestKernel, block 5, vector core\n"));
  EXPECT_THAT(first.printed, HasSubstr(Here(kLine) + "  Probe\n"));

  const KernelResult second = RunKernel(kernel, 8);
  EXPECT_TRUE(IsFault(second, "unsupported", {Here(kLine)}));
  EXPECT_EQ(second.printed, "");
  ExpectNextLaunchWorks();
}

TEST(Faults, OnACubeCoreHaveTheirOwnCode) {
  const KernelResult result =
      RunKernel([] { abi::Fail("Probe", abi::Fault::kBadArgument, "no"); }, 1, kCubeKernel);
  EXPECT_EQ(result.error, ACL_ERROR_RT_AICORE_EXCEPTION);
}

TEST(Faults, EndCoresThatWaitOrPoll) {
  const auto kernel = [] {
    if (block_idx == 47) abi::Fail("Probe", abi::Fault::kBadArgument, "last");
    if (block_idx % 2 == 0) abi::WaitCores("Wait", 0);
    while (zero == 0) abi::Yield();
  };
  EXPECT_TRUE(IsFault(RunKernel(kernel, 48), "bad-argument", {"block 47"}));
  ExpectNextLaunchWorks();
}

TEST(Faults, NameTheLowestBlock) {
  for (int i = 0; i < 50; ++i) {
    const auto kernel = [] { abi::CheckRange("Bind", {abi::Space::kUb, 192 << 10}, 32, 32); };
    ASSERT_TRUE(IsFault(RunKernel(kernel, 48), "out-of-bounds", {"block 0,", "196608"}));
  }
}

TEST(Faults, NameTheLowestBlockEvenIfItLostItsTurn) {
  const auto kernel = [] {
    for (int turn = 0; turn < 20 && block_idx == 0; ++turn) abi::Yield();
    abi::Fail("Probe", abi::Fault::kBadArgument, "on purpose");
  };
  EXPECT_TRUE(IsFault(RunKernel(kernel, 48), "bad-argument", {"block 0,"}));
}

TEST(Faults, IncludeAnException) {
  EXPECT_TRUE(IsFault(RunKernel([] { throw 1; }), "crash", {"exception"}));
  ExpectNextLaunchWorks();
}

class Crashes : public ::testing::Test {
  void SetUp() override {
    if (UnderThreadSanitizer()) GTEST_SKIP() << "ThreadSanitizer handles crashes itself";
  }
};

TEST_F(Crashes, AWildPointerIsSurvivedAgainAndAgain) {
  const auto kernel = [] { *wild_pointer = 1; };
  const std::string line = Here(__LINE__ - 1);
  for (int i = 0; i < 200; ++i) ASSERT_TRUE(IsFault(RunKernel(kernel, 4), "crash", {"0x40", line}));
  ExpectNextLaunchWorks();
}

TEST_F(Crashes, InTheCLibraryPointAtItsCaller) {
  const auto kernel = [] { std::memset(wild_pointer, 0, 64 + zero); };
  EXPECT_TRUE(IsFault(RunKernel(kernel), "crash", {Here(__LINE__ - 1)}));
}

TEST_F(Crashes, APointerPastUbIsNamedAsSuch) {
  const auto kernel = [] {
    *static_cast<char*>(abi::OnChipPointer(abi::Space::kUb, 192 << 10)) = 1;
  };
  EXPECT_TRUE(IsFault(RunKernel(kernel), "crash", {"UB address 0x30000"}));
}

TEST_F(Crashes, AStackOverflowIsNamedAsSuch) {
  for (int i = 0; i < 20; ++i) {
    ASSERT_TRUE(IsFault(RunKernel([] { Recurse(0); }, 4), "crash",
                        {"stack overflow", Here(kRecursionLine)}));
  }
  EXPECT_TRUE(IsFault(RunKernel([] { RecurseWithCalls(0); }), "crash", {"stack overflow"}));
  const auto one_large_frame = [] {
    volatile char frame[4 << 20];
    frame[zero] = 1;
    zero = frame[zero] - 1;
  };
  EXPECT_TRUE(IsFault(RunKernel(one_large_frame), "crash", {"stack overflow"}));
  ExpectNextLaunchWorks();
}

TEST_F(Crashes, IncludeATrap) {
  EXPECT_TRUE(IsFault(RunKernel([] { __builtin_trap(); }), "crash", {"trap", Here(__LINE__)}));
}

TEST_F(Crashes, InHostCodeStayOrdinary) {
  ExpectNextLaunchWorks();
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  // AddressSanitizer, whose handler was there first, reports the signal and exits.
  const auto died_of_the_signal = [](int status) {
    return WIFSIGNALED(status) ? WTERMSIG(status) == SIGSEGV : WEXITSTATUS(status) == 1;
  };
  EXPECT_EXIT(*wild_pointer = 1, died_of_the_signal, "^$|AddressSanitizer");
}

TEST(DeviceCalls, FromHostCodeSaySo) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_DEATH(abi::PipeBarrier("PipeBarrier", abi::Pipe::kAll), "PipeBarrier is device code");
}

}  // namespace
}  // namespace foothill::testing
