#include "acl_compat/acl/streams.h"

#include <unistd.h>

#include <algorithm>

#include "acl_compat/acl/callbacks.h"
#include "acl_compat/acl/failures.h"
#include "acl_compat/acl/models/recording.h"
#include "acl_compat/acl/named_callbacks.h"
#include "runtime/base/locks.h"

namespace foothill::acl {
namespace {

using StreamCallbacks = NamedCallbacks<aclrtStreamStateCallback>;

constexpr HandleTable<Stream> kStreams("stream");

// The host does not wait for streams with these flags.
constexpr uint32_t kUnwaitedFlags =
    ACL_STREAM_PERSISTENT | ACL_STREAM_CPU_SCHEDULE | ACL_STREAM_DEVICE_USE_ONLY;

// On the device, a short task ends before a forced destruction can take effect. Programs rely on
// it.
constexpr std::chrono::milliseconds kForcedDestroyGrace(200);

struct Submitter {
  uint32_t thread_id = 0;
  uint32_t fork_count = 0;
  uint64_t last_position = 0;
};

thread_local Submitter submitter;

void CreateStream(aclrtStream* result, uint32_t priority, uint32_t flags) {
  NonNull(result, "stream");
  if ((flags & ACL_STREAM_DEVICE_USE_ONLY) != 0 && flags != ACL_STREAM_DEVICE_USE_ONLY) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "ACL_STREAM_DEVICE_USE_ONLY takes no other flag");
  }
  const std::shared_ptr<Context> context = CurrentContext();
  auto lock = Hold(Lock::kInterface);
  const std::shared_ptr<Stream> stream = AddStream(context, NewHandle(), priority, flags);
  lock.unlock();
  *result = stream->handle;
  AnnounceStream(*stream);
}

void DestroyStream(aclrtStream handle, bool wait) {
  const std::shared_ptr<Stream> stream = OwnStream(NonNull(handle, "stream"));
  if (handle == stream->context->default_stream) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "a default stream lasts as long as its context");
  }
  CheckDestroyable(*stream);
  stream->queue->WaitFor(stream->queue->submitted(),
                         stream::DeadlineAfter(wait ? stream::kForever : kForcedDestroyGrace));
  RemoveStream(*stream);
}

// Any context's stream may be waited for, but only by a thread that has some context.
void SynchronizeFromHost(aclrtStream handle, stream::Clock::time_point deadline) {
  const std::shared_ptr<Stream> stream = AnyStream(handle);
  IsCurrent(*stream->context);
  SynchronizeStream(*stream, deadline);
}

void Abort(const Stream& stream) { stream.queue->WaitFor(stream.queue->Abort()); }

}  // namespace

std::shared_ptr<Stream> AnyStream(aclrtStream handle) {
  return kStreams.Get(handle != nullptr ? handle : CurrentContext()->default_stream);
}

std::shared_ptr<Stream> OwnStream(aclrtStream handle) {
  std::shared_ptr<Stream> stream = AnyStream(handle);
  if (!IsCurrent(*stream->context)) {
    Refuse(ACL_ERROR_RT_STREAM_CONTEXT, "stream %d belongs to another context than this thread's",
           stream->id);
  }
  return stream;
}

std::shared_ptr<Stream> FindStream(aclrtStream handle) { return kStreams.Find(handle); }

uint64_t Submit(Stream& stream, stream::TaskPtr task) {
  if (const stream::Failure* failure = stream.context->group->KnownFailure()) RefuseWith(*failure);
  Submitter& self = submitter;
  if (self.thread_id == 0 || self.fork_count != ForkCount()) {
    CheckSchedulerIsUsable();
    self = {static_cast<uint32_t>(gettid()), ForkCount()};
  }
  if (stream.diverts.load(std::memory_order_relaxed)) {
    if (const std::optional<uint64_t> id = Divert(stream, task)) return self.last_position = *id;
  }
  stream.queue->WaitForRoom();
  MarkUnsettled(stream);
  return self.last_position = stream.queue->Submit(std::move(task), self.thread_id);
}

void SynchronizeUpTo(stream::Stream& queue, uint64_t position, stream::Clock::time_point deadline,
                     aclError timeout_code) {
  const bool waits = !queue.HasPassed(position);
  if (waits) {
    CheckSchedulerIsUsable();
    CheckNotHolding(queue);
  }
  if (!queue.WaitFor(position, deadline)) Refuse(timeout_code, "the work outlasted the time-out");
  if (const auto failure = queue.TakeFailure(position)) RefuseWith(*failure);
  if (waits && queue.WasAborted(position)) {
    Refuse(ACL_ERROR_RT_STREAM_ABORT, "the stream's work was aborted");
  }
}

