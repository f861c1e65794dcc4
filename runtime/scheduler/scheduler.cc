#include "runtime/scheduler/scheduler.h"

#include <emmintrin.h>

#include <deque>
#include <thread>
#include <vector>

#include "runtime/base/settings.h"
#include "runtime/base/spin_mutex.h"
#include "runtime/scheduler/arena.h"
#include "runtime/scheduler/sleepers.h"
#include "runtime/scheduler/ticker.h"

namespace foothill::scheduler {
namespace {

using Clock = std::chrono::steady_clock;

// How long a thread looks for work before it sleeps. Waking one takes about as long.
constexpr std::chrono::microseconds kSpinTime{50};
// How long fork waits for running jobs to reach the end of their turn.
constexpr std::chrono::seconds kForkPatience{2};

bool SpinUntil(absl::FunctionRef<bool()> done) {
  for (const auto deadline = Clock::now() + kSpinTime; Clock::now() < deadline;) {
    for (int i = 0; i < 16; ++i) {
      if (done()) return true;
      _mm_pause();
    }
  }
  return false;
}

// Two kinds of thread take jobs: drainers, which are tasks in the arena, and helpers, which are
// host threads that wait. A launch is usually followed by a synchronize, so the last worker is kept
// for a helper; a drainer gets it when a tick passes without one.
class Scheduler {
 public:
  Scheduler() : workers_(GetSettings().threads), arena_(threads()) {
    for (Worker& worker : workers_) free_workers_.push_back(&worker);
    MakeThreadState();
  }

  void Post(std::shared_ptr<Job> job) {
    std::unique_lock lock(mutex_);
    ready_.push_back(std::move(job));
    Rouse(lock, threads() - 1);
    ticker_->Wake();
  }

  void HelpUntil(absl::FunctionRef<bool()> done) {
    if (done()) return;
    const auto done_or_wanted = [&] { return done() || has_work_.load(); };
    std::unique_lock lock(mutex_);
    ++helpers_;
    helped_since_tick_ = true;
    for (RunJobs(lock, done); !done(); RunJobs(lock, done)) {
      if (Spin(lock, done_or_wanted)) continue;
      ++sleeping_helpers_;
      lock.unlock();
      sleepers_->Sleep(done_or_wanted, Clock::time_point::max());
      lock.lock();
      --sleeping_helpers_;
    }
    --helpers_;
    Rouse(lock, threads() - 1);
  }

  bool SleepUntil(absl::FunctionRef<bool()> done, Clock::time_point deadline) {
    if (done()) return true;
    std::unique_lock lock(mutex_);
    Rouse(lock, threads());
    return sleepers_->Sleep(done, deadline);
  }

  void WakeWaiters() { sleepers_->WakeAll(); }

  bool usable() const { return usable_; }

  // Suspended fibers and queued jobs are only memory, so a child can carry on with them.
  void BeforeFork() {
    std::unique_lock lock(mutex_);
    paused_ = true;
    Publish();
    for (const auto deadline = Clock::now() + kForkPatience; !idle() && Clock::now() < deadline;) {
      lock.unlock();
      std::this_thread::sleep_for(std::chrono::microseconds(100));
      lock.lock();
    }
    lock.unlock();
    ticker_->mutex().lock();
    mutex_.lock();
  }

  void AfterForkInParent() {
    ticker_->mutex().unlock();
    std::unique_lock lock(mutex_, std::adopt_lock);
    paused_ = false;
    Rouse(lock, threads());
  }

  void AfterForkInChild() {
    const std::lock_guard lock(mutex_, std::adopt_lock);
    usable_ = usable_ && idle();
    use_arena_ = false;  // TBB does not survive a fork.
    paused_ = false;
    drainers_ = starting_drainers_ = helpers_ = sleeping_helpers_ = spinners_ = 0;
    MakeThreadState();
    Publish();
  }

 private:
  using Lock = std::unique_lock<SpinMutex>;

  int threads() const { return static_cast<int>(workers_.size()); }
  bool idle() const { return free_workers_.size() == workers_.size(); }

  // How many jobs could start now.
  int Startable() const {
    return paused_ ? 0 : static_cast<int>(std::min(ready_.size(), free_workers_.size()));
  }

  void Publish() {
    const bool has_work = Startable() > 0;
    if (has_work != has_work_.load(std::memory_order_relaxed)) has_work_.store(has_work);
  }

