#include "tiling/tiling_api.h"
// Without the driver, these must follow the host's headers.
#include "bench/device.h"
#include "foothill/launch.h"
#include "lib/matmul_intf.h"

namespace foothill::bench {
namespace {

constexpr int kLargeSide = 2048;

void MultiplyWithLibrary(half* left, half* right, float* product, TCubeTiling tiling) {
  using namespace AscendC;
  using Halves = MatmulType<TPosition::GM, CubeFormat::ND, half>;
  const int64_t down = Ceil(tiling.M, tiling.singleCoreM);
  const int32_t row = GetBlockIdx() % down * tiling.singleCoreM;
  const int32_t column = GetBlockIdx() / down * tiling.singleCoreN;
  GlobalTensor<half> a, b;
  GlobalTensor<float> c;
  a.SetGlobalBuffer(left + row * tiling.Ka);
  b.SetGlobalBuffer(right + column);
  c.SetGlobalBuffer(product + row * tiling.N + column);

  TPipe pipe;
  MatmulImpl<Halves, Halves, MatmulType<TPosition::GM, CubeFormat::ND, float>> matmul;
  matmul.Init(&tiling, &pipe);
  matmul.SetTail(std::min(tiling.singleCoreM, tiling.M - row),
                 std::min(tiling.singleCoreN, tiling.N - column));
  matmul.SetTensorA(a);
  matmul.SetTensorB(b);
  matmul.IterateAll(c);
  matmul.End();
}

void LibraryMatmul(benchmark::State& state) {
  using matmul_tiling::DataType;
  constexpr auto kGm = matmul_tiling::TPosition::GM;
  constexpr auto kRows = matmul_tiling::CubeFormat::ND;
  constexpr std::ptrdiff_t kElements = kLargeSide * kLargeSide;
  const DeviceArray<half> left(kElements, 2);
  const DeviceArray<half> right(kElements, 3);
  const DeviceArray<float> product(kElements);

  const auto& platform = *platform_ascendc::PlatformAscendCManager::GetInstance();
  matmul_tiling::MultiCoreMatmulTiling tiler(platform);
  tiler.SetDim(static_cast<int32_t>(platform.GetCoreNumAic()));
  tiler.SetAType(kGm, kRows, DataType::DT_FLOAT16);
  tiler.SetBType(kGm, kRows, DataType::DT_FLOAT16);
  tiler.SetCType(kGm, kRows, DataType::DT_FLOAT);
  tiler.SetOrgShape(kLargeSide, kLargeSide, kLargeSide);
  tiler.SetShape(kLargeSide, kLargeSide, kLargeSide);
  TCubeTiling tiling;
  if (tiler.GetTiling(tiling) != 0) return state.SkipWithError("no tiling");

  for (auto _ : state) {
    Check(Launch(MultiplyWithLibrary,
                 {static_cast<uint32_t>(tiling.usedCoreNum), Stream(), kCubeKernel}, left.data(),
                 right.data(), product.data(), tiling));
    Synchronize();
  }
  if (std::count(product.data(), product.data() + kElements, 2 * 3 * kLargeSide) != kElements) {
    state.SkipWithError("wrong products");
  }
}
BENCHMARK(LibraryMatmul)->UseRealTime();

}  // namespace
}  // namespace foothill::bench
