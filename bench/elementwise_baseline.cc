#include <immintrin.h>
#include <oneapi/tbb/parallel_for.h>

#include <cmath>

#include "bench/device.h"

namespace foothill::bench {
namespace {

constexpr size_t kTile = 64 * 128;

// Over tiles that are aligned as those on chip are.
template <class Function>
void MapTile(benchmark::State& state, Function function) {
  alignas(64) float x[kTile];
  alignas(64) float y[kTile];
  alignas(64) float result[kTile];
  std::fill_n(x, kTile, 2.0F);
  std::fill_n(y, kTile, 3.0F);
  for (auto _ : state) {
    benchmark::DoNotOptimize(x);
    benchmark::DoNotOptimize(y);
    for (size_t i = 0; i < kTile; ++i) result[i] = function(x[i], y[i]);
    benchmark::DoNotOptimize(result);
  }
}

void PlainAddTile(benchmark::State& state) {
  MapTile(state, [](float x, float y) { return x + y; });
}
BENCHMARK(PlainAddTile)->UseRealTime();

// GCC 12 does not vectorize a cast to half, so the baseline converts eight at a time itself.
[[gnu::target("f16c")]] void PlainNarrowTile(benchmark::State& state) {
  alignas(64) float a[kTile] = {};
  __m128i halves[kTile / 8];
  benchmark::DoNotOptimize(&a[0]);
  for (auto _ : state) {
    for (size_t i = 0; i < kTile / 8; ++i) {
      halves[i] = _mm256_cvtps_ph(_mm256_load_ps(&a[8 * i]), _MM_FROUND_TO_NEAREST_INT);
    }
    benchmark::DoNotOptimize(&halves[0]);
  }
}
BENCHMARK(PlainNarrowTile)->UseRealTime();

void PlainExpTile(benchmark::State& state) {
  MapTile(state, [](float x, float) { return std::exp(x); });
}
BENCHMARK(PlainExpTile)->UseRealTime();

void PlainRmsNorm(benchmark::State& state) {
  constexpr size_t kSide = 4096;
  const DeviceArray<_Float16> x(kSide * kSide, -3);
  const DeviceArray<_Float16> gains(kSide, 2);
  const DeviceArray<_Float16> y(kSide * kSide);
  for (auto _ : state) {
    tbb::parallel_for(size_t{0}, kSide, [&](size_t row) {
      const _Float16* in = &x[row * kSide];
      _Float16* out = &y[row * kSide];
      float sum = 0;
      for (size_t i = 0; i < kSide; ++i)
        sum += static_cast<float>(in[i]) * static_cast<float>(in[i]);
      const float scale = 1 / std::sqrt(sum / kSide + 1e-6F);
      for (size_t i = 0; i < kSide; ++i) out[i] = static_cast<_Float16>(in[i] * scale * gains[i]);
    });
  }
}
BENCHMARK(PlainRmsNorm)->UseRealTime();

}  // namespace
}  // namespace foothill::bench
