// The unit of work in a stream.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

namespace foothill::stream {

using Clock = std::chrono::steady_clock;
inline constexpr Clock::duration kForever = Clock::duration::max();

inline Clock::time_point DeadlineAfter(Clock::duration time) {
  return time == kForever ? Clock::time_point::max() : Clock::now() + time;
}

class Execution;

// A task never changes once it is made: what belongs to one run lives in the Execution. So it can
// be kept and run again, even on several streams at once.
class Task {
 public:
  virtual ~Task() = default;

  // Returns true when the task is over. Otherwise it has arranged with `execution` to be called
  // again, which may also happen early. It must never block.
  virtual bool Run(Execution& execution) const = 0;

  // Called in place of Run, or of its next call, when the stream discards the task.
  virtual void Drop() const {}
};

using TaskPtr = std::shared_ptr<const Task>;

// A task whose Run is `bool body(Execution&)`.
template <class Body>
TaskPtr MakeTask(Body body) {
  struct Function final : Task {
    explicit Function(Body body) : body(std::move(body)) {}
    bool Run(Execution& execution) const override { return body(execution); }
    Body body;
  };
  return std::make_shared<Function>(std::move(body));
}

// Why a task, or a wait for one, did not succeed.
struct Failure {
  enum class Cause {
    kKernelFault,
    kKernelHang,  // A deadlock, or past its time limit.
    kBadAddress,
    kWaitTimeout,
    kAborted,
    kForked,  // The work belongs to the parent process.
  };

  Cause cause;
  std::string message;
  bool uses_cube = false;  // For the first two causes.
  bool in_graph = false;   // It ended the run of a Graph.

  // Filled in by the stream.
  TaskPtr task = nullptr;
  uint64_t position = 0;
  uint32_t submitter = 0;
  int stream_id = 0;
};

}  // namespace foothill::stream
