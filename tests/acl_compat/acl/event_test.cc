#include <chrono>
#include <thread>

#include "tests/acl_compat/acl/fixture.h"

namespace foothill::test {
namespace {

class EventTest : public AclTest {
 protected:
  EventTest() {
    EXPECT_OK(aclrtCreateEvent(&plain_));
    EXPECT_OK(aclrtCreateEventWithFlag(&flagged_, ACL_EVENT_SYNC));
    EXPECT_OK(aclrtCreateEventExWithFlag(&ex_, ACL_EVENT_SYNC));
  }
  ~EventTest() override {
    for (aclrtEvent event : {plain_, flagged_, ex_}) EXPECT_OK(aclrtDestroyEvent(event));
  }

  aclrtEvent plain_ = nullptr;
  aclrtEvent flagged_ = nullptr;
  aclrtEvent ex_ = nullptr;
};

bool IsComplete(aclrtEvent event) {
  aclrtEventRecordedStatus status{};
  EXPECT_OK(aclrtQueryEventStatus(event, &status));
  return status == ACL_EVENT_RECORDED_STATUS_COMPLETE;
}

bool StaysBlocked(aclrtStream stream) {
  return aclrtSynchronizeStreamWithTimeout(stream, 3) == 507046;
}

TEST_F(EventTest, BeforeAnyRecord) {
  EXPECT_FALSE(IsComplete(plain_));
  EXPECT_FALSE(IsComplete(flagged_));
  EXPECT_TRUE(IsComplete(ex_));
  for (aclrtEvent event : {plain_, flagged_, ex_}) EXPECT_OK(aclrtSynchronizeEvent(event));

  EXPECT_REFUSED(aclrtStreamWaitEvent(stream_, plain_), 107000, "never been recorded");
  EXPECT_OK(aclrtStreamWaitEvent(stream_, ex_));
  EXPECT_TRUE(IsIdle(stream_));
  EXPECT_OK(aclrtStreamWaitEvent(stream_, flagged_));
  EXPECT_TRUE(StaysBlocked(stream_));
  EXPECT_OK(aclrtRecordEvent(flagged_, other_));
  EXPECT_OK(aclrtSynchronizeStream(stream_));
}

TEST_F(EventTest, EachKindOrdersTwoStreams) {
  for (aclrtEvent event : {plain_, flagged_, ex_}) {
    *trace_ = 0;
    Gate gate(stream_);
    EXPECT_OK(LaunchDigit(stream_, trace_, 1));
    EXPECT_OK(aclrtRecordEvent(event, stream_));
    EXPECT_OK(aclrtStreamWaitEvent(other_, event));
    EXPECT_OK(LaunchDigit(other_, trace_, 2));
    EXPECT_FALSE(IsComplete(event));
    EXPECT_EQ(aclrtSynchronizeEventWithTimeout(event, 3), 507047);
    gate.Open();
    EXPECT_OK(aclrtSynchronizeEvent(event));
    EXPECT_TRUE(IsComplete(event));
    EXPECT_OK(aclrtSynchronizeStream(other_));
    EXPECT_EQ(*trace_, 12);
  }
  EXPECT_EQ(aclrtSynchronizeEventWithTimeout(plain_, 0), 107000);
  EXPECT_EQ(aclrtSynchronizeEventWithTimeout(plain_, -2), 107000);
}

TEST_F(EventTest, WaitIsBoundToTheLatestRecordAtItsCall) {
  for (aclrtEvent event : {plain_, ex_}) {
    Gate gate(stream_);
    EXPECT_OK(aclrtRecordEvent(event, stream_));
    EXPECT_OK(aclrtStreamWaitEvent(other_, event));
    EXPECT_OK(aclrtRecordEventWithFlag(event, nullptr, ACL_EVENT_RECORD_DEFAULT));
    EXPECT_OK(aclrtSynchronizeEvent(event));
    EXPECT_TRUE(StaysBlocked(other_));
    gate.Open();
    EXPECT_OK(aclrtSynchronizeStream(other_));
  }
}

TEST_F(EventTest, ResetRearmsInStreamOrder) {
  EXPECT_OK(aclrtRecordEvent(flagged_, stream_));
  EXPECT_OK(aclrtSynchronizeEvent(flagged_));
  Gate gate(stream_);
  EXPECT_OK(aclrtResetEvent(flagged_, stream_));
  EXPECT_OK(aclrtStreamWaitEvent(stream_, flagged_));
  EXPECT_TRUE(IsComplete(flagged_));
  gate.Open();
  while (IsComplete(flagged_)) std::this_thread::yield();
  EXPECT_TRUE(StaysBlocked(stream_));

  aclrtEventWaitStatus waits{};
  EXPECT_OK(aclrtQueryEventWaitStatus(flagged_, &waits));
  EXPECT_EQ(waits, ACL_EVENT_WAIT_STATUS_NOT_READY);
  EXPECT_OK(aclrtRecordEvent(flagged_, other_));
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_OK(aclrtQueryEventWaitStatus(flagged_, &waits));
  EXPECT_EQ(waits, ACL_EVENT_WAIT_STATUS_COMPLETE);
  EXPECT_OK(aclrtResetEvent(plain_, stream_));
}

TEST_F(EventTest, RefusesWhatItsKindOrFlagsDoNotAllow) {
  aclrtEventStatus status{};
  aclrtEventWaitStatus waits{};
  EXPECT_OK(aclrtQueryEvent(plain_, &status));
  EXPECT_EQ(status, ACL_EVENT_STATUS_NOT_READY);
  EXPECT_REFUSED(aclrtResetEvent(ex_, stream_), 207000, "aclrtCreateEventExWithFlag");
  EXPECT_EQ(aclrtQueryEvent(ex_, &status), 207000);
  EXPECT_EQ(aclrtQueryEventWaitStatus(ex_, &waits), 207000);

  aclrtEvent event = nullptr;
  for (const uint32_t flag : {0U, 0x100U, ACL_EVENT_EXTERNAL | ACL_EVENT_SYNC}) {
    EXPECT_REFUSED(aclrtCreateEventWithFlag(&event, flag), 107000, "flag");
    EXPECT_EQ(aclrtCreateEventExWithFlag(&event, flag), 107000);
  }
  for (const uint32_t flag : {ACL_EVENT_TIME_LINE, ACL_EVENT_CAPTURE_STREAM_PROGRESS}) {
    EXPECT_OK(aclrtCreateEventWithFlag(&event, flag));
    EXPECT_OK(aclrtRecordEvent(event, stream_));
    EXPECT_REFUSED(aclrtStreamWaitEvent(other_, event), 207000, "ACL_EVENT_SYNC");
    EXPECT_EQ(aclrtResetEvent(event, other_), 207000);
    EXPECT_OK(aclrtDestroyEvent(event));
  }
}

TEST_F(EventTest, DestroyDoesNotDisturbQueuedWork) {
  aclrtEvent event = nullptr;
  EXPECT_OK(aclrtCreateEvent(&event));
  Gate gate(stream_);
  EXPECT_OK(aclrtRecordEvent(event, stream_));
  EXPECT_OK(aclrtStreamWaitEvent(other_, event));
  EXPECT_OK(aclrtDestroyEvent(event));
  EXPECT_TRUE(StaysBlocked(other_));
  gate.Open();
  EXPECT_OK(aclrtSynchronizeStream(other_));
}

TEST_F(EventTest, ElapsedTime) {
  float ms = 0;
  EXPECT_EQ(aclrtEventElapsedTime(&ms, plain_, ex_), 507000);
  EXPECT_OK(aclrtRecordEvent(plain_, stream_));
  EXPECT_OK(aclrtSynchronizeEvent(plain_));
  Gate gate(stream_);
  EXPECT_OK(aclrtRecordEvent(ex_, stream_));
  EXPECT_EQ(aclrtEventElapsedTime(&ms, plain_, ex_), 107006);
  std::this_thread::sleep_for(std::chrono::milliseconds(5));
  gate.Open();
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_OK(aclrtEventElapsedTime(&ms, plain_, ex_));
  EXPECT_GE(ms, 5);
  uint64_t start = 0;
  uint64_t end = 0;
  EXPECT_OK(aclrtEventGetTimestamp(plain_, &start));
  EXPECT_OK(aclrtEventGetTimestamp(ex_, &end));
  EXPECT_NEAR(end - start, ms * 1000, 2);
  float reversed = 0;
  EXPECT_OK(aclrtEventElapsedTime(&reversed, ex_, plain_));
  EXPECT_EQ(reversed, -ms);
}

TEST_F(EventTest, AbortedRecordFailsThoseWhoWaitForIt) {
  const Gate gate(stream_);
  EXPECT_OK(aclrtRecordEvent(ex_, stream_));
  EXPECT_OK(aclrtStreamWaitEvent(other_, ex_));
  EXPECT_OK(aclrtStreamAbort(stream_));
  EXPECT_EQ(aclrtSynchronizeEvent(ex_), 107023);
  EXPECT_REFUSED(aclrtSynchronizeStream(other_), 107023, "discarded");
}

TEST_F(EventTest, WaitsTimeOutInSeconds) {
  aclrtNotify notify = nullptr;
  EXPECT_OK(aclrtCreateNotify(&notify, ACL_NOTIFY_DEFAULT));
  const auto start = std::chrono::steady_clock::now();
  EXPECT_OK(aclrtStreamWaitEventWithTimeout(stream_, flagged_, 1));
  EXPECT_OK(aclrtWaitAndResetNotify(notify, other_, 1));
  EXPECT_OK(aclrtSetOpWaitTimeout(1));
  EXPECT_OK(aclrtStreamWaitEvent(nullptr, flagged_));
  EXPECT_OK(aclrtSetOpWaitTimeout(0));
  for (aclrtStream stream : {stream_, other_, aclrtStream{}}) {
    EXPECT_REFUSED(aclrtSynchronizeStream(stream), 107019, "after 1 s");
    EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::seconds(1));
  }
  EXPECT_EQ(aclrtStreamWaitEventWithTimeout(stream_, flagged_, -1), 107000);
  EXPECT_OK(aclrtDestroyNotify(notify));
}

TEST_F(EventTest, NotifyIsUsedUpByOneWait) {
  aclrtNotify notify = nullptr;
  EXPECT_OK(aclrtCreateNotify(&notify, ACL_NOTIFY_DEFAULT));
  EXPECT_OK(aclrtRecordNotify(notify, other_));
  EXPECT_OK(aclrtWaitAndResetNotify(notify, stream_, 0));
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_OK(aclrtWaitAndResetNotify(notify, stream_, 0));
  EXPECT_TRUE(StaysBlocked(stream_));
  EXPECT_OK(aclrtRecordNotify(notify, other_));
  EXPECT_OK(aclrtSynchronizeStream(stream_));

  EXPECT_OK(aclrtRecordNotify(notify, other_));
  EXPECT_OK(aclrtSynchronizeStream(other_));
  EXPECT_OK(aclrtNotifyBatchReset(&notify, 1));
  EXPECT_OK(aclrtWaitAndResetNotify(notify, stream_, 0));
  EXPECT_TRUE(StaysBlocked(stream_));
  EXPECT_OK(aclrtDestroyNotify(notify));
  EXPECT_EQ(aclrtRecordNotify(notify, other_), 107017);
}

TEST_F(EventTest, DeviceHas65536EventsAnd8192Notifies) {
  std::vector<void*> made;
  void* handle = nullptr;
  while (aclrtCreateEventWithFlag(&handle, ACL_EVENT_SYNC) == 0) made.push_back(handle);
  EXPECT_EQ(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 207007);
  EXPECT_EQ(made.size(), 65536 - 1);
  EXPECT_OK(aclrtCreateEventExWithFlag(&made.emplace_back(), ACL_EVENT_SYNC));
  for (void* event : made) aclrtDestroyEvent(event);
  uint32_t available = 0;
  EXPECT_OK(aclrtGetEventAvailNum(&available));
  EXPECT_EQ(available, 65536 - 1);

  made.clear();
  while (aclrtCreateNotify(&handle, ACL_NOTIFY_DEFAULT) == 0) made.push_back(handle);
  EXPECT_EQ(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 207009);
  EXPECT_EQ(made.size(), 8192);
  for (void* notify : made) aclrtDestroyNotify(notify);
}

}  // namespace
}  // namespace foothill::test
