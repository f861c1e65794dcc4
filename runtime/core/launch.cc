#include "runtime/core/launch.h"

#include <mutex>

#include "absl/container/flat_hash_map.h"
#include "runtime/base/chips.h"
#include "runtime/base/settings.h"
#include "runtime/base/spin_mutex.h"
#include "runtime/core/core_pool.h"
#include "runtime/core/cross_core_flags.h"
#include "runtime/core/deadlock.h"
#include "runtime/core/mail.h"
#include "runtime/core/signals.h"
#include "runtime/report/hazard_log.h"
#include "runtime/scheduler/scheduler.h"

namespace foothill {
namespace {

using CorePtr = std::unique_ptr<Core>;

// In time-stamp counts, about a microsecond. Cores that suspend sooner than this after resuming, as
// between two barriers, run faster on one thread than on several that contend for the launch.
constexpr uint64_t kSliceWorthSharing = 2500;

// After a fault, lower cores get so many more turns between them, so that which fault is reported
// does not depend on who was interrupted. They may be polling for the core that is gone.
constexpr int kMostTurnsAfterFault = 256;

// Any number of threads run this job at once. Each takes a core that has not started, or else one
// that can go on, and runs it until it suspends. Until the launch ends, some thread is in it or
// invited.
class BlockRunner final : public Launch,
                          public scheduler::Job,
                          public PostOffice,
                          public std::enable_shared_from_this<BlockRunner> {
 public:
  BlockRunner(const abi::LaunchRequest& request, ObserverFactory observers, LaunchObserver* shared,
              Listener& listener)
      : request_(request),
        observers_(observers),
        shared_(shared),
        listener_(listener),
        chip_(ChipFor(request.kernel.arch)),
        layout_{request.blocks, request.kernel.cube_cores, request.kernel.vector_cores},
        max_live_(layout_.ResidentBlocks(chip_) * layout_.per_block()) {}

  void Start(scheduler::Worker& worker) override { Run(worker); }

  void Abort() override {
    const std::lock_guard lock(mutex_);
    aborted_ = true;
  }

  void Run(scheduler::Worker& worker) override {
    PrepareThreadForKernels();
    CorePtr core;
    Step step = Join();
    while (step.resume != nullptr || step.start) {
      Invite(step.invitations);
      const uint64_t resumed_at = step.start ? 0 : __builtin_ia32_rdtsc();
      if (step.start) {
        core = StartCore(std::move(core), *step.start);
      } else {
        if (core != nullptr) ReleaseCore(std::move(core));
        core = std::move(step.resume);
      }
      const Core::State state = core->Run(worker);
      const uint64_t slice = step.start ? 0 : __builtin_ia32_rdtsc() - resumed_at;
      const std::lock_guard lock(mutex_);
      if (!step.start) NoteSlice(slice);
      Settle(core, state);
      step = NextStep(worker.TurnIsOver());
    }
    if (core != nullptr) ReleaseCore(std::move(core));
    Invite(step.invitations);
    if (step.ends_launch) End();
  }

  void Signal(const CoreId& sender, abi::CrossCoreMode mode, uint32_t id) override {
    WakeCores([&](Waiting& waiting, CrossCoreFlags::Wake wake) {
      waiting.flags.Signal(sender, mode, id, wake);
    });
  }

  void Post(const CoreId& sender, abi::CoreKind kind, uint32_t sub_block, Letter letter) override {
    const uint32_t receiver = layout_.IndexOf(sender.block, kind, sub_block);
    WakeCores([&](Waiting& waiting, CrossCoreFlags::Wake wake) {
      waiting.mail[receiver].push_back(std::move(letter));
      waiting.flags.Nudge(receiver, kMailFlag, wake);
    });
  }

  std::optional<Letter> Collect(const CoreId& core, uint32_t channels) override {
    const std::lock_guard lock(mutex_);
    std::deque<Letter>& letters = waiting_state().mail[core.index];
    const auto oldest = std::ranges::find_if(
        letters, [&](const Letter& letter) { return (channels >> letter.channel & 1) != 0; });
    if (oldest == letters.end()) return std::nullopt;
    Letter letter = std::move(*oldest);
    letters.erase(oldest);
    return letter;
  }

  LaunchObserver* observer() override { return shared_; }

 private:
  // What a thread does next. With neither a core to start nor one to resume, it leaves.
  struct Step {
    std::optional<uint32_t> start = {};
    CorePtr resume = {};
    int invitations = 0;
    bool ends_launch = false;
  };

  // Made on first use: most launches never suspend a core.
  struct Waiting {
    explicit Waiting(Layout layout) : flags(layout), parked(layout.cores()) {}

    CrossCoreFlags flags;
    std::deque<CorePtr> runnable;
    std::vector<CorePtr> parked;  // By index.
    absl::flat_hash_map<uint32_t, std::deque<Letter>> mail;
  };

  Waiting& waiting_state() {
    if (waiting_ == nullptr) waiting_ = std::make_unique<Waiting>(layout_);
    return *waiting_;
  }

  // Calls `raise(waiting, wake)` under the lock, and finds threads for the cores that it wakes.
  template <class Raise>
  void WakeCores(Raise raise) {
    std::unique_lock lock(mutex_);
    Waiting& waiting = waiting_state();
    raise(waiting, [&](uint32_t index, uint32_t flag) {
      CorePtr& parked = waiting.parked[index];
      if (parked == nullptr || parked->awaited_flag() != flag) return false;
      waiting.runnable.push_back(std::move(parked));
      return true;
    });
    const int invitations = ClaimInvitations();
    lock.unlock();
    Invite(invitations);
  }

  Step Join() {
    const std::lock_guard lock(mutex_);
    --invited_;
    ++threads_;
    return NextStep(false);
  }

  CorePtr StartCore(CorePtr spare, uint32_t index) {
    const CoreId id = layout_.IdOf(index);
    if (spare != nullptr && spare->id().kind != id.kind) ReleaseCore(std::exchange(spare, nullptr));
    if (spare == nullptr) spare = AcquireCore(chip_, id.kind, observers_);
    spare->Assign(request_, chip_, id, *this);
    if (auto observer = listener_.ObserverFor(id)) spare->ObserveThisBlock(std::move(observer));
    return spare;
  }

  // Keeps a core that has suspended. One that has ended stays with the thread, for its next block.
  void Settle(CorePtr& core, Core::State state) {
    --running_;
    if (state == Core::State::kFaulted) KeepFault(core->TakeFault());
    if (state == Core::State::kFinished || state == Core::State::kFaulted) {
      --live_;
      KeepHazards(*core);
      return;
    }
    Waiting& waiting = waiting_state();
    const uint32_t index = core->id().index;
    if (state == Core::State::kYielded || waiting.flags.TryTake(index, core->awaited_flag())) {
      waiting.runnable.push_back(std::move(core));
    } else {
      waiting.parked[index] = std::move(core);
    }
  }

  // A moving average. The cap lets it recover soon after one long slice.
  void NoteSlice(uint64_t slice) {
    usual_slice_ = (7 * usual_slice_ + std::min(slice, 64 * kSliceWorthSharing)) / 8;
  }

  bool WorthSharing() const { return usual_slice_ >= kSliceWorthSharing; }

  void KeepHazards(Core& core) {
    if (!core.hazards().empty()) hazards_.Absorb(core.hazards());
  }

  // The lowest core's fault is the one reported, whichever thread got there first.
  void KeepFault(FaultRecord fault) {
    if (fault_ == nullptr || fault.finding.core.index < fault_->finding.core.index) {
      fault_ = std::make_unique<FaultRecord>(std::move(fault));
    }
  }

  bool stopping() const { return aborted_ || ended_ || fault_ != nullptr; }

  uint32_t Startable() const {
    return stopping() ? 0 : std::min(layout_.cores() - started_, max_live_ - live_);
  }

  size_t Resumable() const {
    if (aborted_ || ended_ || waiting_ == nullptr) return 0;
    if (fault_ == nullptr) return waiting_->runnable.size();
    if (turns_after_fault_ == kMostTurnsAfterFault) return 0;
    return std::ranges::count_if(waiting_->runnable,
                                 [this](const CorePtr& core) { return IsBelowFault(core); });
  }

  bool IsBelowFault(const CorePtr& core) const {
    return core->id().index < fault_->finding.core.index;
  }

  CorePtr TakeResumable() {
    std::deque<CorePtr>& runnable = waiting_->runnable;
    if (fault_ != nullptr) {
      ++turns_after_fault_;
      std::ranges::stable_partition(runnable,
                                    [this](const CorePtr& core) { return IsBelowFault(core); });
    }
    CorePtr core = std::move(runnable.front());
    runnable.pop_front();
    return core;
  }

  Step NextStep(bool turn_is_over) {
    Step step;
    const bool has_work = Startable() + Resumable() > 0;
    const bool crowded = threads_ > 1 && Startable() == 0 && !WorthSharing();
    if (!has_work || turn_is_over || crowded) {
      --threads_;
      step.ends_launch = !has_work && running_ == 0 && !std::exchange(ended_, true);
    } else if (Startable() > 0) {
      step.start = started_++;
      ++live_;
      ++running_;
    } else {
      step.resume = TakeResumable();
      ++running_;
    }
    step.invitations = ClaimInvitations();
    return step;
  }

  // Two at a time: those who join invite more, so that no one thread pays for waking them all.
  int ClaimInvitations() {
    const bool share = WorthSharing() || threads_ == 0;
    const int work = static_cast<int>(Startable() + (share ? Resumable() : 0));
    const int count = std::clamp(std::min(work, max_threads_ - threads_) - invited_, 0, 2);
    invited_ += count;
    return count;
  }

  void Invite(int count) {
    for (int i = 0; i < count; ++i) scheduler::Post(shared_from_this());
  }

  // No core is running, and none will again.
  void End() {
    std::unique_lock lock(mutex_);
    const bool aborted = aborted_;
    const std::unique_ptr<Waiting> waiting = std::move(waiting_);
    std::unique_ptr<FaultRecord> fault = std::move(fault_);
    lock.unlock();
    listener_.OnLaunchEnded(Conclude(aborted, waiting.get(), std::move(fault)));
  }

  Outcome Conclude(bool aborted, Waiting* waiting, std::unique_ptr<FaultRecord> fault) {
    if (waiting != nullptr) {
      std::erase(waiting->parked, nullptr);
      if (!aborted && fault == nullptr && !waiting->parked.empty()) {
        fault = std::make_unique<FaultRecord>(DescribeDeadlock(waiting->parked, layout_, started_));
      }
      std::ranges::move(waiting->parked, std::back_inserter(waiting->runnable));
      for (CorePtr& core : waiting->runnable) {
        KeepHazards(*core);
        ReleaseCore(std::move(core));
      }
    }

    if (shared_ != nullptr) shared_->OnLaunchEnd(hazards_);

    Outcome outcome;
    if (aborted) outcome.status = Outcome::Status::kAborted;
    if (fault == nullptr && hazards_.empty()) return outcome;

    std::vector<Finding> findings;
    if (fault != nullptr) findings.push_back(std::move(fault->finding));
    hazards_.AppendTo(findings);
    outcome.message = report::Publish(request_.kernel, findings);
    outcome.core = findings.front().core.kind;
    if (fault != nullptr) {
      outcome.status = Outcome::Status::kFaulted;
      outcome.fault = fault->kind;
    } else if (!aborted && !outcome.message.empty() && GetSettings().check == CheckMode::kError) {
      outcome.status = Outcome::Status::kHazard;
    }
    return outcome;
  }

  const abi::LaunchRequest request_;
  const ObserverFactory observers_;
  LaunchObserver* const shared_;
  Listener& listener_;
  const abi::Chip& chip_;
  const Layout layout_;
  const uint32_t max_live_;  // Blocks beyond the chip's cores run in waves.
  const int max_threads_ = GetSettings().threads;

  SpinMutex mutex_;
  bool aborted_ = false;
  bool ended_ = false;
  uint32_t started_ = 0;  // Cores, in order of index.
  uint32_t live_ = 0;     // Started and not ended.
  uint32_t running_ = 0;
  uint64_t usual_slice_ = 2 * kSliceWorthSharing;
  int turns_after_fault_ = 0;
  int threads_ = 0;
  int invited_ = 1;  // Posted and not yet here. The first is the caller of Start.
  std::unique_ptr<Waiting> waiting_;
  std::unique_ptr<FaultRecord> fault_;
  HazardLog hazards_;
};

}  // namespace

std::shared_ptr<Launch> Launch::Create(const abi::LaunchRequest& request, ObserverFactory observers,
                                       LaunchObserver* shared, Listener& listener) {
  return std::make_shared<BlockRunner>(request, observers, shared, listener);
}

}  // namespace foothill
