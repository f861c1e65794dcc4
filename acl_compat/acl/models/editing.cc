// Looking at a model's tasks, and changing them.
#include <algorithm>
#include <cstring>

#include "acl_compat/acl/kernels/calls.h"
#include "acl_compat/acl/models/model.h"
#include "acl_compat/acl/operands.h"
#include "acl_compat/acl/tasks/device_reads.h"
#include "acl_compat/acl/tasks/random.h"
#include "acl_compat/acl/tasks/values.h"
#include "runtime/base/locks.h"

namespace foothill::acl {
namespace {

using stream::Execution;
using stream::TaskPtr;

constexpr int64_t kMostOpInfoBytes = int64_t{64} * 1024;
constexpr size_t kMostExtendInfoBytes = 4096;

constexpr HandleTable<Lane> kCapturedLanes("stream of a model");
constexpr HandleTable<Node> kNodes("task");

// Answers a call that gives a count when it is passed no array.
template <class T, class HandleOf>
void List(const std::vector<T>& items, void** handles, uint32_t* count, HandleOf handle_of) {
  const size_t room = std::exchange(*NonNull(count, "the count"), items.size());
  if (handles == nullptr) return;
  std::transform(items.begin(), items.begin() + std::min(room, items.size()), handles, handle_of);
  if (room < items.size()) {
    Refuse(ACL_ERROR_RT_INSUFFICIENT_INPUT_ARRAY, "the array holds %d of %d entries", room,
           items.size());
  }
}

// With the changes that await aclmdlRIUpdate.
Action LatestAction(const Node& node) {
  const auto lock = Hold(Lock::kInterface);
  return node.pending.value_or(node.action);
}

aclmdlRIKernelTaskParams ShowKernel(Node& node, const stream::Task& task) {
  const abi::LaunchRequest& request = *RequestOf(&task);
  const FunctionPtr function = FunctionOf(&task);
  DeviceBuffer arguments;
  if (request.argument_bytes > 0) {
    InspectOperand("the task's arguments", request.arguments, request.argument_bytes);
    arguments = MakeDeviceBuffer(request.argument_bytes, CurrentContext()->device.id);
    std::memcpy(arguments.get(), request.arguments, request.argument_bytes);
  }
  const KernelCall* call = CallOf(&task);
  const auto lock = Hold(Lock::kInterface);
  node.shown_arguments = arguments;
  if (call != nullptr) node.shown_attributes = call->attributes;
  node.shown_config = {node.shown_attributes.data(), node.shown_attributes.size()};
  return {function != nullptr ? function->handle : nullptr,
          &node.shown_config,
          arguments.get(),
          0,
          request.argument_bytes,
          request.blocks,
          {}};
}

TaskPtr MakeKernel(const Node& node, const aclmdlRIKernelTaskParams& kernel) {
  KernelCall call = MakeCall(kernel.funcHandle, kernel.numBlocks, kernel.cfg);
  auto lock = Hold(Lock::kInterface);
  // What was shown lasts only until it is shown again.
  const bool copies = kernel.isHostArgs != 0 || kernel.args == node.shown_arguments.get();
  lock.unlock();
  if (!copies)
    return std::make_shared<IndirectCallTask>(std::move(call), kernel.args, kernel.argsSize);
  if (kernel.argsSize > 0) InspectOperand("args", kernel.args, kernel.argsSize);
  return MakeCallTask(std::move(call), kernel.args, kernel.argsSize);
}

TaskPtr MakeFrom(const Node& node, const aclmdlRITaskParams& params) {
  switch (params.type) {
    case ACL_MODEL_RI_TASK_KERNEL:
      return MakeKernel(node, params.kernelTaskParams);
    case ACL_MODEL_RI_TASK_VALUE_WRITE:
      return std::make_shared<ValueWrite>(params.valueWriteTaskParams);
    case ACL_MODEL_RI_TASK_VALUE_WAIT:
      return std::make_shared<ValueWait>(params.valueWaitTaskParams);
    default:
      Refuse(ACL_ERROR_RT_PARAM_INVALID,
             "type is %d; a task can become only a kernel, a value write or a value wait",
             params.type);
  }
}

// With Lock::kInterface.
void Propose(Node& node, Action action) {
  const std::shared_ptr<Lane> lane = node.lane.lock();
  const ModelPtr model = lane != nullptr ? lane->model.lock() : nullptr;
  if (model == nullptr)
    Refuse(ACL_ERROR_RT_STREAM_MODEL, "the task's stream is no longer in a model");
  node.pending = std::move(action);
  model->Changed();
}

void ApplyEdits(Model& model) {
  for (const std::shared_ptr<Lane>& lane : model.lanes) {
    for (const NodePtr& node : lane->nodes) {
      if (!node->pending) continue;
      node->action = *std::exchange(node->pending, std::nullopt);
      // A new slot, so that runs which were submitted earlier keep the old task.
      node->slot = std::make_shared<stream::Slot>(node->action.task);
    }
  }
  for (const ModelPtr& branch : model.branches) ApplyEdits(*branch);
  model.Changed();
}

// Makes, when it runs, the task that is to replace `old`; null if it has failed `execution`.
using Replacer = std::function<TaskPtr(Execution& execution)>;

Replacer RandomReplacer(const stream::Task* old, const aclrtRandomTaskUpdateAttr& update) {
  const auto* random = dynamic_cast<const RandomTask*>(old);
  if (random == nullptr)
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "the task does not make random numbers");
  CheckRange("size", update.size, sizeof(aclrtRandomNumTaskInfo), INT64_MAX);
  DeviceOperand("srcAddr", update.srcAddr, sizeof(aclrtRandomNumTaskInfo));
  return [kept = random->info(), source = update.srcAddr](Execution& execution) -> TaskPtr {
    aclrtRandomNumTaskInfo info;
    if (!ReadDevice(execution, source, info)) return nullptr;
    info.dataType = kept.dataType;
    info.randomNumFuncParaInfo = kept.randomNumFuncParaInfo;
    return std::make_shared<RandomTask>(info);
  };
}

Replacer KernelReplacer(const TaskPtr& old, const aclrtAicAivTaskUpdateAttr& update) {
  if (RequestOf(old.get()) == nullptr)
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "the task is not a kernel");
  DeviceOperand("funcEntryAddr", update.funcEntryAddr, sizeof(uint64_t));
  DeviceOperand("blockDimAddr", update.blockDimAddr, sizeof(uint32_t));
  return [old, update, binary = kBinaries.Get(update.binHandle)](Execution& execution) -> TaskPtr {
    KernelCall call = CallOf(old.get()) != nullptr ? *CallOf(old.get()) : KernelCall{};
    if (!ReadDevice(execution, update.funcEntryAddr, call.tiling_key) ||
        !ReadDevice(execution, update.blockDimAddr, call.blocks)) {
      return nullptr;
    }
    call.function = FunctionByKey(binary, call.tiling_key);
    const abi::LaunchRequest& request = *RequestOf(old.get());
    if (dynamic_cast<const IndirectCallTask*>(old.get()) != nullptr) {
      return std::make_shared<IndirectCallTask>(call, request.arguments, request.argument_bytes);
    }
    return MakeCallTask(call, request.arguments, request.argument_bytes);
  };
}

