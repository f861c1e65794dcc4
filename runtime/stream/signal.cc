#include "runtime/stream/signal.h"

#include "runtime/base/locks.h"
#include "runtime/stream/execution.h"
#include "runtime/stream/stream.h"

namespace foothill::stream {

void Signal::Update(absl::FunctionRef<void(uint64_t&)> change) {
  std::vector<std::weak_ptr<Stream>> waiters;
  {
    const auto lock = Hold(Lock::kStreams);
    uint64_t value = value_.load(std::memory_order_relaxed);
    change(value);
    check::Announce(changed_after_);
    tsan::Release(&value_);
    value_.store(value, std::memory_order_release);
    waiters.swap(waiters_);
  }
  for (const std::weak_ptr<Stream>& waiter : waiters) {
    if (const std::shared_ptr<Stream> stream = waiter.lock()) stream->Wake();
  }
}

void Signal::Set(uint64_t value) {
  Update([value](uint64_t& current) { current = value; });
}

bool Signal::TryOrEnlist(absl::FunctionRef<bool(uint64_t&)> ready, Stream& stream,
                         check::StreamOrder* order) {
  auto lock = Hold(Lock::kStreams);
  const uint64_t before = value_.load(std::memory_order_relaxed);
  uint64_t value = before;
  if (!ready(value)) {
    waiters_.push_back(stream.weak_from_this());
    return false;
  }
  if (order != nullptr) order->Learn(changed_after_);
  if (value != before) {
    value_.store(value, std::memory_order_release);
    lock.unlock();
    Update([](uint64_t&) {});
  }
  return true;
}

bool Event::Await(Execution& execution, Clock::duration timeout) const {
  if (!execution.Await(
          state_, [](uint64_t& state) { return state != kPending; }, timeout)) {
    return false;
  }
  return !dropped() || execution.Fail({Failure::Cause::kAborted,
                                       "the stream waited for an event that was discarded with "
                                       "the work of the stream that recorded it"});
}

bool Event::Run(Execution&) const {
  time_.store(Clock::now(), std::memory_order_relaxed);
  state_.Set(kReached);
  if (flag_ != nullptr) flag_->Set(1);
  return true;
}

}  // namespace foothill::stream
