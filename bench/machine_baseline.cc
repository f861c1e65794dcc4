#include <benchmark/benchmark.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task.h>
#include <oneapi/tbb/task_group.h>

#include <mutex>
#include <vector>

namespace foothill::bench {
namespace {

void EmptyLoop(benchmark::State& state) {
  for (auto _ : state) tbb::parallel_for(0, 8, [](int item) { benchmark::DoNotOptimize(item); });
}
BENCHMARK(EmptyLoop)->UseRealTime();

// Each task suspends itself, and the last to arrive resumes them all.
class SuspendingBarrier {
 public:
  explicit SuspendingBarrier(size_t participants) : participants_(participants) {}

  void Arrive() {
    tbb::task::suspend([this](tbb::task::suspend_point task) {
      std::vector<tbb::task::suspend_point> released;
      {
        const std::lock_guard lock(mutex_);
        waiting_.push_back(task);
        if (waiting_.size() == participants_) released.swap(waiting_);
      }
      for (tbb::task::suspend_point point : released) tbb::task::resume(point);
    });
  }

 private:
  const size_t participants_;
  std::mutex mutex_;
  std::vector<tbb::task::suspend_point> waiting_;
};

void SuspendBarrier(benchmark::State& state) {
  constexpr int kCores = 48;
  constexpr int kPerLaunch = 100;
  SuspendingBarrier barrier(kCores);
  while (state.KeepRunningBatch(kPerLaunch)) {
    tbb::task_group tasks;
    for (int core = 0; core < kCores; ++core) {
      tasks.run([&] {
        for (int i = 0; i < kPerLaunch; ++i) barrier.Arrive();
      });
    }
    tasks.wait();
  }
}
BENCHMARK(SuspendBarrier)->UseRealTime();

}  // namespace
}  // namespace foothill::bench
