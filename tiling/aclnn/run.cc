// An operator's second call: turns an executor into tasks.
#include <algorithm>
#include <cstring>
#include <set>

#include "acl_compat/acl/device_buffer.h"
#include "acl_compat/acl/launches.h"
#include "foothill/aclnn/operator.h"
#include "runtime/stream/kernel_task.h"
#include "tiling/aclnn/call.h"
#include "tiling/aclnn/executor.h"

namespace foothill::aclnn {
namespace {

// The start of the kernel's workspace is the system's, and the kernel is given what follows it.
constexpr uint64_t kSystemWorkspaceBytes = uint64_t{16} << 20;

// Owns the tiling data and the other blocks that the arguments point to, so that it can be
// replayed.
class OperatorTask final : public stream::KernelTask {
 public:
  OperatorTask(const abi::LaunchRequest& request, std::vector<acl::DeviceBuffer> data)
      : KernelTask(request, acl::KernelTimeLimit()), data_(std::move(data)) {}

 private:
  const std::vector<acl::DeviceBuffer> data_;
};

// Keeps `data` for as long as `task` can run.
stream::TaskPtr Holding(acl::DeviceBuffer data, stream::TaskPtr task) {
  const stream::Task* const pointer = task.get();
  return {std::make_shared<std::pair<acl::DeviceBuffer, stream::TaskPtr>>(std::move(data),
                                                                          std::move(task)),
          pointer};
}

class Launcher {
 public:
  Launcher(const Executor& executor, std::byte* workspace, int device)
      : executor_(executor), workspace_(workspace), device_(device) {}

  // Refuses before it makes a task that could touch an output.
  std::vector<stream::TaskPtr> Tasks(const acl::Stream& stream) {
    std::vector<uint64_t> arguments;
    arguments.reserve(executor_.inputs.size() + executor_.outputs.size());
    // An operator with no output does its work on its inputs.
    const bool writes_inputs = executor_.outputs.empty();
    for (const Parameter& input : executor_.inputs) arguments.push_back(Pass(input, writes_inputs));
    for (const Parameter& output : executor_.outputs) arguments.push_back(Pass(output, true));

    abi::LaunchRequest request;
    request.kernel = *executor_.kernel;
    request.blocks = executor_.blocks;
    request.dynamic_ub_bytes = executor_.dynamic_ub_bytes;
    request.tiling_key = executor_.key;
    const bool has_workspace = executor_.kernel_workspace_bytes > 0;
    if (has_workspace) request.system_workspace = workspace_ + executor_.staging_bytes;
    arguments.push_back(has_workspace ? Address(request.system_workspace) + kSystemWorkspaceBytes
                                      : 0);
    arguments.push_back(Keep(executor_.tiling.data(), executor_.tiling.size()));
    request.arguments = arguments.data();
    request.argument_bytes = arguments.size() * sizeof(uint64_t);
    acl::CheckLaunch(request, stream);

    before_.push_back(std::make_shared<OperatorTask>(request, std::move(data_)));
    before_.insert(before_.end(), after_.begin(), after_.end());
    return std::move(before_);
  }

 private:
  static uint64_t Address(const void* pointer) { return reinterpret_cast<uint64_t>(pointer); }

  acl::DeviceBuffer ToDevice(const void* bytes, size_t size) const {
    acl::DeviceBuffer buffer = acl::MakeDeviceBuffer(std::max<size_t>(size, 1), device_);
    if (size > 0) std::memcpy(buffer.get(), bytes, size);
    return buffer;
  }

  uint64_t Keep(const void* bytes, size_t size) {
    return Address(data_.emplace_back(ToDevice(bytes, size)).get());
  }

  // The kernel's argument for a parameter. That of a list has the layout that ListTensorDesc reads.
  uint64_t Pass(const Parameter& parameter, bool is_output) {
    std::vector<uint64_t> addresses;
    for (const Item& item : parameter.items) {
      addresses.push_back(Place(item, is_output));
      if (!parameter.initial_value.empty()) Fill(item, parameter, addresses.back());
    }
    if (!parameter.is_list || addresses.empty()) return addresses.empty() ? 0 : addresses[0];
    std::vector<uint64_t> words(1);
    for (uint64_t index = 0; index < addresses.size(); ++index) {
      const Dims& shape = parameter.items[index].layout.storage_shape;
      words.push_back(shape.size() | (index == 0 ? addresses.size() : index) << 32);
      words.insert(words.end(), shape.begin(), shape.end());
      if (shape.empty()) words.push_back(0);
    }
    words[0] = words.size() * sizeof(uint64_t);
    words.insert(words.end(), addresses.begin(), addresses.end());
    return Keep(words.data(), words.size() * sizeof(uint64_t));
  }

  uint64_t Place(const Item& item, bool is_output) {
    if (item.tensor == nullptr) return Keep(item.values.data(), item.values.size());
    void* const storage = item.tensor->storage;
    item.view->CheckStorage(storage);
    if (!item.staged_at) return Address(storage) + item.view->first_byte();
    std::byte* const dense = workspace_ + *item.staged_at;
    // An output too, since a kernel may add to it, or write only a part.
    if (gathered_.insert(dense).second) before_.push_back(item.view->Gather(storage, dense));
    if (is_output) after_.push_back(item.view->Scatter(storage, dense));
    return Address(dense);
  }

  // Gathers from a view that has the one value everywhere.
  void Fill(const Item& item, const Parameter& parameter, uint64_t address) {
    const acl::DeviceBuffer value =
        ToDevice(parameter.initial_value.data(), parameter.initial_value.size());
    const View everywhere({{ElementsOf(item.layout.storage_shape)}, {0}, 0, {1}, item.layout.type},
                          parameter.name);
    if (everywhere.empty()) return;
    before_.push_back(
        Holding(value, everywhere.Gather(value.get(), reinterpret_cast<void*>(address))));
  }

  const Executor& executor_;
  std::byte* const workspace_;
  const int device_;
  std::vector<acl::DeviceBuffer> data_;
  std::set<const std::byte*> gathered_;
  std::vector<stream::TaskPtr> before_;
  std::vector<stream::TaskPtr> after_;
};

void CheckWorkspace(const void* workspace, uint64_t given, uint64_t needed) {
  if (given < needed) {
    Refuse(ACLNN_ERR_PARAM_INVALID, "workspaceSize is %d, but the workspace must have %d bytes",
           given, needed);
  }
  const Dims shape = {static_cast<int64_t>(needed)};
  View({shape, {1}, 0, shape, ACL_UINT8}, "workspace").CheckStorage(workspace);
}

}  // namespace

aclnnStatus Run(const char* function, void* workspace, uint64_t workspace_size,
                aclOpExecutor* handle, aclrtStream stream) {
  return Call(function, [&] {
    const std::shared_ptr<Executor> executor = kExecutors.Get(handle, "executor");
    const std::shared_ptr<acl::Stream> target = acl::OwnStream(stream);
    CheckWorkspace(workspace, workspace_size, executor->workspace_bytes());
    if (executor->kernel) {
      Launcher launcher(*executor, static_cast<std::byte*>(workspace), target->context->device.id);
      for (stream::TaskPtr& task : launcher.Tasks(*target)) acl::Submit(*target, std::move(task));
    }
    if (!executor->repeatable) kExecutors.Discard(handle);
  });
}

}  // namespace foothill::aclnn
