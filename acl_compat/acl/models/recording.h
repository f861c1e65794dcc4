// What the rest of ACL must know of streams whose tasks go into a model instead of running: those
// that are capturing, persistent, or updating a task group. Call these without a lock.
#pragma once

#include <optional>

#include "acl_compat/acl/events.h"

namespace foothill::acl {

// For a stream that `diverts`. Gives the task's id in the model. If it gives none, `task`, which it
// may have replaced, is to be queued after all.
std::optional<uint64_t> Divert(Stream& stream, stream::TaskPtr& task);

bool IsCapturing(const Stream& stream);

// Refuses to let the host wait for, query or destroy a capturing stream.
void CheckNotCapturing(const Stream& stream);

// The same for any stream of the context.
void CheckNotCapturing(const Context& context);

// Refuses also a stream that is bound to a model.
void CheckDestroyable(const Stream& stream);

// Refuses a synchronous copy or set, if the mode of a capture forbids this thread one.
void CheckCaptureModes();

// For a stream that is being destroyed. A capture that it is part of fails.
void ForgetRecording(Stream& stream);

// A record, wait or reset.
struct EventUse {
  aclrtEvent handle;
  std::shared_ptr<Event> event;
  Stream& stream;
  uint32_t flag;            // ACL_EVENT_RECORD_EXTERNAL, ACL_EVENT_WAIT_EXTERNAL or 0.
  stream::TaskPtr on_flag;  // What the call does to the event's flag, if it has one.
};

// Each returns false if the call has nothing to do with models.
bool RecordInModel(const EventUse& use);
bool WaitInModel(const EventUse& use);
bool ResetInModel(const EventUse& use);

// Refuses an event whose latest record is in a capture that has not ended. With Lock::kInterface.
void CheckNotCaptured(const Event& event);

}  // namespace foothill::acl
