// The matmul of matmul.cc, in PTO.
#include "bench/device.h"
#include "foothill/launch.h"
#include "pto/pto-inst.hpp"

namespace foothill::bench {
namespace {

using namespace pto;

constexpr int64_t kSide = 1024;
constexpr int kTile = 128;
constexpr int64_t kTiles = kSide / kTile;

template <class T>
using Part = GlobalTensor<T, Shape<1, 1, 1, kTile, kTile>, Stride<1, 1, 1, kSide, 1>>;

template <Op kFrom, Op kTo>
void Order() {
  Event<kFrom, kTo>().Record().Wait();
}

void MultiplyPtoTiles(half* lefts, half* rights, float* products) {
  Tile<TileType::Mat, half, kTile, kTile, BLayout::ColMajor, kTile, kTile, SLayout::RowMajor>
      staged[2];
  TileLeft<half, kTile, kTile> left;
  TileRight<half, kTile, kTile> right;
  TileAcc<float, kTile, kTile> sum;
  TASSIGN(staged[0], 0);
  TASSIGN(staged[1], sizeof(half) * kTile * kTile);
  TASSIGN(left, 0);
  TASSIGN(right, 0);
  TASSIGN(sum, 0);
  for (int64_t tile = get_block_idx(); tile < kTiles * kTiles; tile += get_block_num()) {
    const int64_t row = tile / kTiles * kTile;
    const int64_t column = tile % kTiles * kTile;
    for (int64_t k = 0; k < kSide; k += kTile) {
      Part<half> a(lefts + row * kSide + k);
      Part<half> b(rights + k * kSide + column);
      TLOAD(staged[0], a);
      TLOAD(staged[1], b);
      Order<Op::TLOAD, Op::TMOV_M2L>();
      TMOV(left, staged[0]);
      TMOV(right, staged[1]);
      Order<Op::TMOV_M2R, Op::TMATMUL>();
      k == 0 ? TMATMUL(sum, left, right) : TMATMUL_ACC(sum, left, right);
      Order<Op::TMATMUL, Op::TLOAD>();
    }
    Part<float> c(products + row * kSide + column);
    Order<Op::TMATMUL, Op::TSTORE_ACC>();
    TSTORE(c, sum);
    Order<Op::TSTORE_ACC, Op::TMATMUL>();
  }
}

void PtoMatmul(benchmark::State& state) {
  constexpr size_t kElements = kSide * kSide;
  const DeviceArray<half> left(kElements, 2);
  const DeviceArray<half> right(kElements, 3);
  const DeviceArray<float> product(kElements);
  for (auto _ : state) {
    Check(Launch(MultiplyPtoTiles, {8, Stream(), kCubeKernel}, left.data(), right.data(),
                 product.data()));
    Synchronize();
  }
  if (std::count(product.data(), product.data() + kElements, 2 * 3 * kSide) != kElements) {
    state.SkipWithError("wrong products");
  }
}
BENCHMARK(PtoMatmul)->UseRealTime();

}  // namespace
}  // namespace foothill::bench
