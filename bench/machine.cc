// Launches, scaling over threads, barriers and memory.
#include <chrono>

#include "bench/device.h"
#include "foothill/launch.h"
#include "kernel_operator.h"

namespace foothill::bench {
namespace {

void Empty() {}

// A chain of dependent multiplications, about a nanosecond each.
void Compute(uint64_t steps) {
  uint64_t state = AscendC::GetBlockIdx() + 3;
  for (uint64_t step = 0; step < steps; ++step) state = state * state + 1;
  benchmark::DoNotOptimize(state);
}

void Barriers(int count) {
  for (int i = 0; i < count; ++i) AscendC::SyncAll();
}

// Writes all of its UB, and with `meet` keeps it until every core has.
void FillUb(bool meet) {
  constexpr uint32_t kElements = ASC_UB_SIZE / sizeof(float);
  const AscendC::LocalTensor<float> all(AscendC::TPosition::VECCALC, 0, kElements);
  AscendC::Duplicate(all, 1.0F, kElements);
  if (meet) AscendC::SyncAll();
}

template <class... Params, class... Args>
void LaunchEachIteration(benchmark::State& state, void (*kernel)(Params...), uint32_t blocks,
                         Args... arguments) {
  const LaunchConfig config{blocks, Stream()};
  for (auto _ : state) {
    Check(Launch(kernel, config, arguments...));
    Synchronize();
  }
}

uint64_t StepsFor(std::chrono::microseconds duration) {
  constexpr uint64_t kTrialSteps = 1 << 16;
  auto fastest = std::chrono::steady_clock::duration::max();
  for (int trial = 0; trial < 50; ++trial) {
    const auto start = std::chrono::steady_clock::now();
    Compute(kTrialSteps);
    fastest = std::min(fastest, std::chrono::steady_clock::now() - start);
  }
  return kTrialSteps * duration / fastest;
}

void EmptyLaunch(benchmark::State& state) { LaunchEachIteration(state, Empty, 8); }
BENCHMARK(EmptyLaunch)->UseRealTime();

// The argument is the time that each of the 8 blocks takes alone, in microseconds. The time is
// given for each step, since two processes need not agree on how many that is.
void ComputeBound(benchmark::State& state) {
  const uint64_t steps = StepsFor(std::chrono::microseconds(state.range(0)));
  LaunchEachIteration(state, Compute, 8, steps);
  using benchmark::Counter;
  state.counters["ns_per_step"] =
      Counter(8e-9 * steps, Counter::kIsIterationInvariantRate | Counter::kInvert);
}
BENCHMARK(ComputeBound)->Arg(20)->Arg(5000)->UseRealTime();

void Barrier(benchmark::State& state) {
  constexpr int kPerLaunch = 100;
  while (state.KeepRunningBatch(kPerLaunch)) {
    Check(Launch(Barriers, {48, Stream()}, kPerLaunch));
    Synchronize();
  }
}
BENCHMARK(Barrier)->UseRealTime();

void PeakMemory(benchmark::State& state) {
  const auto blocks = static_cast<uint32_t>(state.range(0));
  LaunchEachIteration(state, FillUb, blocks, blocks <= 48);
  state.counters["MiB"] = PeakMebibytes();
}
BENCHMARK(PeakMemory)->Arg(48)->Arg(65535)->Iterations(1)->UseRealTime();

}  // namespace
}  // namespace foothill::bench
