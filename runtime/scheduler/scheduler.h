// Shares the process's kernel threads among streams and launches.
//
// Ready jobs wait in one list. Tasks in a TBB arena drain it, and so does a host thread while it
// waits; at most FOOTHILL_THREADS of them run jobs at once. A job runs for a turn, which a ticker
// ends after about a millisecond, so a kernel that never finishes holds up nothing else.
#pragma once

#include <chrono>
#include <memory>

#include "absl/functional/function_ref.h"
#include "runtime/scheduler/worker.h"

namespace foothill::scheduler {

class Job {
 public:
  virtual ~Job() = default;

  // Works until nothing is left to do, or until `worker.TurnIsOver()`; a job that stops for the
  // second reason posts itself again. It must never block. A job that is posted twice may run on
  // two threads at once.
  virtual void Run(Worker& worker) = 0;
};

// Puts the job at the back of the ready list.
void Post(std::shared_ptr<Job> job);

// Runs ready jobs of any stream on this thread until `done()`, and sleeps when there is none.
// `done` is called often and with a lock held: it should only read atomics.
void HelpUntil(absl::FunctionRef<bool()> done);

// The same without helping, so the deadline is kept whatever kernels do. False on a time-out.
bool SleepUntil(absl::FunctionRef<bool()> done, std::chrono::steady_clock::time_point deadline);

// Call after any change that can make a `done` true. Cheap when nobody sleeps.
void WakeWaiters();

// False in the child of a fork that could not take over the parent's work.
bool IsUsable();

}  // namespace foothill::scheduler
