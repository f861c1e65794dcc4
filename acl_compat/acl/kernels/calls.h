// Launches of a kernel by its handle, with arguments that the host has packed.
#pragma once

#include <span>
#include <vector>

#include "acl_compat/acl/device_buffer.h"
#include "acl_compat/acl/kernels/binaries.h"
#include "acl_compat/acl/launches.h"
#include "runtime/stream/kernel_task.h"

namespace foothill::acl {

// The size of what aclrtGetHardwareSyncAddr points to.
inline constexpr uint32_t kSyncAreaBytes = 32;

struct KernelCall {
  FunctionPtr function;
  uint32_t blocks = 1;
  std::vector<aclrtLaunchKernelAttr> attributes = {};
  uint64_t tiling_key = 0;
};

// Refuses a bad handle or attribute. `config` may be null.
KernelCall MakeCall(const void* function, uint32_t blocks, const aclrtLaunchKernelCfg* config);

// A kernel's task that remembers how it was called.
class CallTask final : public stream::KernelTask {
 public:
  CallTask(KernelCall call, const abi::LaunchRequest& request, stream::Clock::duration limit,
           DeviceBuffer data = nullptr)
      : KernelTask(request, limit), call_(std::move(call)), data_(std::move(data)) {}

  const KernelCall& call() const { return call_; }

 private:
  const KernelCall call_;
  const DeviceBuffer data_;  // What its placeholders point to.
};

// A kernel's task whose arguments are in device memory, and are read when it starts.
class IndirectCallTask final : public stream::Task {
 public:
  IndirectCallTask(KernelCall call, const void* arguments, size_t bytes);

  const KernelCall& call() const { return call_; }
  const abi::LaunchRequest& request() const { return request_; }

  bool Run(stream::Execution& execution) const override;

 private:
  const KernelCall call_;
  const abi::LaunchRequest request_;
  const stream::Clock::duration limit_;
};

// Copies the arguments. Each placeholder becomes a pointer to a device copy of its part of them.
std::shared_ptr<CallTask> MakeCallTask(KernelCall call, const void* arguments, size_t bytes,
                                       std::span<const aclrtPlaceHolderInfo> placeholders = {});

template <class KernelTask>
void SubmitCall(aclrtStream handle, std::shared_ptr<KernelTask> task) {
  const std::shared_ptr<Stream> stream = OwnStream(handle);
  CheckLaunch(task->request(), *stream);
  Submit(*stream, std::move(task));
}

// Null unless the task launches a kernel, in whichever way.
const abi::LaunchRequest* RequestOf(const stream::Task* task);

// Null unless the task launches a kernel by its handle.
const KernelCall* CallOf(const stream::Task* task);

// Null unless the task launches a kernel that the driver compiled.
FunctionPtr FunctionOf(const stream::Task* task);

}  // namespace foothill::acl
