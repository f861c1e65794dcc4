// One simulated core: a fiber with its own memory, registers and pipes, which runs one block at a
// time.
#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "runtime/abi/core.h"
#include "runtime/abi/launch.h"
#include "runtime/core/console.h"
#include "runtime/core/core_memory.h"
#include "runtime/core/fault.h"
#include "runtime/core/fiber.h"
#include "runtime/core/observer.h"
#include "runtime/core/pipes.h"
#include "runtime/core/registers.h"
#include "runtime/report/finding.h"
#include "runtime/scheduler/worker.h"

namespace foothill {

class HazardLog;

// The other cores of the launch.
class Peers {
 public:
  virtual void Signal(const CoreId& sender, abi::CrossCoreMode mode, uint32_t id) = 0;
  // Null if nothing observes the launch.
  virtual LaunchObserver* observer() = 0;

 protected:
  ~Peers() = default;
};

struct FaultRecord {
  abi::Fault kind;
  Finding finding;
};

// What a signal handler can say about a crash.
struct Crash {
  int signal;
  uintptr_t address;
  CallSite site;
  // The word on top of the stack: the return address, if the code that crashed keeps no frame.
  uintptr_t stack_top;
};

class Core {
 public:
  // Why Run returned.
  enum class State { kFinished, kYielded, kWaiting, kFaulted };

  Core(const abi::Chip& chip, abi::CoreKind kind, ObserverFactory observers);
  ~Core();

  // The core whose fiber this thread is on, or null. Never keep the thread's copy across a
  // suspension.
  static Core* Current() { return current_; }

  // ---- For the launch, on a thread's own stack.

  // Makes the next Run start this block, whatever became of the last.
  void Assign(const abi::LaunchRequest& request, const abi::Chip& chip, const CoreId& id,
              Peers& peers);
  State Run(scheduler::Worker& worker);
  uint32_t awaited_flag() const { return awaited_flag_; }
  FaultRecord TakeFault() { return *std::exchange(fault_, std::nullopt); }

  // ---- For instructions and observers.

  abi::CoreInfo& info() { return info_; }
  const CoreId& id() const { return id_; }
  const abi::Chip& chip() const { return *info_.chip; }
  const abi::Kernel& kernel() const { return request_->kernel; }
  CoreMemory& memory() { return memory_; }
  const CoreMemory& memory() const { return memory_; }
  Registers& registers() { return registers_; }
  const Registers& registers() const { return registers_; }
  Pipes& pipes() { return pipes_; }
  Console& console() { return console_; }
  Peers& peers() { return *peers_; }
  HazardLog& hazards() { return *hazards_; }
  std::vector<Access>& access_list() { return access_list_; }

  // Faults if this is the other kind of core.
  void RequireKind(abi::CoreKind kind) const {
    if (id_.kind != kind) [[unlikely]] {
      FailOnKind(kind);
    }
  }

  // How many vector functions the kernel's code is inside.
  uint32_t& vector_function_depth() { return vector_function_depth_; }
  bool in_vector_function() const { return vector_function_depth_ != 0; }

  bool observed() const { return observed_; }
  // Adds an observer until the block ends.
  void ObserveThisBlock(std::unique_ptr<Observer> observer) {
    observers_.push_back(std::move(observer));
    observed_ = true;
    pipes_.Observe();
  }
  template <class Event>
  void Notify(Event event) {
    if (!observed_) return;
    for (const auto& observer : observers_) event(*observer);
  }

  // The user's call that the runtime is serving.
  CallSite CaptureSite() const {
    CallSite site;
    CaptureSite(site);
    return site;
  }
  // In place, for hot paths: copying a site that has just been written stalls the CPU.
  void CaptureSite(CallSite& site) const {
    if (acting_for_ != nullptr) {
      site = *acting_for_;
      return;
    }
    site.call = call_;
    site.depth = 0;
    site.AddFrames(call_frame_, fiber_.stack());
  }
  // Until it is called with null, findings belong to this earlier call.
  void ActFor(const CallSite* site) { acting_for_ = site; }