// With Lock::kInterface.
NodePtr RecordedLast() {
  NodePtr node = LastNode();
  if (node == nullptr)
    Refuse(ACL_ERROR_RT_STREAM_NOT_CAPTURED, "this thread has put no task in a model");
  return node;
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclmdlRIGetStreams(aclmdlRI modelRI, aclrtStream* streams, uint32_t* numStreams) {
  return Call(__func__, [&] {
    const auto lock = Hold(Lock::kInterface);
    const ModelPtr model = kModels.Get(modelRI);
    List(model->lanes, streams, numStreams, [&](const std::shared_ptr<Lane>& lane) {
      if (lane->handle == nullptr) lane->handle = model->Publish(kCapturedLanes, lane);
      return lane->handle;
    });
  });
}

aclError aclmdlRIGetTasksByStream(aclrtStream stream, aclmdlRITask* tasks, uint32_t* numTasks) {
  return Call(__func__, [&] {
    const auto lock = Hold(Lock::kInterface);
    const std::shared_ptr<Stream> source = FindStream(stream);
    const std::shared_ptr<Lane> lane =
        source != nullptr ? source->lane : kCapturedLanes.Get(stream);
    const ModelPtr model = lane != nullptr ? lane->model.lock() : nullptr;
    if (model == nullptr) Refuse(ACL_ERROR_RT_STREAM_MODEL, "the stream is not one of a model's");
    List(lane->nodes, tasks, numTasks, [&](const NodePtr& node) {
      if (kNodes.Find(node->handle) == nullptr) node->handle = model->Publish(kNodes, node);
      return node->handle;
    });
  });
}

aclError aclmdlRITaskGetType(aclmdlRITask task, aclmdlRITaskType* type) {
  return Call(__func__,
              [&] { *NonNull(type, "type") = LatestAction(*kNodes.Get(task)).params.type; });
}

aclError aclmdlRITaskGetSeqId(aclmdlRITask task, uint32_t* id) {
  return Call(__func__, [&] { *NonNull(id, "id") = kNodes.Get(task)->sequence; });
}

aclError aclmdlRITaskGetParams(aclmdlRITask task, aclmdlRITaskParams* params) {
  return Call(__func__, [&] {
    const NodePtr node = kNodes.Get(task);
    const Action action = LatestAction(*node);
    *NonNull(params, "params") = action.params;
    if (params->type == ACL_MODEL_RI_TASK_KERNEL)
      params->kernelTaskParams = ShowKernel(*node, *action.task);
    const auto lock = Hold(Lock::kInterface);
    params->taskGrp = node->group;
    params->opInfoPtr = node->op_info.empty() ? nullptr : node->op_info.data();
    params->opInfoSize = node->op_info.size();
  });
}

aclError aclmdlRITaskSetParams(aclmdlRITask task, aclmdlRITaskParams* params) {
  return Call(__func__, [&] {
    const NodePtr node = kNodes.Get(task);
    const TaskPtr replacement = MakeFrom(*node, *NonNull(params, "params"));
    if (params->opInfoPtr != nullptr)
      CheckRange("opInfoSize", params->opInfoSize, 0, kMostOpInfoBytes);
    const auto lock = Hold(Lock::kInterface);
    Propose(*node, ActionOf(replacement));
    if (params->opInfoPtr != nullptr)
      node->op_info.assign(static_cast<const char*>(params->opInfoPtr), params->opInfoSize);
  });
}

aclError aclmdlRITaskDisable(aclmdlRITask task) {
  return Call(__func__, [&] {
    const auto lock = Hold(Lock::kInterface);
    Propose(*kNodes.Get(task), {.name = "disabled"});
  });
}

aclError aclmdlRIUpdate(aclmdlRI modelRI) {
  return Call(__func__, [&] {
    const auto lock = Hold(Lock::kInterface);
    const ModelPtr model = kModels.Get(modelRI);
    if (model->is_capturing())
      Refuse(ACL_ERROR_RT_MODEL_CAPTURED, "the model's capture has not ended");
    ApplyEdits(*model);
  });
}

// An attribute that the launch did not set reads as zero.
aclError aclmdlRIKernelTaskGetAttribute(aclmdlRITask task, aclrtLaunchKernelAttrId attrId,
                                        aclrtLaunchKernelAttrValue* attrValue) {
  return Call(__func__, [&] {
    const TaskPtr kernel = LatestAction(*kNodes.Get(task)).task;
    const foothill::abi::LaunchRequest* request = RequestOf(kernel.get());
    if (request == nullptr) Refuse(ACL_ERROR_RT_PARAM_INVALID, "the task is not a kernel");
    CheckRange("attrId", attrId, ACL_RT_LAUNCH_KERNEL_ATTR_SCHEM_MODE,
               ACL_RT_LAUNCH_KERNEL_ATTR_ENABLE_PROFILING);
    if (attrId >= ACL_RT_LAUNCH_KERNEL_ATTR_ENGINE_TYPE &&
        attrId <= ACL_RT_LAUNCH_KERNEL_ATTR_BLOCK_TASK_PREFETCH) {
      Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "attribute %d cannot be read back", attrId);
    }
    *NonNull(attrValue, "attrValue") = {.rsv = {}};
    if (attrId == ACL_RT_LAUNCH_KERNEL_ATTR_DYN_UBUF_SIZE)
      attrValue->dynUBufSize = request->dynamic_ub_bytes;
    if (const KernelCall* call = CallOf(kernel.get())) {
      const auto found = std::ranges::find(call->attributes, attrId, &aclrtLaunchKernelAttr::id);
      if (found != call->attributes.end()) *attrValue = found->value;
    }
  });
}

