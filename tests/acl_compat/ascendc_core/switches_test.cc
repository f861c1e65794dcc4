// The macros that change the headers. They must agree across a program, so this is one by itself.
#define ASCENDC_CPU_DEBUG 1
#define ASCENDC_DUMP 0
#define ASCENDC_TIME_STAMP_ON
#define K_MAX_SHAPE_DIM 0

#include "kernel_operator.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

TEST(Switches, NoDumpsAndNoAssertions) {
  ::testing::internal::CaptureStdout();
  EXPECT_TRUE(IsClean(RunKernel([] {
    AscendC::printf("%d\n", 1);
    DumpTensor(LocalTensor<float>(TPosition::VECIN, 0, 8), 0, 8);
    assert(false);
  })));
  EXPECT_EQ(::testing::internal::GetCapturedStdout(), "");
}

TEST(Switches, TimeStampsCountTheSystemsCycles) {
  int64_t before = 0, after = 0;
  ::testing::internal::CaptureStdout();
  EXPECT_TRUE(IsClean(RunKernel([&] {
    before = GetSystemCycle();
    PrintTimeStamp(65577);
    after = get_sys_cnt();
  })));
  const std::string output = ::testing::internal::GetCapturedStdout();
  const std::string start = "descId is 65577, rsv is 0, timeStamp is ";
  ASSERT_TRUE(output.starts_with(start)) << output;
  const int64_t stamp = std::stoll(output.substr(start.size()));
  EXPECT_TRUE(before <= stamp && stamp <= after);
}

TEST(Switches, TheCpuDebuggerHasPointersAndItsOwnAssertions) {
  uint8_t workspace = 0;
  EXPECT_TRUE(IsClean(RunKernel([&] {
    const LocalTensor<float> tensor(TPosition::VECIN, 0, 8);
    tensor.GetPhyAddr()[2] = 4;
    EXPECT_EQ(tensor.GetValue(2), 4);
    EXPECT_EQ(GetUserWorkspace(&workspace), &workspace);
  })));
  ::testing::internal::CaptureStdout();
  EXPECT_TRUE(IsFault(
      RunKernel([] { ASCENDC_ASSERT(GetBlockNum() == 0, { KERNEL_LOG(KERNEL_ERROR, "%d", 1); }); }),
      "crash", {"GetBlockNum() == 0"}));
  ::testing::internal::GetCapturedStdout();
}

}  // namespace
}  // namespace foothill::testing
