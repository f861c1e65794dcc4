// A streaming add through queues, as kernels are usually written.
#include "bench/device.h"
#include "foothill/launch.h"
#include "kernel_operator.h"

namespace foothill::bench {
namespace {

using namespace AscendC;

const uint32_t kElements = Scale() * (16 << 20);

void AddTiles(float* left, float* right, float* sum, uint32_t tile) {
  const uint32_t share = kElements / GetBlockNum();
  GlobalTensor<float> lefts;
  GlobalTensor<float> rights;
  GlobalTensor<float> sums;
  lefts.SetGlobalBuffer(left + GetBlockIdx() * share, share);
  rights.SetGlobalBuffer(right + GetBlockIdx() * share, share);
  sums.SetGlobalBuffer(sum + GetBlockIdx() * share, share);

  TPipe pipe;
  TQue<TPosition::VECIN, 1> left_queue;
  TQue<TPosition::VECIN, 1> right_queue;
  TQue<TPosition::VECOUT, 1> sum_queue;
  pipe.InitBuffer(left_queue, 2, tile * sizeof(float));
  pipe.InitBuffer(right_queue, 2, tile * sizeof(float));
  pipe.InitBuffer(sum_queue, 2, tile * sizeof(float));

  for (uint32_t done = 0; done < share; done += tile) {
    const auto fetch = [&](auto& queue, const GlobalTensor<float>& from) {
      const LocalTensor<float> arriving = queue.template AllocTensor<float>();
      DataCopy(arriving, from[done], tile);
      queue.EnQue(arriving);
      return queue.template DeQue<float>();
    };
    LocalTensor<float> a = fetch(left_queue, lefts);
    LocalTensor<float> b = fetch(right_queue, rights);
    const LocalTensor<float> result = sum_queue.AllocTensor<float>();
    Add(result, a, b, static_cast<int32_t>(tile));
    sum_queue.EnQue(result);
    left_queue.FreeTensor(a);
    right_queue.FreeTensor(b);
    LocalTensor<float> leaving = sum_queue.DeQue<float>();
    DataCopy(sums[done], leaving, tile);
    sum_queue.FreeTensor(leaving);
  }
}

// The argument is the size of a tile in bytes.
void QueuedAdd(benchmark::State& state) {
  const DeviceArray<float> left(kElements, 1);
  const DeviceArray<float> right(kElements, 2);
  const DeviceArray<float> sum(kElements);
  const auto tile = static_cast<uint32_t>(state.range(0) / sizeof(float));
  for (auto _ : state) {
    Check(Launch(AddTiles, {8, Stream()}, left.data(), right.data(), sum.data(), tile));
    Synchronize();
  }
  if (std::count(sum.data(), sum.data() + kElements, 3.0F) != kElements) {
    state.SkipWithError("wrong sums");
  }
}
BENCHMARK(QueuedAdd)->Arg(256)->Arg(8192)->UseRealTime();

}  // namespace
}  // namespace foothill::bench
