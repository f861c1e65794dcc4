// What streams wait for.
#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "absl/functional/function_ref.h"
#include "runtime/base/thread_sanitizer.h"
#include "runtime/check/races/stream_order.h"
#include "runtime/stream/task.h"

namespace foothill::stream {

class Stream;

// A number on which tasks can wait, with Execution::Await, without holding a thread.
class Signal {
 public:
  uint64_t value() const {
    const uint64_t value = value_.load(std::memory_order_acquire);
    tsan::Acquire(&value_);
    return value;
  }

  // `change` runs under the streams' lock.
  void Update(absl::FunctionRef<void(uint64_t&)> change);
  void Set(uint64_t value);

 private:
  friend class Execution;

  // If not `ready`, the next change wakes `stream`.
  bool TryOrEnlist(absl::FunctionRef<bool(uint64_t&)> ready, Stream& stream,
                   check::StreamOrder* order);

  std::atomic<uint64_t> value_ = 0;
  std::vector<std::weak_ptr<Stream>> waiters_;
  check::StreamClock changed_after_;
};

// A task that marks a point in one stream, once.
class Event final : public Task {
 public:
  // `flag`, if any, is set to 1 when the event is reached.
  explicit Event(std::shared_ptr<Signal> flag = nullptr) : flag_(std::move(flag)) {}

  bool reached() const { return state_.value() == kReached; }
  bool dropped() const { return state_.value() == kDropped; }
  // Once reached.
  Clock::time_point time() const { return time_.load(std::memory_order_relaxed); }

  // For a task that waits for the event. It fails if the event is dropped.
  bool Await(Execution& execution, Clock::duration timeout) const;

  bool Run(Execution& execution) const override;
  void Drop() const override { state_.Set(kDropped); }

 private:
  enum : uint64_t { kPending, kReached, kDropped };

  const std::shared_ptr<Signal> flag_;
  mutable Signal state_;
  mutable std::atomic<Clock::time_point> time_{};
};

}  // namespace foothill::stream
