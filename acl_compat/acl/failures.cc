#include "acl_compat/acl/failures.h"

#include <algorithm>
#include <atomic>
#include <vector>

#include "acl_compat/acl/kernels/calls.h"
#include "acl_compat/acl/named_callbacks.h"
#include "acl_compat/acl/streams.h"
#include "runtime/base/locks.h"
#include "runtime/base/thread_sanitizer.h"
#include "runtime/stream/host_queue.h"
#include "runtime/stream/kernel_task.h"

namespace foothill::acl {
namespace {

using AbortCallbacks = NamedCallbacks<aclrtDeviceTaskAbortCallback>;
using Cause = stream::Failure::Cause;

constexpr uint32_t kMostAbortMilliseconds = 36 * 60 * 1000;

struct Exceptions {
  const std::shared_ptr<stream::HostQueue> queue =
      std::make_shared<stream::HostQueue>(stream::HostQueue::Server::kOwnThread);
  std::atomic<bool> any_raised = false;

  // Under Lock::kInterface.
  aclrtExceptionInfoCallback set = nullptr;
  std::vector<aclrtExceptionInfoCallback> registered;
};

Exceptions& TheExceptions() {
  static Exceptions& exceptions = *new Exceptions;
  return exceptions;
}

thread_local bool runs_exception_callbacks = false;

void WaitForExceptionCallbacks() {
  if (!TheExceptions().any_raised || runs_exception_callbacks) return;
  struct Flush {
    std::atomic<bool> done = false;
    stream::Doorbell doorbell;
  };
  const auto flush = std::make_shared<Flush>();
  TheExceptions().queue->Push([flush] {
    tsan::Release(&flush->done);
    flush->done = true;
    flush->doorbell.Ring();
  });
  while (!flush->done) flush->doorbell.Sleep(stream::Clock::time_point::max());
  tsan::Acquire(&flush->done);
}

template <class Read>
uint32_t FieldOf(const char* function, const aclrtExceptionInfo* info, Read read) {
  uint32_t value = UINT32_MAX;
  Call(function, [&] { value = read(ExceptionOf(info)); });
  return value;
}

}  // namespace

aclError CodeOf(const stream::Failure& failure) {
  switch (failure.cause) {
    case Cause::kKernelFault:
      return failure.uses_cube ? ACL_ERROR_RT_AICORE_EXCEPTION : ACL_ERROR_RT_VECTOR_CORE_EXCEPTION;
    case Cause::kKernelHang:
      return failure.uses_cube ? ACL_ERROR_RT_AICORE_TIMEOUT : ACL_ERROR_RT_VECTOR_CORE_TIMEOUT;
    case Cause::kBadAddress:
      return ACL_ERROR_RT_SYS_DMA;
    case Cause::kWaitTimeout:
      return ACL_ERROR_RT_WAIT_TIMEOUT;
    case Cause::kAborted:
    case Cause::kForked:
      return ACL_ERROR_RT_STREAM_ABORT;
  }
  return ACL_ERROR_RT_INTERNAL_ERROR;
}

void RaiseException(int device, const stream::Failure& failure) {
  Exceptions& exceptions = TheExceptions();
  auto lock = Hold(Lock::kInterface);
  std::vector<std::function<void(aclrtExceptionInfo*)>> callbacks(exceptions.registered.begin(),
                                                                  exceptions.registered.end());
  if (exceptions.set != nullptr) callbacks.emplace_back(exceptions.set);
  const KernelCall* kernel = CallOf(failure.task.get());
  if (const Binary* binary = kernel ? kernel->function->binary.get() : nullptr;
      binary && binary->on_exception) {
    callbacks.emplace_back([call = binary->on_exception, data = binary->on_exception_data](
                               aclrtExceptionInfo* info) { call(info, data); });
  }
  lock.unlock();
  if (callbacks.empty()) return;
  exceptions.any_raised = true;
  exceptions.queue->Push([callbacks, exception = Exception{device, failure}]() mutable {
    runs_exception_callbacks = true;
    for (const auto& call : callbacks) call(reinterpret_cast<aclrtExceptionInfo*>(&exception));
  });
}

void RefuseWith(const stream::Failure& failure) {
  WaitForExceptionCallbacks();
  if (!failure.in_graph) Refuse(CodeOf(failure), "%s", failure.message);
  Refuse(failure.cause == Cause::kAborted ? ACL_ERROR_RT_MODEL_ABORT_NORMAL
                                          : ACL_ERROR_RT_MODEL_EXECUTE,
         "in a model: %s", failure.message);
}

void CheckSchedulerIsUsable() {
  if (!scheduler::IsUsable()) {
    Refuse(ACL_ERROR_RT_INTERNAL_ERROR,
           "this process was forked while a kernel could not be paused");
  }
}

}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtSetExceptionInfoCallback(aclrtExceptionInfoCallback callback) {
  return Call(__func__, [&] {
    const auto lock = Hold(Lock::kInterface);
    TheExceptions().set = callback;
  });
}

