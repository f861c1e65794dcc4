// A tiled matmul of row-major matrices, with every copy that the device needs.
#include "bench/device.h"
#include "foothill/launch.h"
#include "kernel_operator.h"

namespace foothill::bench {
namespace {

using namespace AscendC;

constexpr uint16_t kSide = 1024;
constexpr uint16_t kTile = 128;
constexpr uint32_t kTiles = kSide / kTile;

template <class T, class Sum>
void MultiplyTiles(T* left, T* right, Sum* product) {
  constexpr uint16_t kPerBlock = ONE_BLK_SIZE / sizeof(T);
  constexpr uint8_t kBlocks = kTile / kPerBlock;
  GlobalTensor<T> lefts;
  GlobalTensor<T> rights;
  GlobalTensor<Sum> products;
  lefts.SetGlobalBuffer(left);
  rights.SetGlobalBuffer(right);
  products.SetGlobalBuffer(product);

  TPipe pipe;
  TQue<TPosition::A1, 1> left_l1;
  TQue<TPosition::B1, 1> right_l1;
  TQue<TPosition::A2, 1> left_l0;
  TQue<TPosition::B2, 1> right_l0;
  TQue<TPosition::CO1, 1> sums;
  pipe.InitBuffer(left_l1, 2, kTile * kTile * sizeof(T));
  pipe.InitBuffer(right_l1, 2, kTile * kTile * sizeof(T));
  pipe.InitBuffer(left_l0, 2, kTile * kTile * sizeof(T));
  pipe.InitBuffer(right_l0, 2, kTile * kTile * sizeof(T));
  pipe.InitBuffer(sums, 1, kTile * kTile * sizeof(Sum));

  // Brings a tile into L0 through L1.
  const auto fetch = [](const GlobalTensor<T>& from, auto& l1, auto& l0, auto load) {
    LocalTensor<T> staged = l1.template AllocTensor<T>();
    DataCopy(staged, from, Nd2NzParams(1, kTile, kTile, 0, kSide, kTile, 1, 0));
    l1.EnQue(staged);
    staged = l1.template DeQue<T>();
    const LocalTensor<T> operand = l0.template AllocTensor<T>();
    load(operand, staged);
    l0.EnQue(operand);
    l1.FreeTensor(staged);
    return l0.template DeQue<T>();
  };
  const auto load_left = [](const LocalTensor<T>& to, const LocalTensor<T>& from) {
    for (uint16_t i = 0; i < kTile / 16; ++i) {
      LoadData(to[i * 16 * kTile], from, {i, kBlocks, kTile / 16, 0, 0, false, 0});
    }
  };
  const auto load_right = [](const LocalTensor<T>& to, const LocalTensor<T>& from) {
    for (uint16_t i = 0; i < kBlocks; ++i) {
      LoadDataWithTranspose(to[i * kPerBlock * kTile], from,
                            {i, kBlocks, kBlocks, kPerBlock / 16 - 1, 0});
    }
  };

  for (uint32_t tile = GetBlockIdx(); tile < Scale() * kTiles * kTiles; tile += GetBlockNum()) {
    const uint32_t row = tile / kTiles * kTile;
    const uint32_t column = tile % kTiles * kTile;
    LocalTensor<Sum> sum = sums.AllocTensor<Sum>();
    for (uint32_t k = 0; k < kSide; k += kTile) {
      LocalTensor<T> a = fetch(lefts[row * kSide + k], left_l1, left_l0, load_left);
      LocalTensor<T> b = fetch(rights[k * kSide + column], right_l1, right_l0, load_right);
      Mmad(sum, a, b, {kTile, kTile, kTile, 0, false, k == 0});
      left_l0.FreeTensor(a);
      right_l0.FreeTensor(b);
    }
    sums.EnQue(sum);
    sum = sums.DeQue<Sum>();
    Fixpipe(products[row * kSide + column], sum,
            FixpipeParamsV220(kTile, kTile, kTile, kSide, false));
    sums.FreeTensor(sum);
  }
}

template <class T, class Sum>
void TiledMatmul(benchmark::State& state) {
  const size_t elements = size_t{Scale()} * kSide * kSide;
  const DeviceArray<T> left(elements, 2);
  const DeviceArray<T> right(size_t{kSide} * kSide, 3);
  const DeviceArray<Sum> product(elements);
  for (auto _ : state) {
    Check(Launch(MultiplyTiles<T, Sum>, {8, Stream(), kCubeKernel}, left.data(), right.data(),
                 product.data()));
    Synchronize();
  }
  if (std::count(product.data(), product.data() + elements, 2 * 3 * kSide) !=
      std::ptrdiff_t(elements)) {
    state.SkipWithError("wrong products");
  }
}
BENCHMARK(TiledMatmul<half, float>)->Name("TiledMatmul/half")->UseRealTime();
BENCHMARK(TiledMatmul<int8_t, int32_t>)->Name("TiledMatmul/int8")->UseRealTime();

}  // namespace
}  // namespace foothill::bench
