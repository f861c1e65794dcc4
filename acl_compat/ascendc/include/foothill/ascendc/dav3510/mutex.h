// Mutexes, which order the pipes of one core as flags do.
#pragma once

#include "foothill/ascendc/flags.h"
#include "runtime/abi/mutex.h"

namespace AscendC {

using MutexID = uint8_t;

// The toolkit keeps those above it.
inline constexpr MutexID MAX_MUTEXID = 27;

class Mutex {
 public:
  template <pipe_t kPipe>
  static void Lock(MutexID id) {
    Use(foothill::abi::LockMutex, "Mutex::Lock", kPipe, id);
  }
  template <pipe_t kPipe>
  static void Unlock(MutexID id) {
    Use(foothill::abi::UnlockMutex, "Mutex::Unlock", kPipe, id);
  }

 private:
  static void Use(decltype(foothill::abi::LockMutex)& operation, const char* call, pipe_t named,
                  MutexID id) {
    const foothill::abi::Pipe pipe = foothill::cce::PipeOf(call, named);
    if (foothill::ascendc::CoreHas(pipe)) operation(call, pipe, id);
  }
};

inline MutexID AllocMutexID() {
  uint32_t& allocated = foothill::ascendc::State().mutex_ids;
  const int id = __builtin_ctz(~allocated);
  if (id > MAX_MUTEXID) {
    foothill::abi::Fail("AllocMutexID", foothill::abi::Fault::kBadArgument,
                        "all %d mutex ids are in use; ReleaseMutexID gives one back",
                        MAX_MUTEXID + 1);
  }
  allocated |= 1U << id;
  return static_cast<MutexID>(id);
}

inline void ReleaseMutexID(MutexID id) {
  uint32_t& allocated = foothill::ascendc::State().mutex_ids;
  if (id > MAX_MUTEXID) {
    foothill::abi::Fail("ReleaseMutexID", foothill::abi::Fault::kBadArgument,
                        "the id is %d, and must be from 0 to %d", id, MAX_MUTEXID);
  }
  allocated &= ~(1U << id);
}

}  // namespace AscendC
