// One of the FOOTHILL_THREADS places in which a thread may run jobs.
#pragma once

#include <pthread.h>

#include <atomic>
#include <csignal>
#include <cstdint>
#include <mutex>

namespace foothill::scheduler {

class alignas(64) Worker {
 public:
  // True once a tick has passed since the job began to run.
  bool TurnIsOver() const { return turn_is_over_.load(std::memory_order_relaxed); }

  // True once one core has kept the thread for a whole tick.
  bool CoreShouldYield() const { return core_should_yield_.load(std::memory_order_relaxed); }

  // Brackets the time that the thread spends on a core's fiber. `entry` is the kernel's code: the
  // program or library that holds it is where the preemption signal may interrupt.
  void EnterKernel(const void* entry) {
    if (!signals_unblocked_) UnblockSignals();
    core_should_yield_.store(false, std::memory_order_relaxed);
    entries_.store(entries_.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    entry_.store(entry, std::memory_order_relaxed);
  }
  void LeaveKernel() { entry_.store(nullptr, std::memory_order_relaxed); }

  // For the handler of kPreemptionSignal: whether a fiber may be suspended at `pc`.
  bool MayInterruptAt(uintptr_t pc) const;

  // For the scheduler. Attach and Detach are called by the thread that takes this place.
  void Attach();
  void Detach();
  void BeginTurn() { turn_is_over_.store(false, std::memory_order_relaxed); }
  void Tick();

 private:
  void UnblockSignals();
  void Interrupt(const void* entry);

  std::atomic<bool> turn_is_over_ = false;
  std::atomic<bool> core_should_yield_ = false;
  std::atomic<const void*> entry_ = nullptr;
  std::atomic<uint64_t> entries_ = 0;
  uint64_t entries_at_last_tick_ = 0;
  std::atomic<uintptr_t> code_begin_ = 0;
  std::atomic<uintptr_t> code_end_ = 0;

  bool signals_unblocked_ = false;
  bool must_restore_signals_ = false;
  sigset_t saved_signals_{};

  std::mutex thread_mutex_;  // Keeps the thread here while the ticker signals it.
  pthread_t thread_{};
  bool attached_ = false;
  bool signalled_ = false;
};

// Ignored by default and passed through silently by gdb.
inline constexpr int kPreemptionSignal = SIGURG;
inline constexpr int kCrashSignals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};

// For a thread that is ours for good: saves doing the same, and undoing it, around every job.
void UnblockKernelSignalsOnThisThread();

}  // namespace foothill::scheduler
