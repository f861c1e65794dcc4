#include "runtime/stream/stream.h"

#include "absl/container/flat_hash_set.h"
#include "runtime/base/locks.h"
#include "runtime/stream/alarms.h"

namespace foothill::stream {
namespace {

// Under Lock::kStreams.
absl::flat_hash_set<Stream*>& AllStreams() {
  static auto& streams = *new absl::flat_hash_set<Stream*>;
  return streams;
}

std::atomic<uint32_t> recovered_forks = 0;

}  // namespace

Stream::Stream(std::shared_ptr<Group> group, int id) : group_(std::move(group)), id_(id) {
  const auto lock = Hold(Lock::kStreams);
  AllStreams().insert(this);
}

Stream::~Stream() {
  CancelAlarm(*this);
  const auto lock = Hold(Lock::kStreams);
  AllStreams().erase(this);
}

// The parent's work may depend on threads that the child lacks, so waiting for it could hang.
void Stream::RecoverFromFork() {
  if (recovered_forks.load(std::memory_order_relaxed) == ForkCount()) return;
  std::vector<std::shared_ptr<Stream>> busy;
  {
    const auto lock = Hold(Lock::kStreams);
    if (recovered_forks.exchange(ForkCount()) == ForkCount()) return;
    for (Stream* stream : AllStreams()) {
      if (stream->self_ == nullptr) continue;
      busy.push_back(stream->self_);
      stream->posted_ = false;  // The thread that meant to post it may be gone.
      if (stream->HasPassed(stream->submitted()) || stream->failure_) continue;
      stream->failure_ = {Failure::Cause::kForked,
                          "work that was unfinished at a fork does not run in the child"};
    }
  }
  for (const std::shared_ptr<Stream>& stream : busy) stream->Abort();
}

uint64_t Stream::Submit(TaskPtr task, uint32_t submitter) {
  RecoverFromFork();
  check::StreamClock after = execution_.order_ ? execution_.order_->Submit() : nullptr;
  auto lock = Hold(Lock::kStreams);
  incoming_.push_back({std::move(task), submitter, std::move(after)});
  const uint64_t position = ++submitted_;
  if (self_ != nullptr) return position;
  self_ = shared_from_this();
  if (!std::exchange(posted_, true)) {
    lock.unlock();
    scheduler::Post(shared_from_this());
  }
  return position;
}

void Stream::WaitForRoom() {
  const uint64_t position = submitted();
  if (position < room_until_.load(std::memory_order_relaxed)) return;
  WaitFor(position + 1 - kDepth);
  room_until_.store(finished_ + kDepth, std::memory_order_relaxed);
}

bool Stream::HasPassedOrWillTell(uint64_t position) {
  uint64_t first = first_awaited_;
  while (position < first && !first_awaited_.compare_exchange_weak(first, position)) {
  }
  return HasPassed(position);
}

bool Stream::WaitFor(uint64_t position, Clock::time_point deadline) {
  if (!HasPassed(position)) {
    RecoverFromFork();
    const auto done = [&] { return HasPassed(position) || HasPassedOrWillTell(position); };
    if (deadline == Clock::time_point::max()) {
      scheduler::HelpUntil(done);
    } else if (!scheduler::SleepUntil(done, deadline)) {
      return false;
    }
  }
  TellHost(position);
  return true;
}

void Stream::TellHost(uint64_t position) {
  if (execution_.order_) execution_.order_->TellHost(position);
}

std::optional<Failure> Stream::TakeFailure(uint64_t position) {
  RecoverFromFork();
  if (group_->stopped_) {
    group_->known_ = true;
    return group_->failure_;
  }
  const auto lock = Hold(Lock::kStreams);
  auto race = execution_.order_ ? execution_.order_->TakeVerdict() : std::nullopt;
  if (failure_ && failure_->position <= position) return std::exchange(failure_, std::nullopt);
  if (!race) return std::nullopt;
  return Failure{.cause = Failure::Cause::kKernelFault,
                 .message = std::move(race->message),
                 .uses_cube = race->uses_cube,
                 .stream_id = id_};
}

uint64_t Stream::Abort() {
  auto lock = Hold(Lock::kStreams);
  const uint64_t position = submitted();
  aborted_ = position;
  lock.unlock();
  Wake();
  return position;
}

void Stream::Wake() {
  auto lock = Hold(Lock::kStreams);
  if (running_) {
    woken_ = true;
  } else if (self_ != nullptr && !std::exchange(posted_, true)) {
    std::shared_ptr<Stream> self = self_;
    lock.unlock();
    scheduler::Post(std::move(self));
  }
}

void Stream::Run(scheduler::Worker& worker) {
  RecoverFromFork();
  std::shared_ptr<Stream> self;  // Released after the lock.
  auto lock = Hold(Lock::kStreams);
  posted_ = false;
  woken_ = true;
  if (running_) return;
  running_ = true;
  execution_.worker_ = &worker;
  for (bool first = true;; first = false) {
    if (next_ == batch_.size()) {
      batch_.clear();
      batch_.swap(incoming_);
      next_ = 0;
      woken_ = !batch_.empty();
      if (batch_.empty()) self = std::move(self_);
    }
    if (!woken_ || (!first && worker.TurnIsOver())) break;
    woken_ = false;
    lock.unlock();
    RunBatch();
    lock.lock();
  }
  running_ = false;
  if (!woken_) return;
  lock.unlock();
  Wake();
}

// Returns at the end of the batch, or with a wake arranged.
void Stream::RunBatch() {
  while (next_ < batch_.size()) {
    Entry& entry = batch_[next_];
    const uint64_t position = finished_.load(std::memory_order_relaxed) + 1;
    if (!RunTask(entry, position)) return;
    execution_.Reset();
    if (execution_.continuation_.empty()) {
      entry.task.reset();
      ++next_;
      if (execution_.order_) execution_.order_->EndTask(position);
      tsan::Release(&finished_);
      finished_ = position;
      if (position >= first_awaited_) {
        first_awaited_ = UINT64_MAX;
        scheduler::WakeWaiters();
      }
    } else {
      entry.task = std::move(execution_.continuation_.back());
      execution_.continuation_.pop_back();
    }
    if (execution_.TurnIsOver()) return Wake();
  }
}

bool Stream::RunTask(Entry& entry, uint64_t position) {
  if (position <= aborted_ || group_->stopped_) {
    if (!execution_.AbortKernel()) return false;
    if (position > last_dropped_ + 1) first_dropped_ = position;
    last_dropped_ = position;
    execution_.Drop(*entry.task);
    return true;
  }
  if (!execution_.Run(*entry.task, entry.submitted_after)) return false;
  if (std::optional<Failure>& failure = execution_.failure_) {
    if (!failure->in_graph) failure->task = entry.task;
    failure->position = position;
    failure->submitter = entry.submitter;
    failure->stream_id = id_;
    Report(*std::move(failure));
  }
  return true;
}

void Stream::Report(Failure failure) {
  if (group_->listener_) group_->listener_(failure);
  std::vector<std::shared_ptr<Stream>> stopped;
  auto lock = Hold(Lock::kStreams);
  if (!group_->stops_) {
    if (!failure_) failure_ = std::move(failure);
  } else if (!group_->stopped_) {
    group_->failure_ = std::move(failure);
    group_->stopped_ = true;
    for (Stream* stream : AllStreams()) {
      if (stream->group_ == group_ && stream->self_ != nullptr) stopped.push_back(stream->self_);
    }
  }
  lock.unlock();
  for (const std::shared_ptr<Stream>& stream : stopped) stream->Wake();
}

}  // namespace foothill::stream
