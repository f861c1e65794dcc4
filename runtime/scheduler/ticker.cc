#include "runtime/scheduler/ticker.h"

#include <pthread.h>

#include <csignal>
#include <thread>
#include <utility>

namespace foothill::scheduler {
namespace {

constexpr std::chrono::milliseconds kPeriod{1};
// A program that launches in a loop should not pay for waking the thread each time.
constexpr int kIdleTicksBeforeParking = 5;

}  // namespace

void Ticker::Unpark() {
  const std::lock_guard lock(mutex_);
  parked_ = false;
  if (!std::exchange(started_, true)) std::thread(&Ticker::Run, this).detach();
  unparked_.notify_one();
}

void Ticker::Run() {
  pthread_setname_np(pthread_self(), "foothill-ticker");
  sigset_t all;  // The program's signals are for its own threads.
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);

  for (int idle_ticks = 0;;) {
    std::this_thread::sleep_for(kPeriod);
    std::unique_lock lock(mutex_);
    // Set before looking for work, so that whoever makes some afterwards sees it and wakes us.
    if (idle_ticks >= kIdleTicksBeforeParking) parked_ = true;
    if (tick_()) {
      parked_ = false;
      idle_ticks = 0;
    } else if (parked_) {
      unparked_.wait(lock, [&] { return !parked_; });
      idle_ticks = 0;
    } else {
      ++idle_ticks;
    }
  }
}

}  // namespace foothill::scheduler
