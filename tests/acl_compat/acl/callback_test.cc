#include <pthread.h>

#include <thread>

#include "tests/acl_compat/acl/fixture.h"

namespace foothill::test {
namespace {

using CallbackTest = AclTest;

void AppendFive(void* trace) {
  *static_cast<uint64_t*>(trace) = *static_cast<uint64_t*>(trace) * 10 + 5;
}
void NoteThread(void* thread) { *static_cast<pthread_t*>(thread) = pthread_self(); }

TEST_F(CallbackTest, HostFunctionRunsInOrderOnTheContextsThread) {
  pthread_t threads[2] = {};
  EXPECT_OK(LaunchDigit(stream_, trace_, 1));
  EXPECT_OK(aclrtLaunchHostFunc(stream_, AppendFive, trace_));
  EXPECT_OK(LaunchDigit(stream_, trace_, 2));
  EXPECT_OK(aclrtLaunchHostFunc(stream_, NoteThread, &threads[0]));
  EXPECT_OK(aclrtLaunchHostFunc(other_, NoteThread, &threads[1]));
  EXPECT_OK(aclrtSynchronizeDevice());
  EXPECT_EQ(*trace_, 152);
  EXPECT_EQ(threads[0], threads[1]);
  EXPECT_NE(threads[0], pthread_self());
  EXPECT_EQ(aclrtLaunchHostFunc(stream_, nullptr, nullptr), 107000);
}

TEST_F(CallbackTest, BlockedHostFunctionHoldsUpOnlyItsStream) {
  std::atomic<bool> released = false;
  const aclrtHostFunc block = [](void* released) {
    while (!*static_cast<std::atomic<bool>*>(released)) std::this_thread::yield();
  };
  EXPECT_OK(aclrtLaunchHostFunc(stream_, block, &released));
  EXPECT_OK(LaunchDigit(stream_, trace_, 2));
  EXPECT_OK(LaunchDigit(other_, trace_, 1));
  EXPECT_OK(aclrtSynchronizeStream(other_));
  EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(stream_, 3), 507046);
  released = true;
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_EQ(*trace_, 12);
}

TEST_F(CallbackTest, HostFunctionThatWaitsForItselfIsRefused) {
  const aclrtHostFunc wait = [](void* code) {
    *static_cast<uint64_t*>(code) = aclrtSynchronizeDevice();
  };
  EXPECT_OK(aclrtLaunchHostFunc(stream_, wait, trace_));
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_EQ(*trace_, 107000);
}

TEST_F(CallbackTest, CallbackRunsInsideProcessReport) {
  EXPECT_REFUSED(aclrtLaunchCallback(AppendFive, trace_, ACL_CALLBACK_BLOCK, stream_), 107015,
                 "aclrtSubscribeReport");
  EXPECT_OK(aclrtSubscribeReport(pthread_self(), stream_));
  EXPECT_OK(aclrtLaunchCallback(AppendFive, trace_, ACL_CALLBACK_NO_BLOCK, stream_));
  EXPECT_OK(LaunchDigit(stream_, trace_, 1));
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_OK(aclrtProcessReport(-1));
  EXPECT_EQ(*trace_, 15);

  EXPECT_OK(aclrtLaunchCallback(AppendFive, trace_, ACL_CALLBACK_BLOCK, stream_));
  EXPECT_OK(LaunchDigit(stream_, trace_, 2));
  EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(stream_, 3), 507046);
  EXPECT_OK(aclrtProcessReport(INT32_MAX));
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_EQ(*trace_, 1552);
}

TEST_F(CallbackTest, AbortDiscardsACallbackThatHasNotBegun) {
  EXPECT_OK(aclrtSubscribeReport(pthread_self(), stream_));
  EXPECT_OK(aclrtLaunchCallback(AppendFive, trace_, ACL_CALLBACK_BLOCK, stream_));
  EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(stream_, 3), 507046);
  EXPECT_OK(aclrtStreamAbort(stream_));
  aclrtProcessReport(1);
  EXPECT_EQ(*trace_, 0);
}

TEST_F(CallbackTest, SubscriptionErrors) {
  const uint64_t self = pthread_self();
  EXPECT_EQ(aclrtProcessReport(1), 107012);
  EXPECT_OK(aclrtSubscribeReport(self, stream_));
  EXPECT_EQ(aclrtSubscribeReport(self + 1, stream_), 107011);
  EXPECT_EQ(aclrtLaunchHostFunc(stream_, AppendFive, trace_), 107011);
  EXPECT_OK(aclrtLaunchHostFunc(other_, AppendFive, trace_));
  EXPECT_EQ(aclrtSubscribeReport(self, other_), 107011);
  EXPECT_EQ(aclrtProcessReport(1), 507012);
  EXPECT_EQ(aclrtProcessReport(0), 100000);
  EXPECT_EQ(aclrtProcessReport(-2), 100000);
  EXPECT_EQ(aclrtUnSubscribeReport(self, other_), 107011);
  EXPECT_OK(aclrtSetDevice(1));
  EXPECT_REFUSED(aclrtSubscribeReport(self, nullptr), 107012, "device 0");
  EXPECT_OK(aclrtUnSubscribeReport(self, stream_));
  EXPECT_EQ(aclrtProcessReport(1), 107012);
  EXPECT_OK(aclrtSynchronizeStream(other_));
}

TEST_F(CallbackTest, AtMost1024ThreadsSubscribe) {
  for (uint64_t thread = 1; thread <= 1024; ++thread) {
    EXPECT_OK(aclrtSubscribeReport(thread, NewStream()));
  }
  EXPECT_REFUSED(aclrtSubscribeReport(1025, stream_), 107012, "1024");
}

TEST_F(CallbackTest, SubscribedThreadRunsHostFunctions) {
  pthread_t thread{};
  EXPECT_OK(aclrtSubscribeReport(1, stream_));
  EXPECT_OK(aclrtSubscribeHostFunc(pthread_self(), stream_));
  EXPECT_OK(aclrtLaunchHostFunc(stream_, NoteThread, &thread));
  EXPECT_OK(aclrtProcessHostFunc(-1));
  EXPECT_EQ(thread, pthread_self());
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_OK(aclrtUnSubscribeHostFunc(pthread_self(), stream_));
}

TEST_F(CallbackTest, UnsubscribingEndsAnEndlessProcessReport) {
  std::atomic<bool> subscribed = false;
  std::thread server([&] {
    while (!subscribed) std::this_thread::yield();
    while (aclrtProcessReport(-1) == 0) {
    }
  });
  EXPECT_OK(aclrtSubscribeReport(server.native_handle(), stream_));
  subscribed = true;
  EXPECT_OK(aclrtLaunchCallback(AppendFive, trace_, ACL_CALLBACK_BLOCK, stream_));
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_OK(aclrtUnSubscribeReport(server.native_handle(), stream_));
  server.join();
  EXPECT_EQ(*trace_, 5);
}

}  // namespace
}  // namespace foothill::test
