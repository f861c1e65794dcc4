#include <cblas.h>

#include "bench/device.h"

namespace foothill::bench {
namespace {

constexpr int kTokens = 128;
constexpr int kHeads = 32;

// The three products of MLA preprocessing and nothing else, on operands that are already floats.
void MlaSgemms(benchmark::State& state) {
  const DeviceArray<float> x(kTokens * 7168, 1);
  const DeviceArray<float> wdqkv(2112 * 7168, 1);
  const DeviceArray<float> latent(kTokens * 2112);
  const DeviceArray<float> wuq(kHeads * 192 * 1536, 1);
  const DeviceArray<float> queries(kTokens * kHeads * 192);
  const DeviceArray<float> wuk(kHeads * 128 * 512, 1);
  const DeviceArray<float> q(kTokens * kHeads * 512);
  openblas_set_num_threads(openblas_get_num_procs());
  for (auto _ : state) {
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, kTokens, 2112, 7168, 1, x.data(), 7168,
                wdqkv.data(), 7168, 0, latent.data(), 2112);
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, kTokens, kHeads * 192, 1536, 1,
                &latent[576], 2112, wuq.data(), 1536, 0, queries.data(), kHeads * 192);
    for (int head = 0; head < kHeads; ++head) {
      cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, kTokens, 512, 128, 1,
                  &queries[head * 192], kHeads * 192, &wuk[head * 128 * 512], 512, 0,
                  &q[head * 512], kHeads * 512);
    }
  }
  state.SetLabel(openblas_get_corename());
}
BENCHMARK(MlaSgemms)->UseRealTime();

}  // namespace
}  // namespace foothill::bench
