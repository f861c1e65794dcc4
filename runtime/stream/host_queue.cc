#include "runtime/stream/host_queue.h"

#include <thread>
#include <utility>

#include "runtime/check/pending_copies.h"
#include "runtime/stream/execution.h"
#include "runtime/stream/signal.h"

namespace foothill::stream {
namespace {

void CallForStream(const std::function<void()>& call) {
  const check::StreamWrite anywhere;
  call();
}

}  // namespace

bool HostQueue::Push(std::function<void()> call) {
  std::deque<std::function<void()>> parents_calls;  // Destroyed after the lock.
  const auto lock = Hold(Lock::kStreams);
  if (closed_) return false;
  if (std::exchange(fork_count_, ForkCount()) != ForkCount()) {
    parents_calls.swap(calls_);
    has_thread_ = false;
  }
  calls_.push_back(std::move(call));
  if (server_ == Server::kOwnThread && !std::exchange(has_thread_, true)) {
    std::thread([self = shared_from_this()] {
      while (self->ServeOne(Clock::time_point::max())) {
      }
    }).detach();
  }
  if (calls_.size() == 1) doorbell_.Ring();
  return true;
}

bool HostQueue::ServeOne(Clock::time_point deadline) {
  auto lock = Hold(Lock::kStreams);
  while (calls_.empty()) {
    if (closed_ || Clock::now() >= deadline) return false;
    lock.unlock();
    doorbell_.Sleep(deadline);
    lock.lock();
  }
  const std::function<void()> call = std::move(calls_.front());
  calls_.pop_front();
  lock.unlock();
  call();
  return true;
}

void HostQueue::Close() {
  const auto lock = Hold(Lock::kStreams);
  closed_ = true;
  doorbell_.Ring();
}

TaskPtr MakeHostCall(std::shared_ptr<HostQueue> queue, std::function<void()> call,
                     bool holds_stream) {
  return MakeTask([queue = std::move(queue), call = std::move(call), holds_stream](Execution& run) {
    const auto refused = [&] {
      return run.Fail({Failure::Cause::kAborted, "no thread serves the stream's callbacks"});
    };
    if (run.order() != nullptr && run.state == nullptr) run.order()->TellHost();
    if (!holds_stream) return queue->Push([call] { CallForStream(call); }) || refused();
    if (run.state == nullptr) {
      const auto returned = std::make_shared<Signal>();
      run.state = returned;
      const bool accepted = queue->Push([call, weak = std::weak_ptr(returned)] {
        const std::shared_ptr<Signal> returned = weak.lock();
        if (returned == nullptr) return;
        CallForStream(call);
        returned->Set(1);
      });
      if (!accepted) return refused();
    }
    return run.Await(*static_cast<Signal*>(run.state.get()),
                     [](uint64_t& set) { return set != 0; });
  });
}

}  // namespace foothill::stream
