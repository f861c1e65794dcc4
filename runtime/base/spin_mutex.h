// A lock for sections too short to be worth a sleep.
#pragma once

#include <oneapi/tbb/spin_mutex.h>

#include "runtime/base/thread_sanitizer.h"

namespace foothill {

class SpinMutex {
 public:
  void lock() {
    mutex_.lock();
    tsan::Acquire(this);
  }

  void unlock() {
    tsan::Release(this);
    mutex_.unlock();
  }

 private:
  tbb::spin_mutex mutex_;
};

}  // namespace foothill
