#include "runtime/core/pipes.h"

#include <bit>
#include <cstring>

#include "runtime/base/names.h"
#include "runtime/core/core.h"
#include "runtime/core/enter.h"

namespace foothill {
namespace {

using abi::Pipe;

void CheckFlag(Pipe from, Pipe to, uint32_t id) {
  if (from >= Pipe::kAll || to >= Pipe::kAll) [[unlikely]] {
    Fail(abi::Fault::kBadArgument, "a flag joins two single pipes, not %s and %s", NameOf(from),
         NameOf(to));
  }
  if (id >= abi::kPipeFlagIds) [[unlikely]] {
    Fail(abi::Fault::kBadArgument, "the event id is %d, but ids go from 0 to %d",
         static_cast<int32_t>(id), abi::kPipeFlagIds - 1);
  }
}

// Apart, so that the quick way sets up no frame.
template <void (Pipes::*kOperation)(Pipe, Pipe, uint32_t)>
[[gnu::noinline]] void EnterForFlag(const char* call, Pipe from, Pipe to, uint32_t id) {
  Enter(call, [&](Core& core) {
    CheckFlag(from, to, id);
    (core.pipes().*kOperation)(from, to, id);
  });
}

}  // namespace

void Pipes::StartBlock(bool observed) {
  observed_ = observed;
  if (std::exchange(used_, false)) std::memset(counts_, 0, sizeof(counts_));
  if (std::exchange(held_, 0) == 0) return;
  for (auto& queue : queues_) queue.clear();
}

void Pipes::Defer(Pipe pipe, Action action) { Enqueue(pipe, std::move(action), {}); }

[[gnu::noinline]] void Pipes::Enqueue(Pipe pipe, Action action, Flag flag) {
  queues_[static_cast<int>(pipe)].push_back({core_.CaptureSite(), std::move(action), flag});
  held_ |= 1U << static_cast<int>(pipe);
}

inline void Pipes::Raise(Flag flag) {
  ++CountOf(flag);
  used_ = true;
  core_.Notify([&](Observer& observer) { observer.OnSetFlag(core_, flag.from, flag.to, flag.id); });
}

inline bool Pipes::TryLower(Flag flag) {
  if (CountOf(flag) == 0) return false;
  --CountOf(flag);
  core_.Notify(
      [&](Observer& observer) { observer.OnWaitFlag(core_, flag.from, flag.to, flag.id); });
  return true;
}

void Pipes::SetFlag(Pipe from, Pipe to, uint32_t id) {
  const Flag flag{from, to, id};
  if (IsHeld(from)) [[unlikely]] {
    return Defer(from, [flag](Core& core) { core.pipes().Raise(flag); });
  }
  Raise(flag);
  // What one pipe had queued may release another.
  for (bool progress = IsHeld(to); progress;) {
    progress = false;
    for (int pipe = 0; pipe < abi::kPipeCount; ++pipe) progress |= Advance(pipe);
  }
}

void Pipes::WaitFlag(Pipe from, Pipe to, uint32_t id) {
  const Flag flag{from, to, id};
  if (!IsHeld(to) && TryLower(flag)) [[likely]] {
    return;
  }
  if (to != Pipe::kScalar) return Enqueue(to, nullptr, flag);
  if (IsHeld(from)) FailOnHeldPipe();
  FailOnWait(flag);
}

void Pipes::Order(Pipe from, Pipe to) {
  SetFlag(from, to, kMachineFlagId);
  WaitFlag(from, to, kMachineFlagId);
}

void Pipes::Barrier(Pipe pipe) {
  const auto notify = [pipe](Core& core) {
    core.Notify([&](Observer& observer) { observer.OnBarrier(core, pipe); });
  };
  if (pipe == Pipe::kScalar) {
    Fail(abi::Fault::kBadArgument, "the scalar pipe takes no barrier: it is always in order");
  }
  if (pipe == Pipe::kAll) Drain();
  if (IsHeld(pipe)) return Defer(pipe, notify);
  notify(core_);
}

// Runs the pipe's queue up to a wait that must go on waiting. Returns whether anything ran.
bool Pipes::Advance(int pipe) {
  std::deque<Queued>& queue = queues_[pipe];
  const size_t queued = queue.size();
  for (; !queue.empty(); queue.pop_front()) {
    Queued& next = queue.front();
    core_.ActFor(&next.site);
    if (next.action) {
      next.action(core_);
    } else if (!TryLower(next.flag)) {
      break;
    }
  }
  core_.ActFor(nullptr);
  if (queue.empty()) held_ &= ~(1U << pipe);
  return queue.size() != queued;
}

// Blames the wait at the root: the one whose setter is not itself held, unless they form a ring.
void Pipes::FailOnHeldPipe() {
  const Queued* wait = &queues_[std::countr_zero(held_)].front();
  for (int step = 0; step < abi::kPipeCount && IsHeld(wait->flag.from); ++step) {
    wait = &queues_[static_cast<int>(wait->flag.from)].front();
  }
  core_.ActFor(&wait->site);
  FailOnWait(wait->flag);
}

void Pipes::FailOnWait(Flag flag) {
  Fail(abi::Fault::kDeadlock, "%s waits for the %s_%s flag with id %d, which nothing will set",
       NameOf(flag.to), NameOf(flag.from), NameOf(flag.to), flag.id);
}

void abi::SetFlag(const char* call, Pipe from, Pipe to, uint32_t id) {
  Core* core = Core::Current();
  if (core != nullptr && core->pipes().SetQuickly(from, to, id)) return;
  EnterForFlag<&Pipes::SetFlag>(call, from, to, id);
}

void abi::WaitFlag(const char* call, Pipe from, Pipe to, uint32_t id) {
  Core* core = Core::Current();
  if (core != nullptr && core->pipes().WaitQuickly(from, to, id)) return;
  EnterForFlag<&Pipes::WaitFlag>(call, from, to, id);
}

void abi::PipeBarrier(const char* call, Pipe pipe) {
  Enter(call, [&](Core& core) { core.pipes().Barrier(pipe); });
}

}  // namespace foothill
