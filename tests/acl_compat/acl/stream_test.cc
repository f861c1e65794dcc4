#include <array>
#include <thread>

#include "runtime/abi/core.h"
#include "tests/acl_compat/acl/fixture.h"

namespace foothill::test {
namespace {

using StreamTest = AclTest;

TEST_F(StreamTest, RunsInOrderAndApartFromOtherStreams) {
  uint64_t* aside = OnDevice();
  Gate gate(stream_);
  Gate default_gate(nullptr);
  for (const int digit : {1, 2, 3}) EXPECT_OK(LaunchDigit(stream_, trace_, digit));
  EXPECT_OK(LaunchDigit(nullptr, aside, 5));
  EXPECT_OK(LaunchDigit(other_, aside, 4));
  EXPECT_OK(aclrtSynchronizeStream(other_));
  default_gate.Open();
  EXPECT_OK(aclrtSynchronizeStream(nullptr));
  EXPECT_EQ(*aside, 45);
  EXPECT_FALSE(IsIdle(stream_));
  EXPECT_EQ(*trace_, 0);
  gate.Open();
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_TRUE(IsIdle(stream_));
  EXPECT_EQ(*trace_, 123);
}

TEST_F(StreamTest, RunsWithoutASynchronize) {
  EXPECT_OK(LaunchDigit(stream_, trace_, 1));
  while (!IsIdle(stream_)) std::this_thread::yield();
  EXPECT_EQ(*trace_, 1);
}

TEST_F(StreamTest, SynchronizeReturnsWhileAnotherStreamSpinsOnARawPointer) {
  if (kThreadSanitizer) GTEST_SKIP() << "ThreadSanitizer holds back the preemption signal";
  volatile uint64_t* flag = OnDevice();
  const auto spin = [flag] {
    while (*flag == 0) {
    }
  };
  EXPECT_OK(Launch(stream_, spin, 8));
  EXPECT_OK(LaunchDigit(other_, trace_, 1));
  EXPECT_OK(aclrtSynchronizeStream(other_));
  EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(stream_, 5), 507046);
  EXPECT_OK(aclrtMemset(const_cast<uint64_t*>(flag), 8, 1, 8));
  EXPECT_OK(aclrtSynchronizeStream(stream_));
}

TEST_F(StreamTest, ArgumentsAreCopiedAtTheLaunch) {
  Gate gate(stream_);
  struct Arguments {
    void operator()() const { *trace += numbers.back() + reinterpret_cast<uintptr_t>(this) % 16; }
    uint64_t* trace;
    std::array<uint64_t, 500> numbers;
  } arguments{trace_, {}};
  for (const uint64_t number : {100, 20, 3}) {
    arguments.numbers.back() = number;
    EXPECT_OK(Launch(stream_, arguments));
  }
  gate.Open();
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_EQ(*trace_, 123);
}

TEST_F(StreamTest, BlockCountIsFromOneTo65535) {
  std::atomic<uint32_t> blocks = 0;
  const auto count = [&blocks] { ++blocks; };
  testing::internal::CaptureStderr();
  EXPECT_REFUSED(Launch(stream_, count, 0), 107000, "block count is 0");
  EXPECT_NE(testing::internal::GetCapturedStderr().find("test_kernel was not launched"),
            std::string::npos);
  EXPECT_EQ(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 107000);
  EXPECT_REFUSED(Launch(stream_, count, 65536), 107000, "65535");
  EXPECT_OK(Launch(stream_, count, 65535));
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_EQ(blocks, 65535);
}

TEST_F(StreamTest, RunToCompletionNeedsNoContext) {
  OnNewThread([trace = trace_] {
    EXPECT_OK(cce::RunToCompletion(Request([trace] { *trace = 7; })));
    const auto fail = [] { abi::Fail("Test", abi::Fault::kCrash, "on purpose"); };
    EXPECT_REFUSED(cce::RunToCompletion(Request(fail)), 507035, "on purpose");
  });
  EXPECT_EQ(*trace_, 7);
}

TEST_F(StreamTest, DestroyWaitsAndForceDiscards) {
  EXPECT_OK(LaunchDigit(stream_, trace_, 1));
  EXPECT_OK(aclrtDestroyStream(stream_));
  EXPECT_EQ(*trace_, 1);
  Gate gate(other_);
  EXPECT_OK(LaunchDigit(other_, trace_, 2));
  EXPECT_OK(aclrtDestroyStreamForce(other_));
  gate.Open();
  EXPECT_OK(aclrtSynchronizeDevice());
  EXPECT_EQ(*trace_, 1);
  EXPECT_EQ(aclrtDestroyStream(nullptr), 100000);
}

TEST_F(StreamTest, HandlesThatAreNotLiveAreRefused) {
  aclrtEvent event = nullptr;
  EXPECT_OK(aclrtCreateEvent(&event));
  EXPECT_OK(aclrtDestroyStream(stream_));
  NewStream();
  for (void* handle : {stream_, event, static_cast<void*>(trace_), reinterpret_cast<void*>(1)}) {
    EXPECT_REFUSED(aclrtSynchronizeStream(handle), 107017, "not a live stream");
    EXPECT_EQ(aclrtDestroyStream(handle), 107017);
    EXPECT_EQ(aclrtMemsetAsync(trace_, 8, 0, 8, handle), 107017);
  }
  EXPECT_REFUSED(aclrtDestroyEvent(other_), 107017, "not a live event");
  EXPECT_OK(aclrtDestroyEvent(event));
  EXPECT_EQ(aclrtDestroyEvent(event), 107017);
  EXPECT_EQ(aclrtRecordEvent(event, other_), 107017);
  EXPECT_EQ(aclrtRecordEvent(nullptr, other_), 100000);
  EXPECT_EQ(aclrtCreateStream(nullptr), 100000);
}

TEST_F(StreamTest, DeviceHas1984Streams) {
  uint32_t available = 0;
  EXPECT_OK(aclrtGetStreamAvailableNum(&available));
  EXPECT_EQ(available, 1984 - 3);
  for (; available > 0; --available) NewStream();
  aclrtStream stream = nullptr;
  EXPECT_REFUSED(aclrtCreateStream(&stream), 207008, "1984 streams");
  EXPECT_EQ(aclrtCreateContext(&stream, 0), 207008);
  EXPECT_OK(aclrtDestroyStream(other_));
  EXPECT_OK(aclrtCreateStream(&stream));
}

TEST_F(StreamTest, FullQueueBlocksTheSubmitter) {
  Gate gate(stream_);
  std::atomic<int> queued = 1;
  std::thread submitter([&] {
    EXPECT_OK(aclrtSetDevice(0));
    for (; queued < 3000; ++queued) EXPECT_OK(Launch(stream_, [count = trace_] { ++*count; }));
  });
  while (queued < 2048) std::this_thread::yield();
  EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(stream_, 20), 507046);
  EXPECT_EQ(queued, 2048);
  gate.Open();
  submitter.join();
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_EQ(*trace_, 2999);
}

