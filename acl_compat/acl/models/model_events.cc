// Events in models: they order a model's lanes, draw streams into a capture, or reach outside.
#include "acl_compat/acl/models/model.h"
#include "acl_compat/acl/models/recording.h"
#include "runtime/base/locks.h"

namespace foothill::acl {
namespace {

using stream::Graph;

Action Describe(const EventUse& use, aclmdlRITaskType type, decltype(Action::link) link = nullptr) {
  Action action{.task = use.on_flag, .link = std::move(link)};
  action.params.type = type;
  if (type == ACL_MODEL_RI_TASK_EVENT_RECORD) {
    action.name = "event record";
    action.params.eventRecordTaskParams = {use.handle, use.event->flags, use.flag};
  } else if (type == ACL_MODEL_RI_TASK_EVENT_WAIT) {
    action.name = "event wait";
    action.params.eventWaitTaskParams = {use.handle, use.event->flags, use.flag};
  } else {
    action.name = "event reset";
    action.params.eventResetTaskParams = {use.handle, use.event->flags, use.flag};
  }
  return action;
}

// The unfinished capture that holds the event's latest record.
ModelPtr CaptureHolding(const Event& event) {
  const NodePtr record = event.recorded_in_model.lock();
  const std::shared_ptr<Lane> lane = record != nullptr ? record->lane.lock() : nullptr;
  const ModelPtr model = lane != nullptr ? lane->model.lock() : nullptr;
  return model != nullptr && model->is_capturing() ? model : nullptr;
}

void CheckUse(const EventUse& use) {
  const Event& event = *use.event;
  CheckRange("flag", use.flag, ACL_EVENT_RECORD_DEFAULT, ACL_EVENT_RECORD_EXTERNAL);
  if (use.flag != 0) {
    const bool in_branch = ActiveCapture(use.stream)->origin == Model::Origin::kBranch;
    if (in_branch || event.kind != Event::Kind::kEx || event.flags != ACL_EVENT_SYNC) {
      Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
             "an external record or wait needs an event from aclrtCreateEventExWithFlag with "
             "ACL_EVENT_SYNC, and cannot be in a branch");
    }
  }
  if (CaptureOf(use.stream) != nullptr && event.kind != Event::Kind::kEx &&
      event.flags != ACL_EVENT_EXTERNAL) {
    Refuse(
        ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
        "a capture takes only events from aclrtCreateEventExWithFlag, or with ACL_EVENT_EXTERNAL");
  }
}

// Each run makes a record of its own, which becomes the event's latest when the run is submitted.
Graph::Step LinkExternalRecord(Linker& linker, const std::shared_ptr<Event>& event) {
  const auto record = std::make_shared<stream::Event>();
  linker.ProgramForOneRun().records.emplace_back(event, record);
  return std::make_shared<stream::Slot>(record);
}

// Each run waits for the record that was the latest when it was submitted.
Graph::Step LinkExternalWait(Linker& linker, const Event& event) {
  linker.ProgramForOneRun();
  return std::make_shared<stream::Slot>(
      stream::MakeTask([record = event.record](stream::Execution& execution) {
        return record == nullptr || record->Await(execution, stream::kForever);
      }));
}

void JoinCapture(Stream& stream, Model& capture) {
  const ModelPtr own = CaptureOf(stream);
  if (own.get() == &capture) return;
  if (own != nullptr) {
    own->state = capture.state = Model::State::kInvalid;
    Refuse(ACL_ERROR_STREAM_CAPTURE_CONFLICT,
           "the event belongs to another capture than the stream");
  }
  if (stream.handle == stream.context->default_stream) {
    Refuse(ACL_ERROR_RT_STREAM_CAPTURE_IMPLICIT, "a default stream cannot join a capture");
  }
  if (stream.context->handle != capture.context) {
    Refuse(ACL_ERROR_RT_STREAM_CONTEXT, "the event was captured in another context");
  }
  Join(stream, capture);
}

}  // namespace

bool RecordInModel(const EventUse& use) {
  if (!use.stream.diverts && use.flag == 0) return false;
  const auto lock = Hold(Lock::kInterface);
  CheckUse(use);
  const std::shared_ptr<Lane> lane = LaneOf(use.stream);
  if (lane == nullptr) return false;
  if (use.flag != 0) {
    Append(lane, Describe(use, ACL_MODEL_RI_TASK_EVENT_RECORD, [event = use.event](Linker& linker) {
             return LinkExternalRecord(linker, event);
           }));
  } else if (use.on_flag != nullptr) {
    Append(lane, Describe(use, ACL_MODEL_RI_TASK_EVENT_RECORD));
  } else {
    use.event->recorded_in_model =
        Append(lane, Describe(use, ACL_MODEL_RI_TASK_EVENT_RECORD, &Linker::Mark));
  }
  return true;
}

bool WaitInModel(const EventUse& use) {
  const auto lock = Hold(Lock::kInterface);
  CheckUse(use);
  const ModelPtr capture = use.flag == 0 ? CaptureHolding(*use.event) : nullptr;
  if (capture != nullptr) JoinCapture(use.stream, *capture);
  const std::shared_ptr<Lane> lane = LaneOf(use.stream);
  if (lane == nullptr) return false;

  const std::weak_ptr<Node> record = use.event->recorded_in_model;
  if (use.flag != 0) {
    Append(lane, Describe(use, ACL_MODEL_RI_TASK_EVENT_WAIT, [event = use.event](Linker& linker) {
             return LinkExternalWait(linker, *event);
           }));
  } else if (use.on_flag != nullptr) {
    Append(lane, Describe(use, ACL_MODEL_RI_TASK_EVENT_WAIT));
  } else if (capture == nullptr && CaptureOf(use.stream) != nullptr) {
    if (use.event->record == nullptr && record.expired()) return true;
    Refuse(ACL_ERROR_RT_CAPTURE_DEPENDENCY, "the event was recorded outside the capture");
  } else if (record.expired()) {
    return false;
  } else {
    const auto link = [record](Linker& linker) { return linker.Await(record); };
    Append(lane, Describe(use, ACL_MODEL_RI_TASK_EVENT_WAIT, link))->awaited = record;
  }
  return true;
}

bool ResetInModel(const EventUse& use) {
  if (!use.stream.diverts) return false;
  const auto lock = Hold(Lock::kInterface);
  CheckUse(use);
  const std::shared_ptr<Lane> lane = LaneOf(use.stream);
  if (lane != nullptr) Append(lane, Describe(use, ACL_MODEL_RI_TASK_EVENT_RESET));
  return lane != nullptr;
}

void CheckNotCaptured(const Event& event) {
  if (CaptureHolding(event) != nullptr) {
    Refuse(ACL_ERROR_RT_EVENT_CAPTURED, "the event was recorded in a capture that has not ended");
  }
}

}  // namespace foothill::acl
