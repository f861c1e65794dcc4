#include <cblas.h>

#include "bench/device.h"

namespace foothill::bench {
namespace {

// The label names OpenBLAS's kernel, since it falls back to a slow one on a CPU that it does not
// know. OPENBLAS_CORETYPE then chooses a better.
template <int kSide>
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
BENCHMARK(Sgemm<1024>)->Name("Sgemm")->UseRealTime();
BENCHMARK(Sgemm<2048>)->Name("LargeSgemm")->UseRealTime();

}  // namespace
}  // namespace foothill::bench
