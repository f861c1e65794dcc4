// Elementwise instructions: alone on a tile that is on chip, and within an RMS norm.
#include <cmath>

#include "bench/device.h"
#include "foothill/launch.h"
#include "kernel_operator.h"

namespace foothill::bench {
namespace {

using namespace AscendC;

constexpr int32_t kTile = 64 * 128;
constexpr uint32_t kRounds = 4096;  // In one launch, so that its own cost is lost among them.

struct Tiles {
  LocalTensor<float> x;
  LocalTensor<float> y;
  LocalTensor<float> result;
};

// Each of these works on tiles of 2 and of 3, and is judged by the first element of its result.
struct AddTile {
  using Result = float;
  static constexpr double kExpected = 5;
  static void Run(const Tiles& tiles) { Add(tiles.result, tiles.x, tiles.y, kTile); }
};

struct AddRepeat : AddTile {
  static void Run(const Tiles& tiles) { Add(tiles.result, tiles.x, tiles.y, 64); }
};

struct NarrowTile {
  using Result = half;
  static constexpr double kExpected = 2;
  static void Run(const Tiles& tiles) {
    Cast(tiles.result.ReinterpretCast<half>(), tiles.x, RoundMode::CAST_NONE, kTile);
  }
};

struct ExpTile {
  using Result = float;
  static constexpr double kExpected = M_E * M_E;
  static void Run(const Tiles& tiles) { Exp(tiles.result, tiles.x, kTile); }
};

template <class Work>
void RepeatOnChip(float* first) {
  LocalMemAllocator<Hardware::UB> memory;
  const Tiles tiles{memory.Alloc<float>(kTile), memory.Alloc<float>(kTile),
                    memory.Alloc<float>(kTile)};
  Duplicate(tiles.x, 2.0F, kTile);
  Duplicate(tiles.y, 3.0F, kTile);
  for (uint32_t round = 0; round < kRounds; ++round) Work::Run(tiles);
  *first = tiles.result.ReinterpretCast<typename Work::Result>().GetValue(0);
}

template <class Work>
void OnChip(benchmark::State& state) {
  const DeviceArray<float> first(1);
  while (state.KeepRunningBatch(kRounds)) {
    Check(Launch(RepeatOnChip<Work>, {1, Stream()}, first.data()));
    Synchronize();
  }
  if (!(std::abs(first[0] - Work::kExpected) < 1e-5)) state.SkipWithError("wrong result");
}
BENCHMARK(OnChip<AddTile>)->Name("AddTile")->UseRealTime();
BENCHMARK(OnChip<AddRepeat>)->Name("AddRepeat")->UseRealTime();
BENCHMARK(OnChip<NarrowTile>)->Name("NarrowTile")->UseRealTime();
BENCHMARK(OnChip<ExpTile>)->Name("ExpTile")->UseRealTime();

constexpr uint32_t kSide = 4096;

void NormaliseRows(half* x, half* gains, half* y) {
  GlobalTensor<half> global;
  TPipe pipe;
  TQue<TPosition::VECIN, 1> rows_in;
  TQue<TPosition::VECOUT, 1> rows_out;
  TBuf<> scratch;
  pipe.InitBuffer(rows_in, 2, kSide * sizeof(half));
  pipe.InitBuffer(rows_out, 2, kSide * sizeof(half));
  pipe.InitBuffer(scratch, 3 * kSide * sizeof(float));
  const LocalTensor<float> values = scratch.Get<float>();
  const LocalTensor<float> squares = values[kSide];
  const LocalTensor<float> wide_gains = squares[kSide];

  const auto widen_row = [&](const LocalTensor<float>& to, half* from) {
    global.SetGlobalBuffer(from, kSide);
    LocalTensor<half> narrow = rows_in.AllocTensor<half>();
    DataCopy(narrow, global, kSide);
    rows_in.EnQue(narrow);
    narrow = rows_in.DeQue<half>();
    Cast(to, narrow, RoundMode::CAST_NONE, kSide);
    rows_in.FreeTensor(narrow);
  };
  widen_row(wide_gains, gains);
  const uint64_t share = kSide / GetBlockNum();
  for (uint64_t row = GetBlockIdx() * share, end = row + share; row < end; ++row) {
    widen_row(values, x + row * kSide);
    Mul(squares, values, values, kSide);
    ReduceSum(squares, squares, squares, kSide);
    Muls(values, values, 1 / std::sqrt(squares.GetValue(0) / kSide + 1e-6F), kSide);
    Mul(values, values, wide_gains, kSide);
    LocalTensor<half> result = rows_out.AllocTensor<half>();
    Cast(result, values, RoundMode::CAST_NONE, kSide);
    rows_out.EnQue(result);
    result = rows_out.DeQue<half>();
    global.SetGlobalBuffer(y + row * kSide, kSide);
    DataCopy(global, result, kSide);
    rows_out.FreeTensor(result);
  }
}

void RmsNorm(benchmark::State& state) {
  const DeviceArray<half> x(kSide * kSide, -3);
  const DeviceArray<half> gains(kSide, 2);
  const DeviceArray<half> y(kSide * kSide);
  for (auto _ : state) {
    Check(Launch(NormaliseRows, {8, Stream()}, x.data(), gains.data(), y.data()));
    Synchronize();
  }
  if (y[0] != -2 || y[kSide * kSide - 1] != -2) state.SkipWithError("wrong norm");
}
BENCHMARK(RmsNorm)->UseRealTime();

}  // namespace
}  // namespace foothill::bench
