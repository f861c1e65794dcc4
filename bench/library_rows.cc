// High-level calls that compute statistics of each row.
#include <cmath>

#include "tiling/tiling_api.h"
// Without the driver, these must follow the host's headers.
#include "bench/device.h"
#include "foothill/launch.h"
#include "kernel_operator.h"

namespace foothill::bench {
namespace {

using namespace AscendC;

constexpr uint32_t kRowLength = 4096;
constexpr uint32_t kRowCount = 4096;
constexpr uint32_t kRowsAtOnce = 2;
constexpr uint32_t kRowsTile = kRowsAtOnce * kRowLength;

// Calls `compute(dst, src)` for each tile of this block's rows.
template <class Compute>
void ForEachTileOfRows(TPipe& pipe, float* x, float* y, Compute compute) {
  GlobalTensor<float> input;
  GlobalTensor<float> output;
  input.SetGlobalBuffer(x);
  output.SetGlobalBuffer(y);
  TQue<TPosition::VECIN, 1> arriving;
  TQue<TPosition::VECOUT, 1> leaving;
  pipe.InitBuffer(arriving, 2, kRowsTile * sizeof(float));
  pipe.InitBuffer(leaving, 1, kRowsTile * sizeof(float));
  const uint64_t share = uint64_t{kRowCount} * kRowLength / GetBlockNum();
  for (uint64_t first = GetBlockIdx() * share, end = first + share; first < end;
       first += kRowsTile) {
    LocalTensor<float> in = arriving.AllocTensor<float>();
    DataCopy(in, input[first], kRowsTile);
    arriving.EnQue(in);
    in = arriving.DeQue<float>();
    LocalTensor<float> out = leaving.AllocTensor<float>();
    compute(out, in);
    leaving.EnQue(out);
    arriving.FreeTensor(in);
    out = leaving.DeQue<float>();
    DataCopy(output[first], out, kRowsTile);
    leaving.FreeTensor(out);
  }
}

void SoftMaxOfRows(float* x, float* y) {
  TPipe pipe;
  ForEachTileOfRows(pipe, x, y, [](const LocalTensor<float>& dst, const LocalTensor<float>& src) {
    SoftMax(dst, src, SoftMaxTiling(), {kRowsAtOnce, kRowLength, kRowsAtOnce, kRowLength});
  });
}

void LayerNormOfRows(float* x, float* y, LayerNormTiling tiling) {
  TPipe pipe;
  TBuf<> buffer;
  pipe.InitBuffer(buffer, (2 * kRowLength + 16) * sizeof(float));
  const LocalTensor<float> gamma = buffer.Get<float>();
  const LocalTensor<float> beta = gamma[kRowLength];
  const LocalTensor<float> mean = beta[kRowLength];
  Duplicate(gamma, 2.0F, kRowLength);
  Duplicate(beta, 1.0F, kRowLength);
  ForEachTileOfRows(pipe, x, y, [&](const LocalTensor<float>& dst, const LocalTensor<float>& src) {
    LayerNorm(dst, mean, mean[8], src, gamma, beta, 1e-5F, tiling);
  });
}

// Rows count from 0 to 7 over and over, and `last` is the result for a 7.
template <class Kernel, class... Rest>
void MeasureRows(benchmark::State& state, double last, Kernel kernel, Rest... rest) {
  constexpr uint32_t kElements = kRowCount * kRowLength;
  const DeviceArray<float> x(kElements);
  const DeviceArray<float> y(kElements);
  for (uint32_t i = 0; i < kElements; ++i) x[i] = static_cast<float>(i % 8);
  for (auto _ : state) {
    Check(Launch(kernel, {8, Stream()}, x.data(), y.data(), rest...));
    Synchronize();
  }
  if (!(std::abs(y[kElements - 1] / last - 1) < 1e-5)) state.SkipWithError("wrong result");
}

void LibrarySoftMax(benchmark::State& state) {
  MeasureRows(state, (1 - std::exp(-1.0)) / (1 - std::exp(-8.0)) / (kRowLength / 8.0),
              SoftMaxOfRows);
}
BENCHMARK(LibrarySoftMax)->UseRealTime();

void LibraryLayerNorm(benchmark::State& state) {
  const TensorShape shape({1, kRowsAtOnce, kRowLength, kRowLength});
  uint32_t most = 0;
  uint32_t least = 0;
  GetLayerNormMaxMinTmpSize(shape, sizeof(float), false, most, least);
  LayerNormTiling tiling;
  GetLayerNormNDTilingInfo(shape, least, sizeof(float), false, tiling);
  MeasureRows(state, 2 * 3.5 / std::sqrt(5.25) + 1, LayerNormOfRows, tiling);
}
BENCHMARK(LibraryLayerNorm)->UseRealTime();

}  // namespace
}  // namespace foothill::bench
