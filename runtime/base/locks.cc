#include "runtime/base/locks.h"

#include <pthread.h>

namespace foothill {
namespace {

struct alignas(64) PaddedMutex {
  std::mutex mutex;
};

constinit PaddedMutex locks[static_cast<int>(Lock::kCount)];
constinit uint32_t fork_count = 0;

void LockAll() {
  for (PaddedMutex& lock : locks) lock.mutex.lock();
}

void UnlockAll() {
  for (PaddedMutex& lock : locks) lock.mutex.unlock();
}

// The handler registered first prepares last. This one must follow the scheduler's, which waits for
// jobs that may need these locks.
[[gnu::constructor(101)]] void RegisterForkHandlers() {
  pthread_atfork(LockAll, UnlockAll, [] {
    ++fork_count;
    UnlockAll();
  });
}

}  // namespace

std::unique_lock<std::mutex> Hold(Lock lock) {
  return std::unique_lock(locks[static_cast<int>(lock)].mutex);
}

uint32_t ForkCount() { return fork_count; }

}  // namespace foothill
