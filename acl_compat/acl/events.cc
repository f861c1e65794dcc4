#include "acl_compat/acl/events.h"

#include <algorithm>
#include <atomic>
#include <span>

#include "acl_compat/acl/models/recording.h"
#include "runtime/base/locks.h"

namespace foothill::acl {
namespace {

using Kind = Event::Kind;
using stream::Execution;
using stream::Signal;

constexpr uint32_t kCombinableFlags =
    ACL_EVENT_SYNC | ACL_EVENT_CAPTURE_STREAM_PROGRESS | ACL_EVENT_TIME_LINE;
constexpr uint32_t kWaitableFlags = ACL_EVENT_SYNC | ACL_EVENT_DEVICE_USE_ONLY | ACL_EVENT_EXTERNAL;

struct Notify {
  Device& device;
  const uint32_t id;
  const std::shared_ptr<Signal> flag = std::make_shared<Signal>();
};

constexpr HandleTable<Notify> kNotifies("notify");

std::atomic<uint32_t> default_wait_seconds = 0;

void CreateEvent(aclrtEvent* result, Kind kind, uint32_t flags) {
  NonNull(result, "event");
  if (kind == Kind::kEx && flags == ACL_EVENT_IPC) {
    Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "Foothill does not share events between processes");
  }
  const bool stands_alone = flags == ACL_EVENT_DEVICE_USE_ONLY || flags == ACL_EVENT_EXTERNAL;
  if (flags == 0 || ((flags & ~kCombinableFlags) != 0 && !(stands_alone && kind != Kind::kEx))) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "flag is %#x, which this kind of event does not take",
           flags);
  }
  const bool has_flag = kind == Kind::kWithFlag && (flags & kWaitableFlags) != 0;
  const auto event = std::make_shared<Event>(Event{
      CurrentContext()->device, kind, flags, has_flag ? std::make_shared<Signal>() : nullptr});
  if (has_flag) {
    const auto lock = Hold(Lock::kInterface);
    event->id = event->device.event_ids.Take();
  }
  *result = kEvents.Add(event);
}

std::shared_ptr<Stream> StreamOn(const Device& device, aclrtStream handle) {
  std::shared_ptr<Stream> stream = OwnStream(handle);
  if (&stream->context->device != &device) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "it belongs to device %d, and the stream to device %d",
           device.id, stream->context->device.id);
  }
  return stream;
}

void CheckWaitable(const Event& event) {
  if ((event.flags & kWaitableFlags) == 0) {
    Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "the event was created without ACL_EVENT_SYNC");
  }
}

void CheckNotEx(const Event& event) {
  if (event.kind == Kind::kEx) {
    Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "not for events from aclrtCreateEventExWithFlag");
  }
}

stream::TaskPtr MakeSet(const std::shared_ptr<Signal>& flag, uint64_t value) {
  return stream::MakeTask([flag, value](Execution&) {
    flag->Set(value);
    return true;
  });
}

stream::TaskPtr MakeWait(const std::shared_ptr<Signal>& flag, uint32_t seconds, bool clears) {
  return stream::MakeTask([=](Execution& execution) {
    const auto is_set = [&](uint64_t& value) {
      return (clears ? std::exchange(value, 0) : value) != 0;
    };
    return execution.Await(*flag, is_set, WaitLimit(seconds));
  });
}

std::pair<std::shared_ptr<stream::Event>, Submission> LatestRecord(const Event& event) {
  const auto lock = Hold(Lock::kInterface);
  CheckNotCaptured(event);
  return {event.record, event.recorded};
}

void Record(aclrtEvent handle, aclrtStream stream_handle,
            uint32_t flag = ACL_EVENT_RECORD_DEFAULT) {
  const std::shared_ptr<Event> event = kEvents.Get(handle);
  const std::shared_ptr<Stream> stream = StreamOn(event->device, stream_handle);
  const stream::TaskPtr set = event->flag != nullptr ? MakeSet(event->flag, 1) : nullptr;
  if (RecordInModel({handle, event, *stream, flag, set})) return;
  auto record = std::make_shared<stream::Event>(event->flag);
  Submission recorded{stream->queue, Submit(*stream, record)};
  const auto lock = Hold(Lock::kInterface);
  event->recorded_in_model.reset();
  event->record.swap(record);
  std::swap(event->recorded, recorded);
}

