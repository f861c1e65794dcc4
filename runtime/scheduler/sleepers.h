// Where host threads sleep until a condition holds.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include "absl/functional/function_ref.h"

namespace foothill::scheduler {

class Sleepers {
 public:
  // Returns false if the deadline came first.
  bool Sleep(absl::FunctionRef<bool()> done, std::chrono::steady_clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    count_.fetch_add(1);
    const bool in_time = changed_.wait_until(lock, deadline, done);
    count_.fetch_sub(1);
    return in_time;
  }

  void WakeAll() {
    // Not a plain load: this orders the caller's change before the look at the count.
    if (count_.fetch_add(0) == 0) return;
    const std::lock_guard lock(mutex_);
    changed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<int> count_ = 0;
};

}  // namespace foothill::scheduler
