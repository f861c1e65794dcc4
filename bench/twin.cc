// What the checked twin costs at run time.
#include "bench/device.h"

// In twin.asc.
void LaunchTwinnedAdd(bool by_pointers, float* left, float* right, float* sum, uint32_t count,
                      void* stream);

namespace foothill::bench {
namespace {

constexpr uint32_t kElements = 1 << 20;

void TwinnedAdd(benchmark::State& state, bool by_pointers) {
  const DeviceArray<float> left(kElements, 1);
  const DeviceArray<float> right(kElements, 2);
  const DeviceArray<float> sum(kElements);
  for (auto _ : state) {
    LaunchTwinnedAdd(by_pointers, left.data(), right.data(), sum.data(), kElements, Stream());
    Synchronize();
  }
  if (std::count(sum.data(), sum.data() + kElements, 3.0F) != kElements) {
    state.SkipWithError("wrong sums");
  }
}
BENCHMARK_CAPTURE(TwinnedAdd, Pointers, true)->UseRealTime();
BENCHMARK_CAPTURE(TwinnedAdd, Queues, false)->UseRealTime();

}  // namespace
}  // namespace foothill::bench