aclError aclrtTaskUpdateAsync(aclrtStream taskStream, uint32_t taskId, aclrtTaskUpdateInfo* info,
                              aclrtStream execStream) {
  return Call(__func__, [&] {
    CheckRange("id", NonNull(info, "info")->id, ACL_RT_UPDATE_RANDOM_TASK,
               ACL_RT_UPDATE_AIC_AIV_TASK);
    const std::shared_ptr<Stream> source = OwnStream(taskStream);
    auto lock = Hold(Lock::kInterface);
    if (source->lane == nullptr)
      Refuse(ACL_ERROR_RT_STREAM_MODEL, "taskStream is not one of a model's");
    CheckRange("taskId", taskId, 1, std::ssize(source->lane->nodes));
    const std::shared_ptr<stream::Slot> slot = source->lane->nodes[taskId - 1]->slot;
    const TaskPtr old = source->lane->nodes[taskId - 1]->action.task;
    lock.unlock();
    const Replacer replace = info->id == ACL_RT_UPDATE_RANDOM_TASK
                                 ? RandomReplacer(old.get(), info->val.randomTaskAttr)
                                 : KernelReplacer(old, info->val.aicAivTaskAttr);
    Submit(*OwnStream(execStream), stream::MakeTask([slot, replace](Execution& execution) {
      try {
        if (TaskPtr task = replace(execution)) slot->Set(std::move(task));
        return true;
      } catch (const Refusal& refusal) {
        return execution.Fail(
            {stream::Failure::Cause::kBadAddress, "a task update failed: " + refusal.message});
      }
    }));
  });
}