void SynchronizeStream(Stream& stream, stream::Clock::time_point deadline) {
  CheckNotCapturing(stream);
  if ((stream.flags & kUnwaitedFlags) != 0) return;
  SynchronizeUpTo(*stream.queue, stream.queue->submitted(), deadline,
                  ACL_ERROR_RT_STREAM_SYNC_TIMEOUT);
}

bool HasPassed(stream::Stream& queue, uint64_t position) {
  const bool passed = queue.HasPassed(position);
  if (passed) queue.TellHost(position);
  if (const auto failure = queue.TakeFailure(0)) RefuseWith(*failure);
  return passed;
}

stream::Clock::time_point SyncDeadline(int32_t milliseconds) {
  if (milliseconds == -1) return stream::Clock::time_point::max();
  if (milliseconds <= 0) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "timeout is %d; it must be positive, or -1", milliseconds);
  }
  return stream::Clock::now() + std::chrono::milliseconds(milliseconds);
}

std::shared_ptr<Stream> AddStream(const std::shared_ptr<Context>& context, aclrtStream handle,
                                  uint32_t priority, uint32_t flags) {
  if (context->destroyed) Refuse(ACL_ERROR_RT_CONTEXT_NULL, "the context has been destroyed");
  Device& device = context->device;
  const int id = static_cast<int>(device.stream_ids.Take());
  std::shared_ptr<Stream> stream(new Stream{handle, context, id, flags, device.saturates,
                                            std::make_shared<stream::Stream>(context->group, id)});
  stream->priority = std::min(priority, kLeastPriority);
  context->streams.emplace(handle, stream);
  kStreams.Add(stream, handle);
  return stream;
}

void AnnounceStream(const Stream& stream) {
  StreamCallbacks::Get().Notify(stream.handle, ACL_RT_STREAM_STATE_CREATE_POST);
}

void RemoveStream(Stream& stream) {
  StreamCallbacks::Get().Notify(stream.handle, ACL_RT_STREAM_STATE_DESTROY_PRE);
  {
    const auto lock = Hold(Lock::kInterface);
    if (stream.context->streams.erase(stream.handle) == 0) return;
    stream.context->unsettled.erase(stream.handle);
    kStreams.Remove(stream.handle);
    stream.context->device.stream_ids.Return(stream.id);
  }
  stream.queue->Abort();
  ForgetSubscriptions(stream);
  ForgetRecording(stream);
}

}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtCreateStream(aclrtStream* stream) {
  return Call(__func__, [&] { CreateStream(stream, 0, 0); });
}

aclError aclrtCreateStreamWithConfig(aclrtStream* stream, uint32_t priority, uint32_t flag) {
  return Call(__func__, [&] { CreateStream(stream, priority, flag); });
}

aclError aclrtCreateStreamV2(aclrtStream* stream, const aclrtStreamConfigHandle* handle) {
  return Call(__func__, [&] {
    CreateStream(stream, handle != nullptr ? handle->priority : 0,
                 handle != nullptr ? handle->flag : 0);
  });
}

aclError aclrtDestroyStream(aclrtStream stream) {
  return Call(__func__, [&] { DestroyStream(stream, /*wait=*/true); });
}

aclError aclrtDestroyStreamForce(aclrtStream stream) {
  return Call(__func__, [&] { DestroyStream(stream, /*wait=*/false); });
}

aclError aclrtRegStreamStateCallback(const char* regName, aclrtStreamStateCallback callback,
                                     void* args) {
  return Call(__func__, [&] { StreamCallbacks::Get().Set(regName, callback, args); });
}

aclError aclrtSynchronizeStream(aclrtStream stream) {
  return Call(__func__, [&] { SynchronizeFromHost(stream, SyncDeadline(-1)); });
}

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t timeout) {
  return Call(__func__, [&] { SynchronizeFromHost(stream, SyncDeadline(timeout)); });
}

aclError aclrtStreamQuery(aclrtStream stream, aclrtStreamStatus* status) {
  return Call(__func__, [&] {
    NonNull(status, "status");
    const std::shared_ptr<Stream> asked = AnyStream(stream);
    CheckNotCapturing(*asked);
    const auto& queue = asked->queue;
    *status = HasPassed(*queue, queue->submitted()) ? ACL_STREAM_STATUS_COMPLETE
                                                    : ACL_STREAM_STATUS_NOT_READY;
  });
}

aclError aclrtStreamAbort(aclrtStream stream) {
  return Call(__func__, [&] { Abort(*OwnStream(stream)); });
}

// No call lets a stopped stream resume, so the tasks that it would keep are discarded.
aclError aclrtStreamStop(aclrtStream stream) {
  return Call(__func__, [&] { Abort(*OwnStream(NonNull(stream, "stream"))); });
}

aclError aclrtGetThreadLastTaskId(uint32_t* taskId) {
  return Call(__func__, [&] { *NonNull(taskId, "taskId") = submitter.last_position; });
}
