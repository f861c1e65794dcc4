#include "acl_compat/acl/contexts.h"

#include <atomic>
#include <set>

#include "acl_compat/acl/failures.h"
#include "acl_compat/acl/models/recording.h"
#include "acl_compat/acl/named_callbacks.h"
#include "acl_compat/acl/streams.h"
#include "runtime/base/locks.h"
#include "runtime/memory/blocks.h"
#include "runtime/stream/host_queue.h"

namespace foothill::acl {
namespace {

using DeviceCallbacks = NamedCallbacks<aclrtDeviceStateCallback>;

constexpr HandleTable<Context> kContexts("context", ACL_ERROR_RT_CONTEXT_NULL);

thread_local aclrtContext current_context = nullptr;
std::atomic<Device*> implicit_device = nullptr;

// Under Lock::kInterface.
std::set<Context*>& LiveContexts() {
  static auto& contexts = *new std::set<Context*>;
  return contexts;
}

// Called with Lock::kInterface. Returns the default stream, which the caller announces.
std::shared_ptr<Stream> CreateContext(Device& device, aclrtContext handle) {
  const auto context = std::make_shared<Context>(Context{
      device, handle, std::make_shared<stream::Group>([&device](const stream::Failure& failure) {
        RaiseException(device.id, failure);
      }),
      std::make_shared<stream::HostQueue>(stream::HostQueue::Server::kOwnThread)});
  std::shared_ptr<Stream> stream = AddStream(context, context->default_stream, 0, 0);
  kContexts.Add(context, handle);
  LiveContexts().insert(context.get());
  return stream;
}

// Called with Lock::kInterface, after which the context is out of the user's reach.
std::shared_ptr<Context> RetireContext(aclrtContext handle) {
  std::shared_ptr<Context> context = kContexts.Remove(handle);
  context->destroyed = true;
  LiveContexts().erase(context.get());
  return context;
}

void Drain(const Context& context) {
  for (const auto& stream : StreamsOf(context)) stream->queue->WaitFor(stream->queue->submitted());
}

// Each stream with its last position. The default stream is always there, to report a stop.
std::vector<std::pair<std::shared_ptr<Stream>, uint64_t>> UnsettledWork(Context& context) {
  std::vector<std::pair<std::shared_ptr<Stream>, uint64_t>> work;
  const auto lock = Hold(Lock::kInterface);
  const auto first = context.streams.find(context.default_stream);
  if (first != context.streams.end()) context.unsettled.insert(*first);
  work.reserve(context.unsettled.size());
  for (const auto& [handle, stream] : context.unsettled) {
    work.emplace_back(stream, stream->queue->submitted());
  }
  return work;
}

// This clears the flag and then reads the count; a submitter counts and then reads the flag. So one
// of the two sees the other.
void Settle(Stream& stream, uint64_t position) {
  const auto lock = Hold(Lock::kInterface);
  stream.unsettled = false;
  if (stream.submissions <= position) stream.context->unsettled.erase(stream.handle);
}

void ReleaseResources(Context& context) {
  for (const std::shared_ptr<Stream>& stream : StreamsOf(context)) RemoveStream(*stream);
  context.host_functions->Close();
  memory::Free(context.overflow_flags, memory::Location::kDevice);
}

void SetDevice(Device& device, bool counted) {
  DeviceCallbacks::Get().Notify(device.id, ACL_RT_DEVICE_STATE_SET_PRE);
  std::shared_ptr<Stream> created;
  {
    const auto lock = Hold(Lock::kInterface);
    if (device.references == 0) created = CreateContext(device, device.default_context);
    if (counted || created != nullptr) ++device.references;
  }
  current_context = device.default_context;
  if (created != nullptr) AnnounceStream(*created);
  DeviceCallbacks::Get().Notify(device.id, ACL_RT_DEVICE_STATE_SET_POST);
}

// Called with Lock::kInterface.
bool ResetWouldRelease(const Device& device, bool force) {
  if (device.references == 0) {
    Refuse(ACL_ERROR_RT_CONTEXT_RELEASE_ERROR, "no aclrtSetDevice(%d) is left to undo", device.id);
  }
  return force || device.references == 1;
}

void ResetDevice(Device& device, bool force) {
  auto lock = Hold(Lock::kInterface);
  std::shared_ptr<Context> context =
      ResetWouldRelease(device, force) ? kContexts.Get(device.default_context) : nullptr;
  lock.unlock();
  DeviceCallbacks::Get().Notify(device.id, ACL_RT_DEVICE_STATE_RESET_PRE);
  if (context != nullptr) Drain(*context);

  lock.lock();
  // Another thread may have set or reset the device meanwhile.
  if (ResetWouldRelease(device, force)) {
    device.references = 0;
    device.peers.reset();
    context = RetireContext(device.default_context);
    lock.unlock();
    ReleaseResources(*context);
  } else {
    --device.references;
    lock.unlock();
  }
  DeviceCallbacks::Get().Notify(device.id, ACL_RT_DEVICE_STATE_RESET_POST);
}

}  // namespace

std::shared_ptr<Context> CurrentContext() {
  if (std::shared_ptr<Context> context = kContexts.Find(current_context)) return context;
  if (Device* device = implicit_device) {
    SetDevice(*device, /*counted=*/false);
    return kContexts.Get(current_context);
  }
  Refuse(ACL_ERROR_RT_CONTEXT_NULL, "this thread %s; call aclrtSetDevice or aclrtSetCurrentContext",
         current_context == nullptr ? "has no context" : "has a context that no longer exists");
}

bool IsCurrent(const Context& context) {
  return context.handle == current_context || CurrentContext().get() == &context;
}

void SetImplicitDevice(Device* device) { implicit_device = device; }

std::vector<std::shared_ptr<Stream>> StreamsOf(const Context& context) {
  std::vector<std::shared_ptr<Stream>> streams;
  const auto lock = Hold(Lock::kInterface);
  streams.reserve(context.streams.size());
  for (const auto& [handle, stream] : context.streams) streams.push_back(stream);
  return streams;
}

std::vector<std::shared_ptr<Stream>> StreamsOf(const Device& device) {
  std::vector<std::shared_ptr<Stream>> streams;
  const auto lock = Hold(Lock::kInterface);
  for (const Context* context : LiveContexts()) {
    if (&context->device != &device) continue;
    for (const auto& [handle, stream] : context->streams) streams.push_back(stream);
  }
  return streams;
}

void MarkUnsettled(Stream& stream) {
  ++stream.submissions;
  if (stream.unsettled) return;
  const auto lock = Hold(Lock::kInterface);
  Context& context = *stream.context;
  const auto live = context.streams.find(stream.handle);
  if (live != context.streams.end()) context.unsettled.insert(*live);
  stream.unsettled = true;
}

void SynchronizeContext(Context& context, stream::Clock::time_point deadline) {
  CheckNotCapturing(context);
  std::optional<Refusal> first;
  for (const auto& [stream, position] : UnsettledWork(context)) {
    try {
      SynchronizeStream(*stream, deadline);
      Settle(*stream, position);
    } catch (Refusal& refusal) {
      if (!first) first = std::move(refusal);
    }
  }
  if (first) Refuse(first->code, "%s", first->message);
}

}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtSetDevice(int32_t deviceId) {
  return Call(__func__, [&] { SetDevice(DeviceAt(deviceId), /*counted=*/true); });
}