TEST_F(StreamTest, TimeoutIsPositiveOrMinusOne) {
  EXPECT_REFUSED(aclrtSynchronizeStreamWithTimeout(stream_, 0), 107000, "timeout is 0");
  EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(stream_, -2), 107000);
  for (const int32_t timeout : {-1, INT32_MAX}) {
    EXPECT_OK(LaunchDigit(stream_, trace_, 1));
    EXPECT_OK(aclrtSynchronizeStreamWithTimeout(stream_, timeout));
  }
  EXPECT_EQ(*trace_, 11);
}

TEST_F(StreamTest, AbortDropsRunningAndQueuedWork) {
  const std::atomic<bool> never = false;
  for (const auto abort : {aclrtStreamAbort, aclrtStreamStop}) {
    StartPolling(stream_, &never);
    EXPECT_OK(LaunchDigit(stream_, trace_, 9));
    EXPECT_OK(abort(stream_));
    EXPECT_OK(LaunchDigit(stream_, trace_, 1));
    EXPECT_OK(aclrtSynchronizeStream(stream_));
  }
  EXPECT_EQ(*trace_, 11);
}

TEST_F(StreamTest, AbortEndsASynchronizeInProgress) {
  // The abort may come before the synchronize has begun, which then succeeds: try until it does
  // not.
  for (aclError result = 0; result == 0;) {
    Gate gate(stream_);
    std::thread aborter([&] {
      EXPECT_OK(aclrtSetDevice(0));
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      EXPECT_OK(aclrtStreamAbort(stream_));
    });
    result = aclrtSynchronizeStream(stream_);
    aborter.join();
    EXPECT_TRUE(result == 0 || result == 107023) << result;
  }
}

