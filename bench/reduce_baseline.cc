#include <oneapi/tbb/parallel_for.h>

#include <cmath>
#include <numeric>
#include <vector>

#include "bench/device.h"

namespace foothill::bench {
namespace {

void PlainRowSum(benchmark::State& state) {
  constexpr size_t kRows = 64;
  constexpr size_t kColumns = 128;
  const std::vector<float> tile(kRows * kColumns, 0.5F);
  float sums[kRows];
  for (auto _ : state) {
    const float* rows = tile.data();
    benchmark::DoNotOptimize(rows);
    for (size_t row = 0; row < kRows; ++row, rows += kColumns) {
      sums[row] = std::accumulate(rows, rows + kColumns, 0.0F);
    }
    benchmark::DoNotOptimize(sums);
  }
}
BENCHMARK(PlainRowSum)->UseRealTime();

void PlainSoftmax(benchmark::State& state) {
  constexpr size_t kSide = 4096;
  const DeviceArray<float> x(kSide * kSide);
  const DeviceArray<float> y(kSide * kSide);
  for (size_t i = 0; i < kSide * kSide; ++i) x[i] = static_cast<float>(i % 8);
  for (auto _ : state) {
    tbb::parallel_for(size_t{0}, kSide, [&](size_t row) {
      const float* in = &x[row * kSide];
      float* out = &y[row * kSide];
      const float largest = *std::max_element(in, in + kSide);
      float sum = 0;
      for (size_t i = 0; i < kSide; ++i) sum += out[i] = std::exp(in[i] - largest);
      for (size_t i = 0; i < kSide; ++i) out[i] *= 1 / sum;
    });
  }
}
BENCHMARK(PlainSoftmax)->UseRealTime();

}  // namespace
}  // namespace foothill::bench