aclError aclrtResetDevice(int32_t deviceId) {
  return Call(__func__, [&] { ResetDevice(DeviceAt(deviceId), /*force=*/false); });
}

aclError aclrtResetDeviceForce(int32_t deviceId) {
  return Call(__func__, [&] { ResetDevice(DeviceAt(deviceId), /*force=*/true); });
}

aclError aclrtRegDeviceStateCallback(const char* regName, aclrtDeviceStateCallback callback,
                                     void* args) {
  return Call(__func__, [&] { DeviceCallbacks::Get().Set(regName, callback, args); });
}

aclError aclrtSynchronizeDevice() {
  return Call(__func__, [&] { SynchronizeContext(*CurrentContext()); });
}

aclError aclrtSynchronizeDeviceWithTimeout(int32_t timeout) {
  return Call(__func__, [&] {
    const auto deadline = timeout == 0 ? stream::Clock::now() : SyncDeadline(timeout);
    SynchronizeContext(*CurrentContext(), deadline);
  });
}

aclError aclrtCreateContext(aclrtContext* context, int32_t deviceId) {
  return Call(__func__, [&] {
    NonNull(context, "context");
    Device& device = DeviceAt(deviceId);
    auto lock = Hold(Lock::kInterface);
    const std::shared_ptr<Stream> stream = CreateContext(device, NewHandle());
    lock.unlock();
    *context = current_context = stream->context->handle;
    AnnounceStream(*stream);
  });
}

aclError aclrtDestroyContext(aclrtContext context) {
  return Call(__func__, [&] {
    const std::shared_ptr<Context> doomed = kContexts.Get(context);
    if (context == doomed->device.default_context) {
      Refuse(ACL_ERROR_RT_CONTEXT_NULL, "only aclrtResetDevice destroys a default context");
    }
    Drain(*doomed);
    auto lock = Hold(Lock::kInterface);
    RetireContext(context);
    lock.unlock();
    ReleaseResources(*doomed);
    if (current_context == context) current_context = nullptr;
  });
}

aclError aclrtSetCurrentContext(aclrtContext context) {
  return Call(__func__, [&] { current_context = kContexts.Get(context)->handle; });
}

aclError aclrtGetCurrentContext(aclrtContext* context) {
  return Call(__func__, [&] {
    NonNull(context, "context");
    *context = CurrentContext()->handle;
  });
}

aclError aclrtCtxGetCurrentDefaultStream(aclrtStream* stream) {
  return Call(__func__, [&] {
    NonNull(stream, "stream");
    *stream = CurrentContext()->default_stream;
  });
}

aclError aclrtGetPrimaryCtxState(int32_t deviceId, uint32_t* flags, int32_t* active) {
  return Call(__func__, [&] {
    if (flags != nullptr) Refuse(ACL_ERROR_INVALID_PARAM, "flags is reserved and must be null");
    *NonNull(active, "active") = kContexts.Find(DeviceAt(deviceId).default_context) != nullptr;
  });
}
