#include "acl_compat/acl/models/recording.h"

#include <algorithm>
#include <atomic>
#include <set>

#include "acl_compat/acl/kernels/calls.h"
#include "acl_compat/acl/models/model.h"
#include "acl_compat/acl/tasks/values.h"
#include "runtime/base/locks.h"

namespace foothill::acl {
namespace {

using State = Model::State;

thread_local aclmdlRICaptureMode thread_mode = ACL_MODEL_RI_CAPTURE_MODE_GLOBAL;
thread_local std::weak_ptr<Node> last_node;

// Under Lock::kInterface.
std::set<const Model*>& Captures() {
  static auto& captures = *new std::set<const Model*>;
  return captures;
}

// Spares copies the lock.
std::atomic<bool> any_capture = false;

bool IsPersistent(const Stream& stream) { return (stream.flags & ACL_STREAM_PERSISTENT) != 0; }

void CheckCanCapture(const Stream& stream) {
  if (IsPersistent(stream) || stream.update != nullptr ||
      stream.handle == stream.context->default_stream) {
    Refuse(
        ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
        "stream %d cannot capture: it is a default or persistent stream, or updates a task group",
        stream.id);
  }
}

// The task takes the place of the group's next one, when the stream comes to it.
stream::TaskPtr ReplaceNext(TaskUpdate& update, const stream::TaskPtr& task) {
  if (RequestOf(task.get()) == nullptr) {
    Refuse(ACL_ERROR_RT_TASK_TYPE_NOT_SUPPORT, "only kernels can update a task group");
  }
  if (update.replaced == update.group->nodes.size()) {
    Refuse(ACL_ERROR_STREAM_TASK_GROUP_STATUS, "the task group has only %d tasks", update.replaced);
  }
  Node& node = *update.group->nodes[update.replaced++];
  node.action = ActionOf(task);
  return stream::MakeTask([slot = node.slot, task](stream::Execution&) {
    slot->Set(task);
    return true;
  });
}

}  // namespace

Action ActionOf(stream::TaskPtr task) {
  Action action{.task = std::move(task)};
  if (RequestOf(action.task.get()) != nullptr) {
    action.name = "kernel";
    action.params.type = ACL_MODEL_RI_TASK_KERNEL;
  } else if (const auto* writing = dynamic_cast<const ValueWrite*>(action.task.get())) {
    action.name = "value write";
    action.params.type = ACL_MODEL_RI_TASK_VALUE_WRITE;
    action.params.valueWriteTaskParams = writing->write;
  } else if (const auto* waiting = dynamic_cast<const ValueWait*>(action.task.get())) {
    action.name = "value wait";
    action.params.type = ACL_MODEL_RI_TASK_VALUE_WAIT;
    action.params.valueWaitTaskParams = waiting->wait;
  }
  return action;
}

std::shared_ptr<Lane> LaneOf(Stream& stream) {
  if (stream.lane == nullptr && IsPersistent(stream)) {
    stream.lane = std::make_shared<Lane>(Lane{FindStream(stream.handle), stream.id, stream.handle});
  }
  return stream.lane;
}

ModelPtr CaptureOf(const Stream& stream) {
  return stream.lane != nullptr && !IsPersistent(stream) ? stream.lane->model.lock() : nullptr;
}

ModelPtr ActiveCapture(const Stream& stream) {
  ModelPtr model = CaptureOf(stream);
  if (model == nullptr)
    Refuse(ACL_ERROR_RT_STREAM_NOT_CAPTURED, "stream %d is not capturing", stream.id);
  if (model->state == State::kInvalid) {
    Refuse(ACL_ERROR_RT_STREAM_CAPTURE_INVALIDATED, "an earlier error has ruined the capture");
  }
  return model;
}

void Join(Stream& stream, Model& model) {
  CheckCanCapture(stream);
  stream.lane = std::make_shared<Lane>(
      Lane{FindStream(stream.handle), stream.id, nullptr, model.weak_from_this()});
  stream.diverts = true;
  model.lanes.push_back(stream.lane);
}

void BeginCapture(Stream& stream, Model& model, aclmdlRICaptureMode mode) {
  CheckRange("mode", mode, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL, ACL_MODEL_RI_CAPTURE_MODE_RELAXED);
  if (CaptureOf(stream) != nullptr)
    Refuse(ACL_ERROR_RT_STREAM_CAPTURED, "stream %d is capturing already", stream.id);
  Join(stream, model);
  model.state = State::kRecording;
  model.capture_mode = mode;
  model.capture_thread = std::this_thread::get_id();
  Captures().insert(&model);
  any_capture = true;
}

void EndCapture(Model& model, State state) {
  for (const std::shared_ptr<Lane>& lane : model.lanes) {
    const std::shared_ptr<Stream> stream = lane->stream.lock();
    if (stream == nullptr || stream->lane != lane) continue;
    stream->lane = nullptr;
    stream->diverts = false;
  }
  model.state = state;
  Captures().erase(&model);
  any_capture = !Captures().empty();
}

NodePtr Append(const std::shared_ptr<Lane>& lane, Action action) {
  const ModelPtr model = lane->model.lock();
  if (model != nullptr && model->state == State::kInvalid) {
    Refuse(ACL_ERROR_RT_STREAM_CAPTURE_INVALIDATED, "an earlier error has ruined the capture");
  }
  if (model != nullptr && model->state == State::kReady) {
    Refuse(ACL_ERROR_RT_STREAM_MODEL, "stream %d is bound to a model whose build has ended",
           lane->stream_id);
  }
  if (lane->open_group != nullptr && action.params.type != ACL_MODEL_RI_TASK_KERNEL) {
    Refuse(ACL_ERROR_RT_TASK_TYPE_NOT_SUPPORT, "a task group holds only kernels");
  }
  const auto slot = std::make_shared<stream::Slot>(action.task);
  const size_t index = lane->nodes.size();
  const uint32_t sequence = model != nullptr ? model->next_sequence++ : index;
  NodePtr node = std::make_shared<Node>(Node{lane, index, sequence, std::move(action), slot});
  lane->nodes.push_back(node);
  if (lane->open_group != nullptr) lane->open_group->nodes.push_back(node);
  last_node = node;
  return node;
}

NodePtr LastNode() { return last_node.lock(); }

std::optional<uint64_t> Divert(Stream& stream, stream::TaskPtr& task) {
  const auto lock = Hold(Lock::kInterface);
  if (const std::shared_ptr<Lane> lane = LaneOf(stream))
    return Append(lane, ActionOf(task))->index + 1;
  if (stream.update != nullptr) task = ReplaceNext(*stream.update, task);
  return std::nullopt;
}

bool IsCapturing(const Stream& stream) {
  if (!stream.diverts) return false;
  const auto lock = Hold(Lock::kInterface);
  return CaptureOf(stream) != nullptr;
}

void CheckNotCapturing(const Stream& stream) {
  if (IsCapturing(stream))
    Refuse(ACL_ERROR_RT_STREAM_CAPTURED, "stream %d is capturing", stream.id);
}

void CheckNotCapturing(const Context& context) {
  if (!any_capture) return;
  const auto lock = Hold(Lock::kInterface);
  for (const Model* capture : Captures()) {
    if (capture->context != context.handle) continue;
    Refuse(ACL_ERROR_RT_STREAM_CAPTURED, "stream %d is capturing", capture->lanes[0]->stream_id);
  }
}

void CheckDestroyable(const Stream& stream) {
  CheckNotCapturing(stream);
  const auto lock = Hold(Lock::kInterface);
  if (stream.lane != nullptr && !stream.lane->model.expired()) {
    Refuse(ACL_ERROR_RT_STREAM_MODEL, "stream %d is still bound to a model", stream.id);
  }
}

void CheckCaptureModes() {
  if (!any_capture || thread_mode == ACL_MODEL_RI_CAPTURE_MODE_RELAXED) return;
  const auto lock = Hold(Lock::kInterface);
  for (const Model* capture : Captures()) {
    const bool forbids = capture->capture_thread == std::this_thread::get_id()
                             ? capture->capture_mode != ACL_MODEL_RI_CAPTURE_MODE_RELAXED
                             : capture->capture_mode == ACL_MODEL_RI_CAPTURE_MODE_GLOBAL &&
                                   thread_mode == ACL_MODEL_RI_CAPTURE_MODE_GLOBAL;
    if (forbids) {
      Refuse(ACL_ERROR_RT_CAPTURE_MODE_NOT_SUPPORT,
             "a capture forbids synchronous copies and sets; aclmdlRICaptureThreadExchangeMode can "
             "relax that");
    }
  }
}

void ForgetRecording(Stream& stream) {
  // These are released after the lock.
  ModelPtr model;
  std::shared_ptr<Lane> lane;
  const auto lock = Hold(Lock::kInterface);
  model = CaptureOf(stream);
  if (model != nullptr) model->Retire();
  lane = std::move(stream.lane);
}

}  // namespace foothill::acl

using namespace foothill::acl;

aclError aclmdlRICaptureThreadExchangeMode(aclmdlRICaptureMode* mode) {
  return Call(__func__, [&] {
    CheckRange("mode", *NonNull(mode, "mode"), ACL_MODEL_RI_CAPTURE_MODE_GLOBAL,
               ACL_MODEL_RI_CAPTURE_MODE_RELAXED);
    std::swap(*mode, thread_mode);
  });
}
