// Reductions: alone on a tile that is on chip, and within a softmax.
#include <cmath>

#include "bench/device.h"
#include "foothill/launch.h"
#include "kernel_operator.h"

namespace foothill::bench {
namespace {

using namespace AscendC;

constexpr uint32_t kTileRows = 64;
constexpr uint32_t kTileColumns = 128;
constexpr uint32_t kRounds = 4096;  // In one launch, so that its own cost is lost among them.

void SumTileRows(float* last_sum) {
  LocalMemAllocator<Hardware::UB> memory;
  const LocalTensor<float> tile = memory.Alloc<float>(kTileRows * kTileColumns);
  const LocalTensor<float> sums = memory.Alloc<float>(2 * kTileRows);
  Duplicate(tile, 0.5F, kTileRows * kTileColumns);
  for (uint32_t round = 0; round < kRounds; ++round) {
    // A row is two repeats.
    WholeReduceSum(sums, tile, 64, 2 * kTileRows, 1, 1, 8);
    PairReduceSum(sums, sums, 2, 64, 1, 1, 8);
  }
  *last_sum = sums.GetValue(kTileRows - 1);
}

void RowSum(benchmark::State& state) {
  const DeviceArray<float> last_sum(1);
  while (state.KeepRunningBatch(kRounds)) {
    Check(Launch(SumTileRows, {1, Stream()}, last_sum.data()));
    Synchronize();
  }
  if (last_sum[0] != 0.5F * kTileColumns) state.SkipWithError("wrong sum");
}
BENCHMARK(RowSum)->UseRealTime();

constexpr uint32_t kSide = 4096;

void SoftmaxRows(float* x, float* y) {
  GlobalTensor<float> input;
  GlobalTensor<float> output;
  input.SetGlobalBuffer(x);
  output.SetGlobalBuffer(y);
  TPipe pipe;
  TQue<TPosition::VECIN, 1> arriving;
  TQue<TPosition::VECOUT, 1> leaving;
  pipe.InitBuffer(arriving, 2, kSide * sizeof(float));
  pipe.InitBuffer(leaving, 2, kSide * sizeof(float));

  const uint64_t rows = Scale() * kSide / GetBlockNum();
  for (uint64_t row = GetBlockIdx() * rows, end = row + rows; row < end; ++row) {
    LocalTensor<float> in = arriving.AllocTensor<float>();
    DataCopy(in, input[row * kSide], kSide);
    arriving.EnQue(in);
    in = arriving.DeQue<float>();
    LocalTensor<float> out = leaving.AllocTensor<float>();
    ReduceMax(out, in, out, kSide);
    Adds(out, in, -out.GetValue(0), kSide);
    Exp(out, out, kSide);
    ReduceSum(in, out, in, kSide);
    Muls(out, out, 1 / in.GetValue(0), kSide);
    leaving.EnQue(out);
    arriving.FreeTensor(in);
    out = leaving.DeQue<float>();
    DataCopy(output[row * kSide], out, kSide);
    leaving.FreeTensor(out);
  }
}

void Softmax(benchmark::State& state) {
  const uint32_t kElements = Scale() * kSide * kSide;
  const DeviceArray<float> x(kElements);
  const DeviceArray<float> y(kElements);
  for (uint32_t i = 0; i < kElements; ++i) x[i] = static_cast<float>(i % 8);
  for (auto _ : state) {
    Check(Launch(SoftmaxRows, {8, Stream()}, x.data(), y.data()));
    Synchronize();
  }
  const double largest = (1 - std::exp(-1.0)) / (1 - std::exp(-8.0)) / (kSide / 8.0);
  if (!(std::abs(y[kElements - 1] / largest - 1) < 1e-5)) state.SkipWithError("wrong softmax");
}
BENCHMARK(Softmax)->UseRealTime();

}  // namespace
}  // namespace foothill::bench
