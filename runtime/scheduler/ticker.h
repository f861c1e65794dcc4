// A thread that calls a function every millisecond while there is work, and sleeps while there is
// none.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>

namespace foothill::scheduler {

// Never destroyed, since its thread is never joined.
class Ticker {
 public:
  // `tick` returns whether there is still work.
  explicit Ticker(std::function<bool()> tick) : tick_(std::move(tick)) {}

  // Call after making work. Starts the thread the first time.
  void Wake() {
    if (parked_.load()) Unpark();
  }

  // While this is held, no tick is under way.
  std::mutex& mutex() { return mutex_; }

 private:
  void Unpark();
  void Run();

  const std::function<bool()> tick_;
  std::mutex mutex_;
  std::condition_variable unparked_;
  std::atomic<bool> parked_ = true;
  bool started_ = false;
};

}  // namespace foothill::scheduler
