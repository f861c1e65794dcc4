// The TBB arena that lends the scheduler its threads.
#pragma once

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

namespace foothill::scheduler {

// The system's TBB hides from ThreadSanitizer how it hands a task over, so arena.cc, where TBB's
// templates make and run tasks, is not instrumented. A task must synchronise by itself.
class Arena {
 public:
  explicit Arena(int threads);

  // False if the host has limited TBB to fewer threads than the arena needs.
  bool HasItsThreads() const;

  void Enqueue(void (*task)(void*), void* argument);

 private:
  tbb::global_control parallelism_;
  tbb::task_arena arena_;
};

}  // namespace foothill::scheduler
