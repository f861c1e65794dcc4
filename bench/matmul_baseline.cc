#include <cblas.h>

#include "bench/device.h"

namespace foothill::bench {
namespace {

constexpr int kSide = 1024;

// The label names OpenBLAS's kernel, since it falls back to a slow one on a CPU that it does not
// know. OPENBLAS_CORETYPE then chooses a better.
void Sgemm(benchmark::State& state) {
  const DeviceArray<float> left(kSide * kSide, 2);
  const DeviceArray<float> right(kSide * kSide, 3);
  const DeviceArray<float> product(kSide * kSide);
  openblas_set_num_threads(openblas_get_num_procs());
  for (auto _ : state) {
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, kSide, kSide, kSide, 1, left.data(),
                kSide, right.data(), kSide, 0, product.data(), kSide);
  }
  state.SetLabel(openblas_get_corename());
}
BENCHMARK(Sgemm)->UseRealTime();

}  // namespace
}  // namespace foothill::bench
