#include <oneapi/tbb/parallel_for.h>

#include <cstring>

#include "bench/device.h"

namespace foothill::bench {
namespace {

constexpr size_t kElements = 16 << 20;
constexpr size_t kBlocks = 8;

// The plain loop with each tile copied in and out, as a kernel must. Over the same kind of memory
// as the kernel, so that page sizes play no part.
template <size_t kTileBytes>
void StagedAdd(benchmark::State& state) {
  constexpr size_t kTile = kTileBytes / sizeof(float);
  constexpr size_t kShare = kElements / kBlocks;
  const DeviceArray<float> left(kElements, 1);
  const DeviceArray<float> right(kElements, 2);
  const DeviceArray<float> sum(kElements);
  for (auto _ : state) {
    tbb::parallel_for(size_t{0}, kBlocks, [&](size_t block) {
      alignas(64) float a[kTile];
      alignas(64) float b[kTile];
      alignas(64) float result[kTile];
      for (size_t at = block * kShare; at < (block + 1) * kShare; at += kTile) {
        std::memcpy(a, &left[at], kTileBytes);
        std::memcpy(b, &right[at], kTileBytes);
        benchmark::DoNotOptimize(a);
        benchmark::DoNotOptimize(b);
        for (size_t i = 0; i < kTile; ++i) result[i] = a[i] + b[i];
        benchmark::DoNotOptimize(result);
        std::memcpy(&sum[at], result, kTileBytes);
      }
    });
  }
}
BENCHMARK(StagedAdd<256>)->Name("StagedAdd/256")->UseRealTime();
BENCHMARK(StagedAdd<8192>)->Name("StagedAdd/8192")->UseRealTime();

}  // namespace
}  // namespace foothill::bench