  // A mask that an earlier call left counting makes a later one overrun, so a fault in a call that
  // follows such a mask names both.
  void NoteMaskCounts() { mask_counts_since_ = CaptureSite(); }
  void NoteCountingMaskUsed() { counting_call_ = call_; }

  // abi::CoreLocal.
  void* Local(const void* key, size_t bytes);

  // Whether the address is in the fiber's stack or its guards.
  bool IsOnStack(uintptr_t address) const {
    return address + GuardedMapping::kGuardBytes >= fiber_.stack().begin &&
           address < fiber_.stack().end + GuardedMapping::kGuardBytes;
  }
  // Whether it is in the state that the core hands to kernel code: its info, locals and arguments.
  bool Owns(uintptr_t address) const;

  // Lets other cores run.
  void Yield() { Suspend(State::kYielded); }
  // Returns once the launch has counted the cross-core flag down for this core.
  void WaitForPeers(uint32_t id);

  // ---- For Enter and the signal handlers.

  // Whether the fiber is in the kernel's own code, not in a call to the runtime. The program
  // counter cannot tell: an allocator or a sanitizer that the runtime calls may be linked into the
  // program.
  bool in_kernel_code() const { return in_kernel_code_; }
  void set_in_kernel_code(bool inside) { in_kernel_code_ = inside; }

  void BeginCall(const char* call, const void* frame) {
    in_kernel_code_ = false;
    call_ = call;
    call_frame_ = reinterpret_cast<uintptr_t>(frame);
    if (call_frame_ < stack_limit_ || worker_->CoreShouldYield()) [[unlikely]] {
      BeginCallSlowly();
    }
  }
  void RecordFault(const KernelFault& fault);
  // Gives up the fiber's frames without unwinding them.
  [[noreturn]] void Abandon();
  const scheduler::Worker& worker() const { return *worker_; }
  const Fiber& fiber() const { return fiber_; }
  Crash& crash() { return crash_; }
  // Where a crashed fiber is sent when its signal handler returns.
  [[noreturn]] static void RecoverFromCrash(Core* core);

 private:
  struct LocalStorage {
    const void* key;
    std::vector<std::max_align_t> storage;
  };

  [[noreturn]] static void RunBlocks(void* self);
  void RunBlock();
  void Suspend(State state);
  void BeginCallSlowly();
  void SetFault(abi::Fault kind, std::string headline, const CallSite& site);
  [[noreturn]] void FailOnKind(abi::CoreKind required) const;

  [[gnu::tls_model("initial-exec")]] static constinit inline thread_local Core* current_ = nullptr;

  const char* call_ = nullptr;
  uintptr_t call_frame_ = 0;
  uintptr_t stack_limit_ = 0;
  scheduler::Worker* worker_ = nullptr;
  const CallSite* acting_for_ = nullptr;
  bool observed_ = false;
  volatile bool in_kernel_code_ = false;  // Read by a signal handler.
  State state_ = State::kFinished;
  uint32_t awaited_flag_ = 0;
  uint32_t vector_function_depth_ = 0;
  CoreId id_{};
  const abi::LaunchRequest* request_ = nullptr;
  Peers* peers_ = nullptr;

  abi::CoreInfo info_{};
  Registers registers_;
  CoreMemory memory_;
  Pipes pipes_{*this};
  Fiber fiber_{&RunBlocks, this};
  std::vector<LocalStorage> locals_;
  Console console_;

  Observers observers_;
  size_t lasting_observers_ = observers_.size();
  std::vector<Access> access_list_;
  std::unique_ptr<HazardLog> hazards_;
  std::optional<FaultRecord> fault_;
  Crash crash_{};
  CallSite mask_counts_since_;
  const char* counting_call_ = nullptr;
};

}  // namespace foothill
