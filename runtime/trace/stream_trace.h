// The tasks of one stream, on their way to the timeline. For the thread that runs the stream.
#pragma once

#include <memory>
#include <optional>

#include "runtime/trace/launch_trace.h"

namespace foothill::trace {

class StreamTrace {
 public:
  // Null unless FOOTHILL_TRACE is set.
  static std::unique_ptr<StreamTrace> Create(int stream_id);

  explicit StreamTrace(int stream_id) : stream_id_(stream_id) {}

  // Each time a task is called. Its slice starts with the first.
  void BeginTask();
  void NameTask(std::string name, std::string detail = {});
  void BeginLaunch(const abi::LaunchRequest& request);
  void EndTask();

  // Between BeginLaunch and EndTask, on any thread.
  std::unique_ptr<Observer> ObserverFor(const CoreId& core) { return launch_->ObserverFor(core); }

 private:
  Track track();

  const int stream_id_;
  int group_ = 0;  // A stream that runs nothing gets none.
  std::optional<Slice> task_;
  std::optional<LaunchTrace> launch_;
};

}  // namespace foothill::trace
