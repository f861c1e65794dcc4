#include <oneapi/tbb/parallel_for.h>

#include <cmath>
#include <numeric>
#include <vector>

#include "bench/device.h"

namespace foothill::bench {
namespace {

void PlainLayerNorm(benchmark::State& state) {
  constexpr size_t kSide = 4096;
  const DeviceArray<float> x(kSide * kSide);
  const DeviceArray<float> y(kSide * kSide);
  const std::vector<float> gamma(kSide, 2);
  const std::vector<float> beta(kSide, 1);
  for (size_t i = 0; i < kSide * kSide; ++i) x[i] = static_cast<float>(i % 8);
  for (auto _ : state) {
    tbb::parallel_for(size_t{0}, kSide, [&](size_t row) {
      const float* in = &x[row * kSide];
      float* out = &y[row * kSide];
      const float mean = std::accumulate(in, in + kSide, 0.0F) / kSide;
      float squares = 0;
      for (size_t i = 0; i < kSide; ++i) squares += (in[i] - mean) * (in[i] - mean);
      const float scale = 1 / std::sqrt(squares / kSide + 1e-5F);
      for (size_t i = 0; i < kSide; ++i) out[i] = (in[i] - mean) * scale * gamma[i] + beta[i];
    });
  }
}
BENCHMARK(PlainLayerNorm)->UseRealTime();

}  // namespace
}  // namespace foothill::bench
