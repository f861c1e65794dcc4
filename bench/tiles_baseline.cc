#include <immintrin.h>

#include "bench/device.h"

namespace foothill::bench {
namespace {

constexpr size_t kElements = size_t{64} * 128;

void PlainTileAdd(benchmark::State& state) {
  alignas(64) float a[kElements] = {};
  alignas(64) float b[kElements] = {};
  alignas(64) float sum[kElements];
  benchmark::DoNotOptimize(&a[0]);
  benchmark::DoNotOptimize(&b[0]);
  for (auto _ : state) {
    for (size_t i = 0; i < kElements; ++i) sum[i] = a[i] + b[i];
    benchmark::DoNotOptimize(&sum[0]);
  }
}
BENCHMARK(PlainTileAdd)->UseRealTime();

// GCC 12 does not vectorize a cast to half, so the baseline converts eight at a time itself.
[[gnu::target("f16c")]] void PlainTileToHalf(benchmark::State& state) {
  alignas(64) float a[kElements] = {};
  __m128i halves[kElements / 8];
  benchmark::DoNotOptimize(&a[0]);
  for (auto _ : state) {
    for (size_t i = 0; i < kElements / 8; ++i) {
      halves[i] = _mm256_cvtps_ph(_mm256_load_ps(&a[8 * i]), _MM_FROUND_TO_NEAREST_INT);
    }
    benchmark::DoNotOptimize(&halves[0]);
  }
}
BENCHMARK(PlainTileToHalf)->UseRealTime();

}  // namespace
}  // namespace foothill::bench
