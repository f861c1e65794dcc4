// What a task can ask of the stream that runs it.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "runtime/abi/launch.h"
#include "runtime/check/races/stream_order.h"
#include "runtime/core/launch.h"
#include "runtime/scheduler/worker.h"
#include "runtime/stream/task.h"

namespace foothill::check {
class CoreRaces;
}

namespace foothill::trace {
class StreamTrace;
}

namespace foothill::stream {

class Signal;
class Stream;

// The functions that return bool give what Task::Run should return.
class Execution final : private Launch::Listener {
 public:
  Execution(Stream& stream, int stream_id);
  ~Execution();

  // Starts the kernel on the first call. `request` must belong to the task.
  bool RunKernel(const abi::LaunchRequest& request, Clock::duration limit);

  // Holds the stream until `ready(value)`, which may also change the value, or fails it after
  // `timeout`. `ready` runs under the streams' lock.
  bool Await(Signal& signal, absl::FunctionRef<bool(uint64_t&)> ready,
             Clock::duration timeout = kForever);

  // For what no Signal announces: asks to be called again after `delay`.
  bool RetryAfter(Clock::duration delay);

  // A long task asks between its steps, and if so returns Yield().
  bool TurnIsOver() const { return worker_->TurnIsOver(); }
  bool Yield();

  // Ends the task as a failure.
  bool Fail(Failure failure);
  bool has_failed() const { return failure_.has_value(); }

  // Ends the task, and runs `tasks` in its place, ahead of the rest of the stream. They may do the
  // same, which gives branches and loops.
  bool ContinueWith(std::span<const TaskPtr> tasks);

  // What the timeline calls the task.
  void Label(const char* name, uint64_t bytes = 0);

  // Null if nothing is checked.
  check::StreamOrder* order() const { return order_.get(); }

  // The task's own; zero and null on its first call.
  uint64_t progress = 0;
  std::shared_ptr<void> state;

 private:
  friend class Stream;

  enum class KernelState { kStarting, kRunningElsewhere, kEnded };

  void OnLaunchEnded(Outcome outcome) override;
  std::unique_ptr<Observer> ObserverFor(const CoreId& core) override;
  // These call the task.
  bool Run(const Task& task, const check::StreamClock& submitted_after);
  void Drop(const Task& task);
  // Counts from the task's first call of it, and has the stream woken at the end.
  bool HasExpired(Clock::duration limit);
  bool KernelHasEnded() const;
  // True once no kernel is running.
  bool AbortKernel();
  void Reset();

  Stream& stream_;
  const std::unique_ptr<trace::StreamTrace> trace_;  // Usually null.
  const std::shared_ptr<check::StreamOrder> order_;
  scheduler::Worker* worker_ = nullptr;
  std::optional<Clock::time_point> deadline_;
  std::optional<Failure> failure_;
  std::vector<TaskPtr> continuation_;  // The next task is the last.

  std::shared_ptr<Launch> launch_;
  std::unique_ptr<check::CoreRaces> races_;
  std::atomic<KernelState> kernel_state_ = KernelState::kEnded;
  Outcome outcome_;
};

}  // namespace foothill::stream
