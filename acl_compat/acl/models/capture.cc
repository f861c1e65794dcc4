// Capturing streams into a model, and the task groups of a capture.
#include <algorithm>

#include "acl_compat/acl/models/model.h"
#include "runtime/base/locks.h"

namespace foothill::acl {
namespace {

using State = Model::State;

constexpr HandleTable<TaskGroup> kGroups("task group");

std::shared_ptr<Stream> CapturingStream(aclrtStream handle) {
  if (handle == nullptr) Refuse(ACL_ERROR_RT_PARAM_INVALID, "stream is null");
  return OwnStream(handle);
}

// Refuses unless the end of the first lane comes after the work of every other.
void CheckJoined(const Model& model) {
  std::map<const Lane*, size_t> ordered;  // How many of each lane's tasks are known to come before.
  std::vector<std::pair<const Lane*, size_t>> to_visit{
      {model.lanes[0].get(), model.lanes[0]->nodes.size()}};
  while (!to_visit.empty()) {
    const auto [lane, end] = to_visit.back();
    to_visit.pop_back();
    for (size_t& next = ordered[lane]; next < end; ++next) {
      if (const NodePtr record = lane->nodes[next]->awaited.lock()) {
        to_visit.emplace_back(record->lane.lock().get(), record->index + 1);
      }
    }
  }
  for (const std::shared_ptr<Lane>& lane : model.lanes) {
    const auto is_record = [](const NodePtr& node) {
      return node->action.params.type == ACL_MODEL_RI_TASK_EVENT_RECORD;
    };
    if (!std::all_of(lane->nodes.begin() + ordered[lane.get()], lane->nodes.end(), is_record)) {
      Refuse(ACL_ERROR_RT_STREAM_UNJOINED,
             "stream %d joined the capture, and stream %d has not waited for its last task",
             lane->stream_id, model.lanes[0]->stream_id);
    }
  }
}

void CheckCanEnd(const Stream& stream, const Model& model) {
  if (model.capture_mode != ACL_MODEL_RI_CAPTURE_MODE_RELAXED &&
      model.capture_thread != std::this_thread::get_id()) {
    Refuse(ACL_ERROR_RT_STREAM_CAPTURE_WRONG_THREAD,
           "another thread began the capture, and not in relaxed mode");
  }
  ActiveCapture(stream);
  if (std::ranges::any_of(model.branches, &Model::is_capturing)) {
    Refuse(ACL_ERROR_RT_SUB_ACLGRAPH_IS_CAPTURING, "a branch of the model is still capturing");
  }
  if (std::ranges::any_of(model.lanes,
                          [](const auto& lane) { return lane->open_group != nullptr; })) {
    Refuse(ACL_ERROR_STREAM_TASK_GROUP_STATUS, "a task group has not been ended");
  }
  CheckJoined(model);
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclmdlRICaptureBegin(aclrtStream stream, aclmdlRICaptureMode mode) {
  return Call(__func__, [&] {
    const std::shared_ptr<Stream> origin = CapturingStream(stream);
    const auto lock = Hold(Lock::kInterface);
    const ModelPtr model = Model::Create(Model::Origin::kCaptured, origin->context->handle);
    try {
      BeginCapture(*origin, *model, mode);
    } catch (const Refusal&) {
      model->Retire();
      throw;
    }
  });
}

aclError aclmdlRICaptureToModelRIBegin(aclrtStream stream, aclmdlRI modelRI,
                                       aclmdlRICaptureMode mode) {
  return Call(__func__, [&] {
    const std::shared_ptr<Stream> origin = CapturingStream(stream);
    const ModelPtr model = kModels.Get(modelRI);
    const auto lock = Hold(Lock::kInterface);
    if (model->origin != Model::Origin::kBranch || model->state != State::kEmpty) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID,
             "the model is not an empty branch from aclmdlRIAddCondTask");
    }
    BeginCapture(*origin, *model, mode);
  });
}

// A capture that cannot end is discarded, and so is the one that it is a branch of.
aclError aclmdlRICaptureEnd(aclrtStream stream, aclmdlRI* modelRI) {
  return Call(__func__, [&] {
    *NonNull(modelRI, "modelRI") = nullptr;
    const std::shared_ptr<Stream> origin = CapturingStream(stream);
    ModelPtr model;
    const auto lock = Hold(Lock::kInterface);
    model = CaptureOf(*origin);
    if (model == nullptr)
      Refuse(ACL_ERROR_RT_STREAM_NOT_CAPTURED, "stream %d is not capturing", origin->id);
    if (origin->lane != model->lanes[0]) {
      Refuse(ACL_ERROR_RT_STREAM_CAPTURE_UNMATCHED, "the capture began on stream %d",
             model->lanes[0]->stream_id);
    }
    try {
      CheckCanEnd(*origin, *model);
    } catch (const Refusal&) {
      model->Retire();
      const ModelPtr parent = model->parent.lock();
      if (parent != nullptr && parent->is_capturing()) parent->state = State::kInvalid;
      throw;
    }
    EndCapture(*model, State::kReady);
    model->Changed();
    *modelRI = model->handle;
  });
}

aclError aclmdlRICaptureGetInfo(aclrtStream stream, aclmdlRICaptureStatus* status,
                                aclmdlRI* modelRI) {
  return Call(__func__, [&] {
    if (modelRI == nullptr) NonNull(status, "status, like modelRI,");
    const std::shared_ptr<Stream> asked = AnyStream(stream);
    const auto lock = Hold(Lock::kInterface);
    const ModelPtr model = CaptureOf(*asked);
    if (modelRI != nullptr) *modelRI = model != nullptr ? model->handle : nullptr;
    if (status == nullptr) return;
    *status = model == nullptr                  ? ACL_MODEL_RI_CAPTURE_STATUS_NONE
              : model->state == State::kInvalid ? ACL_MODEL_RI_CAPTURE_STATUS_INVALIDATED
                                                : ACL_MODEL_RI_CAPTURE_STATUS_ACTIVE;
  });
}

aclError aclmdlRICaptureTaskGrpBegin(aclrtStream stream) {
  return Call(__func__, [&] {
    const std::shared_ptr<Stream> source = CapturingStream(stream);
    const auto lock = Hold(Lock::kInterface);
    ActiveCapture(*source);
    std::shared_ptr<TaskGroup>& group = source->lane->open_group;
    if (group != nullptr)
      Refuse(ACL_ERROR_STREAM_TASK_GROUP_STATUS, "a task group is open already");
    group = std::make_shared<TaskGroup>();
  });
}

aclError aclmdlRICaptureTaskGrpEnd(aclrtStream stream, aclrtTaskGrp* handle) {
  return Call(__func__, [&] {
    NonNull(handle, "handle");
    const std::shared_ptr<Stream> source = CapturingStream(stream);
    const auto lock = Hold(Lock::kInterface);
    const ModelPtr model = ActiveCapture(*source);
    const std::shared_ptr<TaskGroup> group = std::move(source->lane->open_group);
    if (group == nullptr) Refuse(ACL_ERROR_STREAM_TASK_GROUP_STATUS, "no task group is open");
    *handle = model->Publish(kGroups, group);
    for (const NodePtr& node : group->nodes) node->group = *handle;
  });
}

aclError aclmdlRICaptureTaskUpdateBegin(aclrtStream stream, aclrtTaskGrp handle) {
  return Call(__func__, [&] {
    const std::shared_ptr<Stream> source = CapturingStream(stream);
    const auto lock = Hold(Lock::kInterface);
    if (LaneOf(*source) != nullptr) {
      Refuse(ACL_ERROR_RT_STREAM_CAPTURED, "stream %d is capturing or persistent", source->id);
    }
    if (source->update != nullptr)
      Refuse(ACL_ERROR_STREAM_TASK_GROUP_STATUS, "an update is open already");
    source->update = std::make_shared<TaskUpdate>(TaskUpdate{kGroups.Get(handle)});
    source->diverts = true;
  });
}

aclError aclmdlRICaptureTaskUpdateEnd(aclrtStream stream) {
  return Call(__func__, [&] {
    const std::shared_ptr<Stream> source = CapturingStream(stream);
    const auto lock = Hold(Lock::kInterface);
    const std::shared_ptr<TaskUpdate> update = std::move(source->update);
    if (update == nullptr) Refuse(ACL_ERROR_STREAM_TASK_GROUP_STATUS, "no update is open");
    source->diverts = false;
    if (update->replaced != update->group->nodes.size()) {
      Refuse(ACL_ERROR_STREAM_TASK_GROUP_STATUS, "only %d of the group's %d tasks were replaced",
             update->replaced, update->group->nodes.size());
    }
  });
}
