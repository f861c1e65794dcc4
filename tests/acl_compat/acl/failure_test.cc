#include <unistd.h>

#include <chrono>
#include <cstring>

#include "runtime/abi/core.h"
#include "runtime/abi/sync.h"
#include "tests/acl_compat/acl/fixture.h"

namespace foothill::test {
namespace {

using FailureTest = AclTest;

TEST_F(FailureTest, CodeNamesTheKindOfCore) {
  const struct {
    Cores cores;
    aclError fault, deadlock;
  } cases[] = {{Cores::kVector, 507035, 507034},
               {Cores::kCube, 507015, 507014},
               {Cores::kMix, 507015, 507014}};
  for (const auto& [cores, fault, deadlock] : cases) {
    EXPECT_OK(LaunchFault(stream_, cores));
    EXPECT_REFUSED(aclrtSynchronizeStream(stream_), fault, "on purpose");
    EXPECT_OK(Launch(
        stream_, [] { abi::WaitCores("Test", 3); }, 1, cores));
    EXPECT_REFUSED(aclrtSynchronizeStream(stream_), deadlock, "test_kernel");
  }
}

TEST_F(FailureTest, ByDefaultLaterTasksRunAndTheFaultIsReportedOnce) {
  aclrtEvent before = nullptr;
  EXPECT_OK(aclrtCreateEvent(&before));
  EXPECT_OK(aclrtRecordEvent(before, stream_));
  EXPECT_OK(LaunchFault(stream_));
  EXPECT_OK(LaunchDigit(stream_, trace_, 1));
  EXPECT_OK(aclrtSynchronizeEvent(before));
  EXPECT_OK(aclrtSynchronizeStream(other_));
  EXPECT_EQ(aclrtSynchronizeStream(stream_), 507035);
  EXPECT_EQ(*trace_, 1);
  EXPECT_OK(aclrtSynchronizeStream(stream_));

  EXPECT_OK(LaunchFault(other_));
  EXPECT_OK(aclrtRecordEvent(before, other_));
  EXPECT_EQ(aclrtSynchronizeEvent(before), 507035);
  EXPECT_OK(LaunchFault(other_));
  EXPECT_EQ(aclrtSynchronizeDevice(), 507035);
  EXPECT_OK(aclrtSynchronizeDevice());
  EXPECT_OK(aclrtDestroyEvent(before));
}

TEST_F(FailureTest, StopOnFailureCoversTheContext) {
  EXPECT_OK(aclrtSetStreamFailureMode(other_, ACL_CONTINUE_ON_FAILURE));
  EXPECT_OK(aclrtSetStreamFailureMode(other_, ACL_STOP_ON_FAILURE));
  EXPECT_OK(aclrtSetStreamFailureMode(other_, ACL_STOP_ON_FAILURE));
  EXPECT_EQ(aclrtSetStreamFailureMode(other_, ACL_CONTINUE_ON_FAILURE), 207000);
  aclrtEvent event = nullptr;
  EXPECT_OK(aclrtCreateEvent(&event));
  const Gate gate(other_);
  EXPECT_OK(LaunchDigit(other_, trace_, 8));
  EXPECT_OK(LaunchDigit(stream_, trace_, 1));
  EXPECT_OK(LaunchFault(stream_));
  // However long ago the kernel failed, only a wait tells the host.
  usleep(5000);
  EXPECT_OK(LaunchDigit(stream_, trace_, 9));
  EXPECT_OK(aclrtRecordEvent(event, stream_));
  for (int again = 0; again < 2; ++again) {
    for (const aclError result :
         {aclrtSynchronizeStream(stream_), aclrtSynchronizeStream(other_), aclrtSynchronizeDevice(),
          aclrtSynchronizeEvent(event), LaunchDigit(other_, trace_, 7),
          aclrtMemsetAsync(trace_, 8, 0, 8, nullptr)}) {
      EXPECT_EQ(result, 507035);
    }
  }
  uint64_t* copy = OnDevice();
  EXPECT_OK(aclrtMemcpy(copy, 8, trace_, 8, ACL_MEMCPY_DEVICE_TO_DEVICE));
  EXPECT_EQ(*copy, 1);
  EXPECT_OK(aclrtDestroyStreamForce(NewStream()));
  EXPECT_OK(aclrtDestroyEvent(event));
  EXPECT_OK(aclrtResetDeviceForce(0));
  EXPECT_OK(aclrtSetDevice(0));
  EXPECT_OK(LaunchDigit(nullptr, trace_, 2));
  EXPECT_OK(aclrtSynchronizeDevice());
  EXPECT_EQ(*trace_, 12);
}

TEST_F(FailureTest, KernelIsEndedAtItsTimeLimit) {
  uint32_t ms = 0;
  uint64_t step = 0;
  uint64_t actual = 0;
  EXPECT_OK(aclrtGetOpExecuteTimeout(&ms));
  EXPECT_NEAR(ms, 1091000, 500);
  EXPECT_OK(aclrtGetOpTimeOutInterval(&step));
  EXPECT_OK(aclrtSetOpExecuteTimeOutV2(step + 1, &actual));
  EXPECT_EQ(actual, 2 * step);
  EXPECT_OK(aclrtSetOpExecuteTimeOut(1));
  const auto start = std::chrono::steady_clock::now();
  const auto doze = [] {
    for (;; abi::Yield()) usleep(500);
  };
  EXPECT_OK(Launch(stream_, doze));
  EXPECT_OK(aclrtSetOpExecuteTimeOutV2(0, &actual));
  EXPECT_EQ(actual, 254 * step);
  EXPECT_REFUSED(aclrtSynchronizeStream(stream_), 507034, "time limit");
  EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::microseconds(step));
}

TEST_F(FailureTest, LastErrorAndMessagesBelongToTheThread) {
  EXPECT_EQ(aclGetRecentErrMsg(), nullptr);
  EXPECT_EQ(aclrtFree(nullptr), 100000);
  EXPECT_EQ(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL), 0);
  EXPECT_EQ(aclrtSetDevice(9), 107001);
  EXPECT_OK(aclrtSynchronizeDevice());
  OnNewThread([] {
    EXPECT_EQ(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 0);
    EXPECT_EQ(aclGetRecentErrMsg(), nullptr);
  });
  EXPECT_EQ(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL), 107001);
  EXPECT_EQ(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 107001);
  EXPECT_EQ(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 0);
  EXPECT_STREQ(aclGetRecentErrMsg(),
               "aclrtSetDevice: the device id is 9, outside 0 to 1 (error 107001)\n"
               "aclrtFree: the pointer is null (error 100000)");
  EXPECT_EQ(aclGetRecentErrMsg(), nullptr);
}

