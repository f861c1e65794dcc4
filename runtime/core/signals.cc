#include "runtime/core/signals.h"

#include <pthread.h>
#include <ucontext.h>

#include <csignal>

#include "runtime/core/core.h"

namespace foothill {
namespace {

using Handler = void (*)(int, siginfo_t*, void*);

constexpr size_t kSignalStackBytes = 128 << 10;

struct sigaction previous_actions[NSIG];

void PassOn(int signal, siginfo_t* info, void* context) {
  const struct sigaction& previous = previous_actions[signal];
  if (previous.sa_handler != SIG_DFL && previous.sa_handler != SIG_IGN) {
    if ((previous.sa_flags & SA_SIGINFO) != 0) return previous.sa_sigaction(signal, info, context);
    return previous.sa_handler(signal);
  }
  if (signal == scheduler::kPreemptionSignal) return;
  // The instruction runs again and takes the default action. A signal that was sent is sent again.
  sigaction(signal, &previous, nullptr);
  if (info->si_code <= 0) raise(signal);
}

[[noreturn]] __attribute__((no_sanitize("address"))) void LandAfterCrash(Core* core) {
  core->fiber().ForgetFrames();
  Core::RecoverFromCrash(core);
}

// Jumping out of a handler would leave the signal blocked and its stack in use. This one returns,
// to a context that it has pointed at the top of the fiber's stack.
__attribute__((no_sanitize("address", "thread"))) void OnCrash(int signal, siginfo_t* info,
                                                               void* context) {
  Core* core = Core::Current();
  if (core == nullptr || info->si_code <= 0) return PassOn(signal, info, context);
  greg_t* registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  const ByteRange stack = core->fiber().stack();
  const auto top = static_cast<uintptr_t>(registers[REG_RSP]);

  core->set_in_kernel_code(false);
  Crash& crash = core->crash();
  crash.signal = signal;
  crash.address = reinterpret_cast<uintptr_t>(info->si_addr);
  crash.stack_top = top >= stack.begin && top < stack.end ? *reinterpret_cast<uintptr_t*>(top) : 0;
  crash.site.depth = 0;
  crash.site.AddInstruction(registers[REG_RIP]);
  crash.site.AddFrames(registers[REG_RBP], stack);

  // As after a call: the stack is 8 off a 16-byte boundary, and the direction flag is clear.
  constexpr greg_t kDirectionFlag = 0x400;
  registers[REG_RSP] = static_cast<greg_t>(stack.end - 8);
  registers[REG_RBP] = 0;
  registers[REG_RDI] = reinterpret_cast<greg_t>(core);
  registers[REG_RIP] = reinterpret_cast<greg_t>(&LandAfterCrash);
  registers[REG_EFL] &= ~kDirectionFlag;
}

// Runs on the fiber's own stack, where the system has saved every register of the kernel.
void OnPreemption(int signal, siginfo_t* info, void* context) {
  if (info->si_code != SI_TKILL) return PassOn(signal, info, context);
  Core* core = Core::Current();
  auto* interrupted = static_cast<ucontext_t*>(context);
  if (core == nullptr || !core->in_kernel_code() || !Fiber::CanSuspendInSignalHandler()) return;
  const ByteRange stack = core->fiber().stack();
  const auto top = static_cast<uintptr_t>(interrupted->uc_mcontext.gregs[REG_RSP]);
  if (top < stack.begin || top >= stack.end ||
      !core->worker().MayInterruptAt(interrupted->uc_mcontext.gregs[REG_RIP])) {
    return;
  }
  core->set_in_kernel_code(false);
  core->Yield();
  // Returning restores these two, and the fiber may be on another thread by now.
  sigaltstack(nullptr, &interrupted->uc_stack);
  pthread_sigmask(SIG_SETMASK, nullptr, &interrupted->uc_sigmask);
  core->set_in_kernel_code(true);
}

void Install(int signal, Handler handler, int flags) {
  struct sigaction action = {};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | flags;
  sigemptyset(&action.sa_mask);
  sigaction(signal, &action, &previous_actions[signal]);
}

// An overflowed stack cannot hold its own handler. A thread that has a signal stack keeps it.
class SignalStack {
 public:
  SignalStack() {
    stack_t present;
    if (sigaltstack(nullptr, &present) == 0 && (present.ss_flags & SS_DISABLE) == 0) return;
    mapping_.emplace(kSignalStackBytes, 4096);
    const stack_t stack{.ss_sp = mapping_->data(), .ss_flags = 0, .ss_size = mapping_->size()};
    sigaltstack(&stack, nullptr);
  }

  ~SignalStack() {
    const stack_t none{.ss_sp = nullptr, .ss_flags = SS_DISABLE, .ss_size = 0};
    if (mapping_) sigaltstack(&none, nullptr);
  }

 private:
  std::optional<GuardedMapping> mapping_;
};

}  // namespace

void PrepareThreadForKernels() {
  [[maybe_unused]] static const bool installed = [] {
    for (int signal : scheduler::kCrashSignals) Install(signal, OnCrash, SA_ONSTACK);
    // Not deferred: the handler may leave the thread for good, with the signal still blocked.
    Install(scheduler::kPreemptionSignal, OnPreemption, SA_NODEFER | SA_RESTART);
    return true;
  }();
  thread_local const SignalStack stack;
}

}  // namespace foothill
