#include "runtime/trace/stream_trace.h"

#include "absl/strings/str_cat.h"
#include "runtime/base/settings.h"

namespace foothill::trace {

std::unique_ptr<StreamTrace> StreamTrace::Create(int stream_id) {
  if (GetSettings().trace.empty()) return nullptr;
  NoteDropped(0);  // Starts the timeline's clock, and has it written even if no task runs.
  return std::make_unique<StreamTrace>(stream_id);
}

void StreamTrace::BeginTask() {
  if (!task_) task_ = Slice{{{}, Now()}, {}, "task"};
}

void StreamTrace::NameTask(std::string name, std::string detail) {
  task_->name = std::move(name);
  task_->detail = std::move(detail);
}

void StreamTrace::BeginLaunch(const abi::LaunchRequest& request) {
  NameTask(report::NameOf(request.kernel), absl::StrCat(request.blocks, " blocks"));
  launch_.emplace(request);
}

void StreamTrace::EndTask() {
  if (!task_) return;
  task_->end = Now();
  if (Reserve(Budget::kTasks, 1) == 0) {
    NoteDropped(1);
  } else {
    task_->start.track = track();
    AddSlice(*task_);
    if (launch_) launch_->Publish(group_);
  }
  task_.reset();
  launch_.reset();
}

Track StreamTrace::track() {
  if (group_ == 0) {
    group_ = AddGroup(absl::StrCat("stream ", stream_id_));
    NameTrack({group_, 1}, "tasks");
  }
  return {group_, 1};
}

}  // namespace foothill::trace