  // The old ones are left as they are: their threads did not come along through a fork.
  void MakeThreadState() {
    sleepers_ = new Sleepers;
    ticker_ = new Ticker([this] { return Tick(); });
  }

  // Finds threads for the jobs that could start, and unlocks.
  void Rouse(Lock& lock, int max_drainers) {
    Publish();
    const int unserved = Startable() - spinners_;
    const bool wake_helpers = unserved > 0 && sleeping_helpers_ > 0;
    const int added = std::max(
        0, std::min(unserved - sleeping_helpers_ - starting_drainers_, max_drainers - drainers_));
    drainers_ += added;
    starting_drainers_ += added;
    lock.unlock();
    if (wake_helpers) sleepers_->WakeAll();
    for (int i = 0; i < added; ++i) StartDrainer();
  }

  void StartDrainer() {
    if (use_arena_) {
      arena_.Enqueue([](void* self) { static_cast<Scheduler*>(self)->Drain(); }, this);
    } else {
      std::thread(&Scheduler::Drain, this).detach();
    }
  }

  void Drain() {
    UnblockKernelSignalsOnThisThread();
    Lock lock(mutex_);
    --starting_drainers_;
    // With a helper about, one thread too many would spin against those that work.
    const auto surplus = [&] { return drainers_ == threads() && helpers_ > 0; };
    do {
      RunJobs(lock, [] { return false; });
    } while (!surplus() && (Spin(lock, [&] { return has_work_.load(); }) || Startable() > 0));
    --drainers_;
  }

  bool Spin(Lock& lock, absl::FunctionRef<bool()> done) {
    ++spinners_;
    lock.unlock();
    const bool in_time = SpinUntil(done);
    lock.lock();
    --spinners_;
    return in_time;
  }

  // Takes a worker, if there is one and a job for it, and runs jobs until none is left or `stop()`.
  void RunJobs(Lock& lock, absl::FunctionRef<bool()> stop) {
    if (Startable() == 0 || stop()) return;
    Worker& worker = *free_workers_.back();
    free_workers_.pop_back();
    worker.Attach();
    do {
      std::shared_ptr<Job> job = std::move(ready_.front());
      ready_.pop_front();
      Publish();
      lock.unlock();
      ticker_->Wake();
      worker.BeginTurn();
      job->Run(worker);
      job.reset();
      lock.lock();
    } while (!ready_.empty() && !paused_ && !stop());
    worker.Detach();
    free_workers_.push_back(&worker);
    Publish();
  }

  bool Tick() {
    for (Worker& worker : workers_) worker.Tick();
    Lock lock(mutex_);
    const bool busy = !idle() || !ready_.empty() || helped_since_tick_;
    const bool helped = std::exchange(helped_since_tick_, false) || helpers_ > 0;
    Rouse(lock, helped ? threads() - 1 : threads());
    return busy;
  }

  std::vector<Worker> workers_;
  Arena arena_;
  Sleepers* sleepers_ = nullptr;
  Ticker* ticker_ = nullptr;
  bool usable_ = true;
  bool use_arena_ = arena_.HasItsThreads();

  alignas(64) std::atomic<bool> has_work_ =
      false;  // Startable() > 0, for threads without the lock.

  alignas(64) SpinMutex mutex_;
  bool paused_ = false;
  bool helped_since_tick_ = false;
  int drainers_ = 0;
  int starting_drainers_ = 0;  // Among those, the ones that the arena has not run yet.
  int helpers_ = 0;
  int sleeping_helpers_ = 0;
  int spinners_ = 0;
  std::vector<Worker*> free_workers_;
  std::deque<std::shared_ptr<Job>> ready_;
};

// Never destroyed: kernels may still be running when the process exits.
Scheduler& Instance() {
  static Scheduler* const scheduler = [] {
    auto* created = new Scheduler;
    pthread_atfork([] { Instance().BeforeFork(); }, [] { Instance().AfterForkInParent(); },
                   [] { Instance().AfterForkInChild(); });
    return created;
  }();
  return *scheduler;
}

}  // namespace

void Post(std::shared_ptr<Job> job) { Instance().Post(std::move(job)); }

void HelpUntil(absl::FunctionRef<bool()> done) { Instance().HelpUntil(done); }

bool SleepUntil(absl::FunctionRef<bool()> done, Clock::time_point deadline) {
  return Instance().SleepUntil(done, deadline);
}

void WakeWaiters() { Instance().WakeWaiters(); }

bool IsUsable() { return Instance().usable(); }

}  // namespace foothill::scheduler
