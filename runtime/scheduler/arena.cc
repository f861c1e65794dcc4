#include "runtime/scheduler/arena.h"

#include <oneapi/tbb/info.h>

#include <algorithm>

#include "runtime/base/thread_sanitizer.h"

namespace foothill::scheduler {

// TBB keeps one thread of its limit for the caller, who here never joins the arena.
Arena::Arena(int threads)
    : parallelism_(tbb::global_control::max_allowed_parallelism,
                   std::max(threads, tbb::info::default_concurrency()) + 1),
      arena_(threads, /*reserved_for_masters=*/0) {}

bool Arena::HasItsThreads() const {
  return tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism) >
         static_cast<size_t>(arena_.max_concurrency());
}

void Arena::Enqueue(void (*task)(void*), void* argument) {
  // TBB clears memory for each thread that first calls it, and recycles that when the thread ends.
  // The sanitizer would see each memset, but not what orders them.
  const tsan::Blindfold blindfold;
  arena_.enqueue([=] { task(argument); });
}

}  // namespace foothill::scheduler