aclError aclrtCacheLastTaskOpInfo(const void* infoPtr, size_t infoSize) {
  return Call(__func__, [&] {
    CheckRange("infoSize", infoSize, 1, kMostOpInfoBytes);
    const auto lock = Hold(Lock::kInterface);
    const NodePtr node = RecordedLast();
    const std::shared_ptr<Lane> lane = node->lane.lock();
    const std::shared_ptr<Stream> source = lane != nullptr ? lane->stream.lock() : nullptr;
    if (source == nullptr || source->caches_op_info == 0) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID,
             "ACL_STREAM_ATTR_CACHE_OP_INFO is off for the task's stream");
    }
    node->op_info.assign(static_cast<const char*>(NonNull(infoPtr, "infoPtr")), infoSize);
  });
}

aclError aclrtCacheLastTaskExtendInfo(const char* extendInfoPtr, size_t infoSize) {
  return Call(__func__, [&] {
    CheckRange("infoSize", infoSize, 1, INT64_MAX);
    const size_t length =
        strnlen(NonNull(extendInfoPtr, "extendInfoPtr"), std::min(infoSize, kMostExtendInfoBytes));
    const auto lock = Hold(Lock::kInterface);
    RecordedLast()->extend_info.assign(extendInfoPtr, length);
  });
}
