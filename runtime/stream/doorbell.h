#pragma once

#include <semaphore.h>

#include <chrono>
#include <ctime>

#include "runtime/stream/task.h"

namespace foothill::stream {

// Lets one thread sleep until another rings. Unlike a condition variable, it still works in the
// child of a fork that lacks the sleeper.
class Doorbell {
 public:
  Doorbell() { sem_init(&rings_, 0, 0); }
  Doorbell(const Doorbell&) = delete;
  Doorbell& operator=(const Doorbell&) = delete;
  ~Doorbell() { sem_destroy(&rings_); }

  void Ring() { sem_post(&rings_); }

  // May return early.
  void Sleep(Clock::time_point deadline) {
    const auto time = std::chrono::nanoseconds(deadline.time_since_epoch()).count();
    const timespec until{time / std::nano::den, time % std::nano::den};
    sem_clockwait(&rings_, CLOCK_MONOTONIC, &until);
  }

 private:
  sem_t rings_;
};

}  // namespace foothill::stream
