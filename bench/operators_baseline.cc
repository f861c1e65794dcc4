#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_reduce.h>

#include <cmath>
#include <functional>
#include <numeric>

#include "bench/device.h"
#include "bench/operators.h"

namespace foothill::bench {
namespace {

using Range = tbb::blocked_range<int64_t>;

void PlainZero(benchmark::State& state) {
  const DeviceArray<float> x(kZeroElements, 1);
  for (auto _ : state) {
    tbb::parallel_for(Range(0, kZeroElements), [data = x.data()](const Range& part) {
      std::fill(data + part.begin(), data + part.end(), 0.0F);
    });
  }
}
BENCHMARK(PlainZero)->UseRealTime();

void PlainDot(benchmark::State& state) {
  const DeviceArray<float> x(kDotElements, 0.5F);
  const DeviceArray<float> y(kDotElements, 4);
  for (auto _ : state) {
    float sum = tbb::parallel_reduce(
        Range(0, kDotElements), 0.0F,
        [&](const Range& part, float start) {
          return std::inner_product(&x[part.begin()], &x[part.end()], &y[part.begin()], start);
        },
        std::plus());
    benchmark::DoNotOptimize(sum);
  }
}
BENCHMARK(PlainDot)->UseRealTime();

void PlainDynamicQuant(benchmark::State& state) {
  const DeviceArray<_Float16> x(kQuantRows * kQuantColumns);
  const DeviceArray<int8_t> y(kQuantRows * kQuantColumns);
  const DeviceArray<float> scales(kQuantRows);
  FillRows(x.data(), kQuantRows);
  for (auto _ : state) {
    tbb::parallel_for(int64_t{0}, kQuantRows, [&](int64_t row) {
      const _Float16* const in = &x[row * kQuantColumns];
      int8_t* const out = &y[row * kQuantColumns];
      float largest = 0;
      for (int64_t i = 0; i < kQuantColumns; ++i) {
        largest = std::max(largest, std::fabs(static_cast<float>(in[i])));
      }
      const float scale = scales[row] = largest * (1.0F / 127);
      for (int64_t i = 0; i < kQuantColumns; ++i) {
        out[i] = static_cast<int8_t>(std::nearbyint(static_cast<float>(in[i]) / scale));
      }
    });
  }
  if (!IsQuantized(y.data())) state.SkipWithError("wrong levels");
}
BENCHMARK(PlainDynamicQuant)->UseRealTime();

}  // namespace
}  // namespace foothill::bench