void Wait(aclrtStream stream_handle, aclrtEvent handle, uint32_t seconds,
          uint32_t flag = ACL_EVENT_WAIT_DEFAULT) {
  const std::shared_ptr<Event> event = kEvents.Get(handle);
  const std::shared_ptr<Stream> stream = StreamOn(event->device, stream_handle);
  CheckWaitable(*event);
  stream::TaskPtr task;
  if (event->flag != nullptr) task = MakeWait(event->flag, seconds, /*clears=*/false);
  if (WaitInModel({handle, event, *stream, flag, task})) return;
  if (task == nullptr) {
    const auto record = LatestRecord(*event).first;
    if (record == nullptr && event->kind == Kind::kEx) return;
    if (record == nullptr) Refuse(ACL_ERROR_RT_PARAM_INVALID, "the event has never been recorded");
    task = stream::MakeTask([=](Execution& run) { return record->Await(run, WaitLimit(seconds)); });
  }
  const uint64_t position = Submit(*stream, std::move(task));
  if (event->kind == Kind::kEx || stream->diverts) return;
  const auto lock = Hold(Lock::kInterface);
  std::erase_if(event->waits, [&](const Submission& wait) {
    return wait.queue->HasPassed(wait.position) ||
           (wait.queue == stream->queue && wait.position < position);
  });
  event->waits.push_back({stream->queue, position});
}

bool IsComplete(const Event& event) {
  const auto [record, recorded] = LatestRecord(event);
  if (record == nullptr) return event.kind == Kind::kEx;
  const bool passed = HasPassed(*recorded.queue, recorded.position);
  if (record->dropped()) Refuse(ACL_ERROR_RT_STREAM_ABORT, "the event's record was aborted");
  if (!passed && !record->reached()) return false;
  recorded.queue->TellHost(recorded.position);
  return event.flag == nullptr || event.flag->value() != 0;
}

void Synchronize(aclrtEvent handle, stream::Clock::time_point deadline) {
  const std::shared_ptr<Event> event = kEvents.Get(handle);
  if (event->flags == ACL_EVENT_EXTERNAL) {
    Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
           "the host cannot wait for an ACL_EVENT_EXTERNAL event");
  }
  const auto [record, recorded] = LatestRecord(*event);
  if (record == nullptr) return;
  SynchronizeUpTo(*recorded.queue, recorded.position, deadline, ACL_ERROR_RT_EVENT_SYNC_TIMEOUT);
  if (record->dropped()) Refuse(ACL_ERROR_RT_STREAM_ABORT, "the event's record was aborted");
}

stream::Clock::time_point TimeOf(aclrtEvent handle) {
  const std::shared_ptr<Event> event = kEvents.Get(handle);
  const auto record = LatestRecord(*event).first;
  if (record == nullptr) Refuse(ACL_ERROR_RT_INTERNAL_ERROR, "the event has never been recorded");
  if (!record->reached()) {
    Refuse(ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID, "the stream has not reached the event");
  }
  return record->time();
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtCreateEvent(aclrtEvent* event) {
  return Call(__func__, [&] { CreateEvent(event, Kind::kPlain, kCombinableFlags); });
}

aclError aclrtCreateEventWithFlag(aclrtEvent* event, uint32_t flag) {
  return Call(__func__, [&] { CreateEvent(event, Kind::kWithFlag, flag); });
}

aclError aclrtCreateEventExWithFlag(aclrtEvent* event, uint32_t flag) {
  return Call(__func__, [&] { CreateEvent(event, Kind::kEx, flag); });
}

aclError aclrtDestroyEvent(aclrtEvent event) {
  return Call(__func__, [&] {
    const std::shared_ptr<Event> doomed = kEvents.Remove(event);
    const auto lock = Hold(Lock::kInterface);
    if (doomed->id) doomed->device.event_ids.Return(*doomed->id);
  });
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) {
  return Call(__func__, [&] { Record(event, stream); });
}

aclError aclrtRecordEventWithFlag(aclrtEvent event, aclrtStream stream, uint32_t flag) {
  return Call(__func__, [&] { Record(event, stream, flag); });
}

aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream) {
  return Call(__func__, [&] {
    const std::shared_ptr<Event> target = kEvents.Get(event);
    const std::shared_ptr<Stream> queue = StreamOn(target->device, stream);
    CheckNotEx(*target);
    CheckWaitable(*target);
    // Each record of a plain event starts afresh, so it needs no reset.
    const stream::TaskPtr clear = target->flag != nullptr ? MakeSet(target->flag, 0) : nullptr;
    if (!ResetInModel({event, target, *queue, 0, clear}) && clear != nullptr) Submit(*queue, clear);
  });
}

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event) {
  return Call(__func__, [&] { Wait(stream, event, default_wait_seconds); });
}

aclError aclrtStreamWaitEventWithTimeout(aclrtStream stream, aclrtEvent event, int32_t timeout) {
  return Call(__func__, [&] {
    CheckRange("timeout", timeout, 0, INT32_MAX);
    Wait(stream, event, timeout);
  });
}

aclError aclrtStreamWaitEventWithFlag(aclrtStream stream, aclrtEvent event, uint32_t timeout,
                                      uint32_t flag) {
  return Call(__func__, [&] { Wait(stream, event, timeout, flag); });
}

aclError aclrtSetOpWaitTimeout(uint32_t timeout) {
  default_wait_seconds = timeout;
  return ACL_SUCCESS;
}

