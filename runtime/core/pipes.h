// The flags between a core's pipes, and the work that waits behind them.
//
// Instructions normally run as they are issued. A wait whose flag is down holds its own pipe only:
// that pipe's later work queues behind it, and runs when a later set raises the flag.
#pragma once

#include <array>
#include <deque>

#include "absl/functional/any_invocable.h"
#include "runtime/abi/sync.h"
#include "runtime/core/observer.h"
#include "runtime/report/call_site.h"

namespace foothill {

class Core;

class Pipes {
 public:
  using Action = absl::AnyInvocable<void(Core&)>;

  explicit Pipes(Core& core) : core_(core) {}

  void StartBlock(bool observed);
  void Observe() { observed_ = true; }

  bool IsHeld(abi::Pipe pipe) const { return (held_ >> static_cast<int>(pipe) & 1) != 0; }

  // Queues `action` on a held pipe. Its faults and hazards get the site of the present call.
  void Defer(abi::Pipe pipe, Action action);

  void SetFlag(abi::Pipe from, abi::Pipe to, uint32_t id);
  void WaitFlag(abi::Pipe from, abi::Pipe to, uint32_t id);
  void Barrier(abi::Pipe pipe);

  // A kernel with small tiles uses a dozen flags for each. These serve a valid flag when nothing is
  // held and nothing observes, and return false otherwise.
  bool SetQuickly(abi::Pipe from, abi::Pipe to, uint32_t id) {
    if (!IsQuick({from, to, id})) return false;
    ++CountOf({from, to, id});
    used_ = true;
    return true;
  }
  bool WaitQuickly(abi::Pipe from, abi::Pipe to, uint32_t id) {
    if (!IsQuick({from, to, id}) || CountOf({from, to, id}) == 0) return false;
    --CountOf({from, to, id});
    return true;
  }

  // Makes `to` wait for all that has been issued to `from`, with none of the kernel's flags.
  void Order(abi::Pipe from, abi::Pipe to);

  // The scalar pipe waits for all the others, so no set can follow: a held pipe is a deadlock.
  void Drain() {
    if (held_ != 0) FailOnHeldPipe();
  }

 private:
  struct Flag {
    abi::Pipe from;
    abi::Pipe to;
    uint32_t id;
  };

  struct Queued {
    CallSite site;
    Action action;  // Null for a wait.
    Flag flag;
  };

  uint32_t& CountOf(Flag flag) {
    return counts_[static_cast<int>(flag.from)][static_cast<int>(flag.to)][flag.id];
  }
  bool IsQuick(Flag flag) const {
    return (held_ | observed_) == 0 && flag.from < abi::Pipe::kAll && flag.to < abi::Pipe::kAll &&
           flag.id < abi::kPipeFlagIds;
  }
  void Raise(Flag flag);
  bool TryLower(Flag flag);
  void Enqueue(abi::Pipe pipe, Action action, Flag flag);
  bool Advance(int pipe);
  [[noreturn]] void FailOnHeldPipe();
  [[noreturn]] static void FailOnWait(Flag flag);

  Core& core_;
  uint32_t held_ = 0;  // A bit for each pipe whose queue is not empty.
  bool observed_ = false;
  bool used_ = false;  // Whether a count may be above zero.
  // Counted, where the device has one bit: pipes run at once there, so a wait may come between two
  // sets that follow each other here.
  uint32_t counts_[abi::kPipeCount][abi::kPipeCount][kAllFlagIds] = {};
  std::array<std::deque<Queued>, abi::kPipeCount> queues_;
};

}  // namespace foothill