TEST_F(FailureTest, ExceptionCallbacksRunBeforeTheSynchronizeReturns) {
  static std::vector<uint32_t> seen;
  seen.clear();
  const aclrtExceptionInfoCallback note = [](aclrtExceptionInfo* info) {
    void* arguments = nullptr;
    uint32_t bytes = 0;
    EXPECT_OK(aclrtGetArgsFromExceptionInfo(info, &arguments, &bytes));
    EXPECT_EQ(bytes, sizeof(uint32_t));
    seen.insert(seen.end(),
                {aclrtGetTaskIdFromExceptionInfo(info), aclrtGetStreamIdFromExceptionInfo(info),
                 aclrtGetThreadIdFromExceptionInfo(info), aclrtGetDeviceIdFromExceptionInfo(info),
                 aclrtGetErrorCodeFromExceptionInfo(info), *static_cast<uint32_t*>(arguments)});
  };
  const auto fail = [argument = 77U] { abi::Fail("Test", abi::Fault::kCrash, "%u", argument); };
  EXPECT_OK(aclrtSetDevice(1));
  aclrtStream stream = NewStream();
  int32_t stream_id = 0;
  uint32_t task_id = 0;
  EXPECT_OK(aclrtStreamGetId(stream, &stream_id));
  EXPECT_OK(aclrtExceptionInfoCallbackRegister(note));
  EXPECT_OK(aclrtExceptionInfoCallbackRegister(note));
  EXPECT_OK(LaunchDigit(stream, trace_, 1));
  EXPECT_OK(Launch(stream, fail));
  EXPECT_OK(aclrtGetThreadLastTaskId(&task_id));
  EXPECT_OK(LaunchDigit(stream, trace_, 1));
  EXPECT_EQ(aclrtSynchronizeStream(stream), 507035);
  EXPECT_EQ(seen, (std::vector<uint32_t>{task_id, static_cast<uint32_t>(stream_id),
                                         static_cast<uint32_t>(gettid()), 1, 507035, 77}));

  const auto calls_for_a_fault = [&] {
    seen.clear();
    EXPECT_OK(Launch(stream, fail));
    EXPECT_EQ(aclrtSynchronizeStream(stream), 507035);
    return seen.size() / 6;
  };
  EXPECT_OK(aclrtSetExceptionInfoCallback(note));
  EXPECT_EQ(calls_for_a_fault(), 2);
  EXPECT_OK(aclrtExceptionInfoCallbackUnregister(note));
  EXPECT_OK(aclrtSetExceptionInfoCallback(nullptr));
  EXPECT_EQ(calls_for_a_fault(), 0);
  EXPECT_EQ(aclrtGetTaskIdFromExceptionInfo(nullptr), UINT32_MAX);
}

TEST_F(FailureTest, DeviceTaskAbortEmptiesEveryStream) {
  std::vector<int> stages;
  const aclrtDeviceTaskAbortCallback note = [](int32_t, aclrtDeviceTaskAbortStage stage, uint32_t,
                                               void* stages) {
    static_cast<std::vector<int>*>(stages)->push_back(stage);
    return 0;
  };
  const std::atomic<bool> never = false;
  StartPolling(stream_, &never);
  const Gate gate(other_);
  EXPECT_OK(aclrtSetDeviceTaskAbortCallback("test", note, &stages));
  EXPECT_OK(aclrtDeviceTaskAbort(0, 0));
  EXPECT_OK(aclrtSetDeviceTaskAbortCallback("test", nullptr, nullptr));
  EXPECT_TRUE(IsIdle(stream_) && IsIdle(other_));
  EXPECT_EQ(stages, (std::vector{0, 1}));
  aclrtErrorInfo info{
      .tryRepair = 1, .hasDetail = 1, .reserved = {}, .errorType = ACL_RT_ERROR_L2, .detail = {}};
  EXPECT_EQ(aclrtRepairError(0, &info), 107000);
  EXPECT_OK(aclrtGetErrorVerbose(0, &info));
  EXPECT_EQ(info.errorType, ACL_RT_NO_ERROR);
}

}  // namespace
}  // namespace foothill::test
