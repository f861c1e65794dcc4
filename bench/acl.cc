// The host's calls: queued launches, copies, and what many streams and allocations cost.
#include <chrono>
#include <cstring>
#include <ctime>
#include <random>
#include <thread>
#include <vector>

#include "bench/device.h"
#include "foothill/launch.h"

namespace foothill::bench {
namespace {

constexpr size_t kMiB = size_t{1} << 20;
constexpr size_t kCopyBytes = 64 * kMiB;

void Nothing() {}

void* Malloc(size_t bytes) {
  void* pointer = nullptr;
  Check(aclrtMalloc(&pointer, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
  return pointer;
}

// Each has run a kernel.
class Streams {
 public:
  explicit Streams(size_t count) : streams_(count) {
    Stream();
    for (aclrtStream& stream : streams_) {
      Check(aclrtCreateStream(&stream));
      Check(Launch(Nothing, {1, stream}));
    }
    Check(aclrtSynchronizeDevice());
  }
  Streams(const Streams&) = delete;
  Streams& operator=(const Streams&) = delete;
  ~Streams() {
    for (aclrtStream stream : streams_) Check(aclrtDestroyStream(stream));
  }

  aclrtStream Any() { return streams_[random_() % streams_.size()]; }

 private:
  std::vector<aclrtStream> streams_;
  std::minstd_rand random_;
};

void QueuedLaunch(benchmark::State& state) {
  constexpr int kDepth = 1000;
  const LaunchConfig config{1, Stream()};
  while (state.KeepRunningBatch(kDepth)) {
    for (int i = 0; i < kDepth; ++i) Check(Launch(Nothing, config));
    Synchronize();
  }
}
BENCHMARK(QueuedLaunch)->UseRealTime();

void CopyToDevice(benchmark::State& state) {
  const std::vector<char> from(kCopyBytes, 1);
  const DeviceArray<char> to(kCopyBytes);
  for (auto _ : state) {
    Check(aclrtMemcpy(to.data(), kCopyBytes, from.data(), kCopyBytes, ACL_MEMCPY_HOST_TO_DEVICE));
  }
}
BENCHMARK(CopyToDevice)->UseRealTime();

// The C library picks its routine for the CPU at run time, so this needs no baseline's flags.
void HostMemcpy(benchmark::State& state) {
  const std::vector<char> from(kCopyBytes, 1);
  std::vector<char> to(kCopyBytes);
  for (auto _ : state) {
    benchmark::DoNotOptimize(std::memcpy(to.data(), from.data(), kCopyBytes));
    benchmark::ClobberMemory();
  }
}
BENCHMARK(HostMemcpy)->UseRealTime();

// A launch on a random stream, an event that another waits for, and a synchronize of the device.
void AmongStreams(benchmark::State& state) {
  Streams streams(state.range(0));
  aclrtEvent event = nullptr;
  Check(aclrtCreateEventExWithFlag(&event, ACL_EVENT_SYNC));
  for (auto _ : state) {
    aclrtStream first = streams.Any();
    Check(Launch(Nothing, {1, first}));
    Check(aclrtRecordEvent(event, first));
    Check(aclrtStreamWaitEvent(streams.Any(), event));
    Check(aclrtSynchronizeDevice());
  }
  Check(aclrtDestroyEvent(event));
}
BENCHMARK(AmongStreams)->Arg(100)->Arg(1000)->UseRealTime();

// Frees a random block, allocates another and copies into it.
void AmongAllocations(benchmark::State& state) {
  constexpr size_t kBytes = 256;
  const char from[kBytes] = {};
  Stream();
  std::vector<void*> blocks(state.range(0));
  for (void*& block : blocks) block = Malloc(kBytes);
  std::minstd_rand random;
  for (auto _ : state) {
    void*& block = blocks[random() % blocks.size()];
    Check(aclrtFree(block));
    block = Malloc(kBytes);
    Check(aclrtMemcpy(block, kBytes, from, kBytes, ACL_MEMCPY_HOST_TO_DEVICE));
  }
  for (void* block : blocks) Check(aclrtFree(block));
}
BENCHMARK(AmongAllocations)->Arg(10'000)->Arg(100'000)->Iterations(200'000)->UseRealTime();

void SparseAllocation(benchmark::State& state) {
  Stream();
  for (auto _ : state) {
    void* block = Malloc(8192 * kMiB);
    Check(aclrtMemset(block, kMiB, 0, kMiB));
    Check(aclrtFree(block));
  }
  state.counters["MiB"] = PeakMebibytes();
}
BENCHMARK(SparseAllocation)->Iterations(1)->UseRealTime();

// One of the streams waits for an event all the while.
void Idle(benchmark::State& state) {
  constexpr std::chrono::duration<double> kTime(0.5);
  Streams streams(100);
  aclrtEvent event = nullptr;
  Check(aclrtCreateEventWithFlag(&event, ACL_EVENT_SYNC));
  Check(aclrtStreamWaitEvent(streams.Any(), event));
  const std::clock_t start = std::clock();
  for (auto _ : state) std::this_thread::sleep_for(kTime);
  state.counters["percent"] = 100.0 * (std::clock() - start) / CLOCKS_PER_SEC / kTime.count();
  Check(aclrtRecordEvent(event, Stream()));
  Check(aclrtDestroyEvent(event));
}
BENCHMARK(Idle)->Iterations(1)->UseRealTime();

}  // namespace
}  // namespace foothill::bench
