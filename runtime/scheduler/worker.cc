#include "runtime/scheduler/worker.h"

#include <link.h>

#include <span>
#include <utility>

namespace foothill::scheduler {
namespace {

thread_local bool signals_always_unblocked = false;

// Returns whether any of them was blocked.
bool UnblockKernelSignals(sigset_t& previous) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, kPreemptionSignal);
  for (int signal : kCrashSignals) sigaddset(&signals, signal);
  sigemptyset(&previous);
  pthread_sigmask(SIG_UNBLOCK, &signals, &previous);
  sigandset(&signals, &signals, &previous);
  return sigisemptyset(&signals) == 0;
}

struct Segment {
  uintptr_t begin = 0;
  uintptr_t end = 0;

  bool Holds(uintptr_t address) const { return address >= begin && address < end; }
};

Segment LoadedSegmentOf(const void* address) {
  struct Search {
    uintptr_t address;
    Segment found;
  } search{reinterpret_cast<uintptr_t>(address), {}};
  dl_iterate_phdr(
      [](dl_phdr_info* module, size_t, void* data) {
        auto& search = *static_cast<Search*>(data);
        for (const auto& header : std::span(module->dlpi_phdr, module->dlpi_phnum)) {
          const uintptr_t begin = module->dlpi_addr + header.p_vaddr;
          const Segment segment{begin, begin + header.p_memsz};
          if (header.p_type != PT_LOAD || !segment.Holds(search.address)) continue;
          search.found = segment;
          return 1;
        }
        return 0;
      },
      &search);
  return search.found;
}

}  // namespace

void UnblockKernelSignalsOnThisThread() {
  sigset_t previous;
  if (!std::exchange(signals_always_unblocked, true)) UnblockKernelSignals(previous);
}

void Worker::UnblockSignals() {
  must_restore_signals_ = UnblockKernelSignals(saved_signals_);
  signals_unblocked_ = true;
}

bool Worker::MayInterruptAt(uintptr_t pc) const {
  return CoreShouldYield() && Segment{code_begin_.load(), code_end_.load()}.Holds(pc);
}

void Worker::Attach() {
  signals_unblocked_ = signals_always_unblocked;
  const std::lock_guard lock(thread_mutex_);
  thread_ = pthread_self();
  attached_ = true;
}

void Worker::Detach() {
  std::unique_lock lock(thread_mutex_);
  attached_ = false;
  const bool signalled = std::exchange(signalled_, false);
  lock.unlock();
  // Any system call takes delivery of a signal that is still on its way, which would otherwise cut
  // short the host's next sleep.
  if (sigset_t pending; signalled) sigpending(&pending);
  if (std::exchange(must_restore_signals_, false)) {
    pthread_sigmask(SIG_SETMASK, &saved_signals_, nullptr);
  }
}

void Worker::Tick() {
  turn_is_over_.store(true, std::memory_order_relaxed);
  const uint64_t entries = entries_.load(std::memory_order_relaxed);
  const void* entry = entry_.load(std::memory_order_relaxed);
  if (std::exchange(entries_at_last_tick_, entries) == entries && entry != nullptr)
    Interrupt(entry);
}

// A core that makes calls sees the flag at its next one. The signal is for a core that makes none;
// it takes effect only in the kernel's own module, since a library, this one included, may hold a
// lock.
void Worker::Interrupt(const void* entry) {
  Segment code = LoadedSegmentOf(entry);
  if (code.Holds(reinterpret_cast<uintptr_t>(&LoadedSegmentOf))) code = {};
  code_end_ = 0;
  code_begin_ = code.begin;
  code_end_ = code.end;
  core_should_yield_.store(true, std::memory_order_relaxed);
  const std::lock_guard lock(thread_mutex_);
  if (!attached_) return;
  signalled_ = true;
  pthread_kill(thread_, kPreemptionSignal);
}

}  // namespace foothill::scheduler
