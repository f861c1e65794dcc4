#include <array>

#include "runtime/abi/mutex.h"
#include "runtime/base/names.h"
#include "runtime/core/core.h"
#include "runtime/core/enter.h"

namespace foothill {
namespace {

using abi::Fault;
using abi::Pipe;

// As the program has left it so far. All zeros is a mutex that has never been used.
struct Mutex {
  bool used;
  bool locked;
  Pipe holder;              // The last, if it is not locked.
  uint32_t queued_unlocks;  // Behind waits of their pipes.
};

Mutex& MutexOf(Core& core, Pipe pipe, uint32_t id) {
  if (pipe >= Pipe::kAll) Fail(Fault::kBadArgument, "a mutex is held by one pipe, not by ALL");
  if (id >= abi::kMutexIds) {
    Fail(Fault::kBadArgument, "the mutex id is %u, but ids go from 0 to %u", id,
         abi::kMutexIds - 1);
  }
  static constexpr char kKey = 0;
  using Mutexes = std::array<Mutex, abi::kMutexIds>;
  return (*static_cast<Mutexes*>(core.Local(&kKey, sizeof(Mutexes))))[id];
}

template <class Action>
void RunOn(Core& core, Pipe pipe, Action action) {
  if (core.pipes().IsHeld(pipe)) return core.pipes().Defer(pipe, action);
  action(core);
}

}  // namespace

void abi::LockMutex(const char* call, Pipe pipe, uint32_t id) {
  Enter(call, [&](Core& core) {
    Mutex& mutex = MutexOf(core, pipe, id);
    if (mutex.locked) {
      foothill::Fail(Fault::kDeadlock, "%s locks mutex %u, which %s has locked and not unlocked",
                     NameOf(pipe), id, NameOf(mutex.holder));
    }
    // A pipe does not wait for its own unlock.
    if (mutex.used && mutex.holder != pipe) {
      if (mutex.queued_unlocks != 0) core.pipes().Order(mutex.holder, pipe);
      RunOn(core, pipe, [=](Core& now) {
        now.Notify([&](Observer& observer) { observer.OnLock(now, pipe, id); });
      });
    }
    mutex.used = mutex.locked = true;
    mutex.holder = pipe;
  });
}

void abi::UnlockMutex(const char* call, Pipe pipe, uint32_t id) {
  Enter(call, [&](Core& core) {
    Mutex& mutex = MutexOf(core, pipe, id);
    if (!mutex.locked || mutex.holder != pipe) {
      foothill::Fail(Fault::kBadArgument, "%s unlocks mutex %u, which %s has locked", NameOf(pipe),
                     id, mutex.locked ? NameOf(mutex.holder) : "no pipe");
    }
    mutex.locked = false;
    ++mutex.queued_unlocks;
    RunOn(core, pipe, [=](Core& now) {
      --MutexOf(now, pipe, id).queued_unlocks;
      now.Notify([&](Observer& observer) { observer.OnUnlock(now, pipe, id); });
    });
  });
}

}  // namespace foothill