TEST_F(StreamTest, ValueWaitHoldsTheStreamUntilTheWordFits) {
  uint64_t* word = OnDevice();
  const struct {
    uint32_t test;
    uint64_t value, holds, releases;
  } cases[] = {{ACL_STREAM_WAIT_VALUE_GEQ, 5, 4, 6},
               {ACL_STREAM_WAIT_VALUE_EQ, 5, 6, 5},
               {ACL_STREAM_WAIT_VALUE_AND, 6, 9, 2},
               {ACL_STREAM_WAIT_VALUE_NOR, ~uint64_t{1}, 1, 2}};
  for (const auto& [test, value, holds, releases] : cases) {
    *word = holds;
    EXPECT_OK(aclrtValueWait(word, value, test, stream_));
    EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(stream_, 3), 507046);
    EXPECT_OK(aclrtValueWrite(word, releases, 0, other_));
    EXPECT_OK(aclrtSynchronizeDevice());
  }
  EXPECT_REFUSED(aclrtValueWrite(Pinned(), 1, 0, stream_), 107000, "not device memory");
  EXPECT_REFUSED(aclrtValueWrite(OnDevice<char>(16) + 4, 1, 0, stream_), 107000, "aligned");
}

TEST_F(StreamTest, KeepsItsConfigurationAndAttributes) {
  aclrtStreamConfigHandle* config = aclrtCreateStreamConfigHandle();
  uint32_t number = 3;
  EXPECT_OK(aclrtSetStreamConfigOpt(config, ACL_RT_STREAM_PRIORITY, &number, sizeof(number)));
  number = ACL_STREAM_FAST_SYNC;
  EXPECT_OK(aclrtSetStreamConfigOpt(config, ACL_RT_STREAM_FLAG, &number, sizeof(number)));
  aclrtStream stream = nullptr;
  EXPECT_OK(aclrtCreateStreamV2(&stream, config));
  EXPECT_OK(aclrtDestroyStreamConfigHandle(config));
  EXPECT_EQ(aclrtDestroyStreamConfigHandle(config), 100000);
  EXPECT_OK(aclrtStreamGetPriority(stream, &number));
  EXPECT_EQ(number, 3);
  EXPECT_OK(aclrtStreamGetFlags(stream, &number));
  EXPECT_EQ(number, ACL_STREAM_FAST_SYNC);

  aclrtStreamAttrValue value{.userCustomTag = 42};
  EXPECT_OK(aclrtSetStreamAttribute(stream, ACL_STREAM_ATTR_USER_CUSTOM_TAG, &value));
  EXPECT_EQ(aclrtSetStreamAttribute(stream, ACL_STREAM_ATTR_FLOAT_OVERFLOW_CHECK, &value), 107000);
  value = {};
  EXPECT_OK(aclrtGetStreamAttribute(stream, ACL_STREAM_ATTR_USER_CUSTOM_TAG, &value));
  EXPECT_EQ(value.userCustomTag, 42);

  EXPECT_OK(aclrtCreateStreamWithConfig(&stream, 0, ACL_STREAM_DEVICE_USE_ONLY));
  const Gate gate(stream);
  EXPECT_OK(aclrtSynchronizeStream(stream));
}

TEST_F(StreamTest, StateCallbackSeesDefaultStreamsToo) {
  std::vector<int> log;
  const aclrtStreamStateCallback note = [](aclrtStream stream, aclrtStreamState state, void* log) {
    int32_t id = -1;
    EXPECT_OK(aclrtStreamGetId(stream, &id));
    static_cast<std::vector<int>*>(log)->push_back(state);
  };
  EXPECT_OK(aclrtRegStreamStateCallback("test", note, &log));
  EXPECT_OK(aclrtSetDevice(1));
  EXPECT_OK(aclrtDestroyStream(NewStream()));
  EXPECT_OK(aclrtResetDevice(1));
  EXPECT_OK(aclrtRegStreamStateCallback("test", nullptr, nullptr));
  EXPECT_EQ(log, (std::vector{1, 1, 2, 2}));
}

}  // namespace
}  // namespace foothill::test