aclError aclrtExceptionInfoCallbackRegister(aclrtExceptionInfoCallback callback) {
  return Call(__func__, [&] {
    const auto lock = Hold(Lock::kInterface);
    std::erase(TheExceptions().registered, NonNull(callback, "callback"));
    TheExceptions().registered.push_back(callback);
  });
}

aclError aclrtExceptionInfoCallbackUnregister(aclrtExceptionInfoCallback callback) {
  return Call(__func__, [&] {
    const auto lock = Hold(Lock::kInterface);
    std::erase(TheExceptions().registered, NonNull(callback, "callback"));
  });
}

uint32_t aclrtGetTaskIdFromExceptionInfo(const aclrtExceptionInfo* info) {
  return FieldOf(__func__, info, [](const Exception& e) { return e.failure.position; });
}

uint32_t aclrtGetStreamIdFromExceptionInfo(const aclrtExceptionInfo* info) {
  return FieldOf(__func__, info, [](const Exception& e) { return e.failure.stream_id; });
}

uint32_t aclrtGetThreadIdFromExceptionInfo(const aclrtExceptionInfo* info) {
  return FieldOf(__func__, info, [](const Exception& e) { return e.failure.submitter; });
}

uint32_t aclrtGetDeviceIdFromExceptionInfo(const aclrtExceptionInfo* info) {
  return FieldOf(__func__, info, [](const Exception& e) { return e.device; });
}

uint32_t aclrtGetErrorCodeFromExceptionInfo(const aclrtExceptionInfo* info) {
  return FieldOf(__func__, info, [](const Exception& e) { return CodeOf(e.failure); });
}

aclError aclrtGetArgsFromExceptionInfo(const aclrtExceptionInfo* info, void** devArgsPtr,
                                       uint32_t* devArgsLen) {
  return Call(__func__, [&] {
    const auto* task =
        dynamic_cast<const stream::KernelTask*>(ExceptionOf(info).failure.task.get());
    if (task == nullptr) Refuse(ACL_ERROR_INVALID_PARAM, "the task that failed is not a kernel");
    *NonNull(devArgsPtr, "devArgsPtr") = const_cast<void*>(task->request().arguments);
    *NonNull(devArgsLen, "devArgsLen") = task->request().argument_bytes;
  });
}

aclError aclrtSetDeviceTaskAbortCallback(const char* regName, aclrtDeviceTaskAbortCallback callback,
                                         void* args) {
  return Call(__func__, [&] { AbortCallbacks::Get().Set(regName, callback, args); });
}

aclError aclrtDeviceTaskAbort(int32_t deviceId, uint32_t timeout) {
  return Call(__func__, [&] {
    CheckRange("timeout", timeout, 0, kMostAbortMilliseconds);
    const Device& device = DeviceAt(deviceId);
    const auto deadline = SyncDeadline(timeout == 0 ? -1 : static_cast<int32_t>(timeout));
    AbortCallbacks::Get().Notify(deviceId, ACL_RT_DEVICE_TASK_ABORT_PRE, timeout);
    std::vector<std::pair<std::shared_ptr<Stream>, uint64_t>> aborted;
    for (const auto& stream : StreamsOf(device))
      aborted.emplace_back(stream, stream->queue->Abort());
    for (const auto& [stream, position] : aborted) {
      if (!stream->queue->WaitFor(position, deadline)) {
        Refuse(ACL_ERROR_RT_WAIT_TIMEOUT, "stream %d did not stop in %d ms", stream->id, timeout);
      }
    }
    AbortCallbacks::Get().Notify(deviceId, ACL_RT_DEVICE_TASK_ABORT_POST, timeout);
  });
}

// The next four deal with faults of the hardware, which a simulated device never has.

aclError aclrtGetErrorVerbose(int32_t deviceId, aclrtErrorInfo* errorInfo) {
  return Call(__func__, [&] {
    DeviceAt(deviceId);
    *NonNull(errorInfo, "errorInfo") = {};
  });
}

aclError aclrtRepairError(int32_t deviceId, const aclrtErrorInfo* errorInfo) {
  return Call(__func__, [&] {
    DeviceAt(deviceId);
    if (NonNull(errorInfo, "errorInfo")->errorType != ACL_RT_NO_ERROR) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "the device has no error of type %d",
             errorInfo->errorType);
    }
  });
}

aclError aclrtGetMemUceInfo(int32_t deviceId, aclrtMemUceInfo* memUceInfoArray, size_t,
                            size_t* retSize) {
  return Call(__func__, [&] {
    DeviceAt(deviceId);
    NonNull(memUceInfoArray, "memUceInfoArray");
    *NonNull(retSize, "retSize") = 0;
  });
}

aclError aclrtMemUceRepair(int32_t deviceId, aclrtMemUceInfo* memUceInfoArray, size_t arraySize) {
  return Call(__func__, [&] {
    DeviceAt(deviceId);
    NonNull(memUceInfoArray, "memUceInfoArray");
    if (arraySize > 0) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "%p has no uncorrectable error", memUceInfoArray->addr);
    }
  });
}