aclError aclrtQueryEvent(aclrtEvent event, aclrtEventStatus* status) {
  return Call(__func__, [&] {
    NonNull(status, "status");
    const std::shared_ptr<Event> target = kEvents.Get(event);
    CheckNotEx(*target);
    *status = IsComplete(*target) ? ACL_EVENT_STATUS_COMPLETE : ACL_EVENT_STATUS_NOT_READY;
  });
}

aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus* status) {
  return Call(__func__, [&] {
    NonNull(status, "status");
    *status = IsComplete(*kEvents.Get(event)) ? ACL_EVENT_RECORDED_STATUS_COMPLETE
                                              : ACL_EVENT_RECORDED_STATUS_NOT_READY;
  });
}

aclError aclrtQueryEventWaitStatus(aclrtEvent event, aclrtEventWaitStatus* status) {
  return Call(__func__, [&] {
    NonNull(status, "status");
    const std::shared_ptr<Event> target = kEvents.Get(event);
    CheckNotEx(*target);
    const auto lock = Hold(Lock::kInterface);
    const bool over = std::ranges::all_of(
        target->waits, [](const Submission& wait) { return wait.queue->HasPassed(wait.position); });
    *status = over ? ACL_EVENT_WAIT_STATUS_COMPLETE : ACL_EVENT_WAIT_STATUS_NOT_READY;
  });
}

aclError aclrtSynchronizeEvent(aclrtEvent event) {
  return Call(__func__, [&] { Synchronize(event, SyncDeadline(-1)); });
}

aclError aclrtSynchronizeEventWithTimeout(aclrtEvent event, int32_t timeout) {
  return Call(__func__, [&] { Synchronize(event, SyncDeadline(timeout)); });
}

aclError aclrtEventElapsedTime(float* ms, aclrtEvent startEvent, aclrtEvent endEvent) {
  return Call(__func__, [&] {
    NonNull(ms, "ms");
    const auto start = TimeOf(startEvent);
    *ms = std::chrono::duration<float, std::milli>(TimeOf(endEvent) - start).count();
  });
}

aclError aclrtEventGetTimestamp(aclrtEvent event, uint64_t* timestamp) {
  return Call(__func__, [&] {
    NonNull(timestamp, "timestamp");
    *timestamp = TimeOf(event).time_since_epoch() / std::chrono::microseconds(1);
  });
}

aclError aclrtGetEventId(aclrtEvent event, uint32_t* eventId) {
  return Call(__func__, [&] {
    NonNull(eventId, "eventId");
    const std::shared_ptr<Event> target = kEvents.Get(event);
    const auto lock = Hold(Lock::kInterface);
    if (!target->id) target->id = target->device.event_ids.Take();
    *eventId = *target->id;
  });
}

aclError aclrtGetEventAvailNum(uint32_t* eventCount) {
  return Call(__func__, [&] {
    NonNull(eventCount, "eventCount");
    const Device& device = CurrentContext()->device;
    const auto lock = Hold(Lock::kInterface);
    *eventCount = device.event_ids.available();
  });
}

aclError aclrtCreateNotify(aclrtNotify* notify, uint64_t flag) {
  return Call(__func__, [&] {
    NonNull(notify, "notify");
    CheckRange("flag", flag, ACL_NOTIFY_DEFAULT, ACL_NOTIFY_DEVICE_USE_ONLY);
    Device& device = CurrentContext()->device;
    const auto lock = Hold(Lock::kInterface);
    *notify = kNotifies.Add(std::make_shared<Notify>(Notify{device, device.notify_ids.Take()}));
  });
}

aclError aclrtDestroyNotify(aclrtNotify notify) {
  return Call(__func__, [&] {
    const std::shared_ptr<Notify> doomed = kNotifies.Remove(notify);
    const auto lock = Hold(Lock::kInterface);
    doomed->device.notify_ids.Return(doomed->id);
  });
}

aclError aclrtRecordNotify(aclrtNotify notify, aclrtStream stream) {
  return Call(__func__, [&] {
    const stream::TaskPtr task = MakeSet(kNotifies.Get(notify)->flag, 1);
    Submit(*OwnStream(stream), task);
  });
}

aclError aclrtWaitAndResetNotify(aclrtNotify notify, aclrtStream stream, uint32_t timeout) {
  return Call(__func__, [&] {
    const std::shared_ptr<Notify> target = kNotifies.Get(notify);
    Submit(*StreamOn(target->device, stream), MakeWait(target->flag, timeout, /*clears=*/true));
  });
}

aclError aclrtGetNotifyId(aclrtNotify notify, uint32_t* notifyId) {
  return Call(__func__, [&] { *NonNull(notifyId, "notifyId") = kNotifies.Get(notify)->id; });
}

aclError aclrtNotifyBatchReset(aclrtNotify* notifies, size_t num) {
  return Call(__func__, [&] {
    CheckRange("num", num, 1, INT32_MAX);
    const std::span handles(NonNull(notifies, "notifies"), num);
    for (aclrtNotify handle : handles) kNotifies.Get(handle);
    for (aclrtNotify handle : handles) kNotifies.Get(handle)->flag->Set(0);
  });
}
