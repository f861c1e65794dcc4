// A queue of tasks that run one after another.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/base/thread_sanitizer.h"
#include "runtime/scheduler/scheduler.h"
#include "runtime/stream/execution.h"
#include "runtime/stream/task.h"

namespace foothill::stream {

// Streams that fail together.
class Group {
 public:
  // `listener` hears of each failed task before any wait does. It must not block.
  explicit Group(std::function<void(const Failure&)> listener = nullptr)
      : listener_(std::move(listener)) {}

  // From now on, a failure discards all work of the group's streams, for good.
  void StopOnFailure() { stops_ = true; }
  bool stops_on_failure() const { return stops_; }

  // The failure that stopped the group, once a wait has reported it. As on the device, the host
  // does not learn of it by merely submitting work.
  const Failure* KnownFailure() const { return known_ ? &*failure_ : nullptr; }

 private:
  friend class Stream;

  const std::function<void(const Failure&)> listener_;
  std::atomic<bool> stops_ = false;
  std::atomic<bool> stopped_ = false;
  std::atomic<bool> known_ = false;
  std::optional<Failure> failure_;  // Constant once stopped.
};

// Thread-safe. A stream keeps itself alive while it has work, and holds no thread while it waits.
// In the child of a fork, work that the parent left unfinished is discarded as a failure.
class Stream final : public scheduler::Job, public std::enable_shared_from_this<Stream> {
 public:
  static constexpr uint64_t kDepth = 2048;

  // Use std::make_shared. `id` is only passed on, in failures.
  explicit Stream(std::shared_ptr<Group> group, int id = 0);
  ~Stream() override;

  // Returns the task's position, counted from 1. `submitter` is only passed on, in failures.
  uint64_t Submit(TaskPtr task, uint32_t submitter = 0);
  // For host threads, before Submit: blocks while kDepth tasks are unfinished.
  void WaitForRoom();

  uint64_t submitted() const { return submitted_; }
  bool HasPassed(uint64_t position) const {
    return tsan::AcquireIf(finished_ >= position, &finished_);
  }

  // Blocks until the stream has passed `position`. False at the deadline.
  bool WaitFor(uint64_t position, Clock::time_point deadline = Clock::time_point::max());

  // For a host that has learnt in another way than by WaitFor that the stream has come so far.
  void TellHost(uint64_t position);

  // The first failure up to `position` that nobody has taken, or that which stopped the group.
  std::optional<Failure> TakeFailure(uint64_t position);

  // Discards the running task and the queued ones, without waiting. Returns the last position.
  uint64_t Abort();
  // Whether the task was among the latest that Abort discarded.
  bool WasAborted(uint64_t position) const {
    return first_dropped_ <= position && position <= last_dropped_;
  }

  // Has the current task called again.
  void Wake();

  void Run(scheduler::Worker& worker) override;

 private:
  struct Entry {
    TaskPtr task;
    uint32_t submitter;
    check::StreamClock submitted_after;
  };

  static void RecoverFromFork();
  void RunBatch();
  bool RunTask(Entry& entry, uint64_t position);
  void Report(Failure failure);
  bool HasPassedOrWillTell(uint64_t position);

  const std::shared_ptr<Group> group_;
  const int id_;

  // Under Lock::kStreams.
  std::vector<Entry> incoming_;
  std::shared_ptr<Stream> self_;  // Set while there is work.
  std::optional<Failure> failure_;
  bool posted_ = false;
  bool running_ = false;
  bool woken_ = false;
  std::atomic<uint64_t> submitted_ = 0;
  std::atomic<uint64_t> aborted_ = 0;
  // Spares submitters a look at finished_, which another thread keeps writing.
  std::atomic<uint64_t> room_until_ = kDepth;

  // For the thread that runs the stream.
  alignas(64) std::vector<Entry> batch_;
  size_t next_ = 0;
  Execution execution_{*this, id_};
  std::atomic<uint64_t> finished_ = 0;
  std::atomic<uint64_t> first_dropped_ = 1;
  std::atomic<uint64_t> last_dropped_ = 0;
  std::atomic<uint64_t> first_awaited_ = UINT64_MAX;  // The position at which to wake waiters.
};

}  // namespace foothill::stream
