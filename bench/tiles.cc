// Single instructions on a 64 by 128 float tile that is on chip.
#include "bench/device.h"
#include "foothill/intrinsics.h"
#include "foothill/launch.h"
#include "pto/pto-inst.hpp"

namespace foothill::bench {
namespace {

using namespace pto;

constexpr uint32_t kRounds = 4096;  // In one launch, so that its own cost is lost among them.

struct Tiles {
  Tile<TileType::Vec, float, 64, 128> a, b, sum;
  Tile<TileType::Vec, half, 64, 128> halves;
  Tile<TileType::Vec, float, 64, 1, BLayout::ColMajor> column;
};

// Each runs its instruction, and if asked returns the last element of the result.
float Add(Tiles& t, bool read) {
  TADD(t.sum, t.a, t.b);
  return read ? t.sum.GetValue(8191) : 0;
}

float RawAdd(Tiles& t, bool read) {
  vadd(t.sum.data(), t.a.data(), t.b.data(), 128, 1, 1, 1, 8, 8, 8);
  return read ? t.sum.GetValue(8191) : 0;
}

float ToHalf(Tiles& t, bool read) {
  TCVT(t.halves, t.a, RoundMode::CAST_RINT);
  return read ? static_cast<float>(t.halves.GetValue(8191)) : 0;
}

float RowSum(Tiles& t, bool read) {
  TROWSUM(t.column, t.a, t.sum);
  return read ? t.column.GetValue(63) : 0;
}

template <float (*kStep)(Tiles&, bool)>
void Repeat(float* last) {
  Tiles t;
  TASSIGN(t.a, 0);
  TASSIGN(t.b, 0x8000);
  TASSIGN(t.sum, 0x10000);
  TASSIGN(t.halves, 0x18000);
  TASSIGN(t.column, 0x1C000);
  TEXPANDS(t.a, 0.5F);
  TEXPANDS(t.b, 2.0F);
  for (uint32_t round = 1; round < kRounds; ++round) kStep(t, false);
  *last = kStep(t, true);
}

void Measure(benchmark::State& state, void (*kernel)(float*), float expected) {
  const DeviceArray<float> last(1);
  while (state.KeepRunningBatch(kRounds)) {
    Check(Launch(kernel, {1, Stream()}, last.data()));
    Synchronize();
  }
  if (last[0] != expected) state.SkipWithError("wrong result");
}
BENCHMARK_CAPTURE(Measure, Add, Repeat<Add>, 2.5F)->Name("TileAdd")->UseRealTime();
BENCHMARK_CAPTURE(Measure, RawAdd, Repeat<RawAdd>, 2.5F)->Name("TileRawAdd")->UseRealTime();
BENCHMARK_CAPTURE(Measure, ToHalf, Repeat<ToHalf>, 0.5F)->Name("TileToHalf")->UseRealTime();
BENCHMARK_CAPTURE(Measure, RowSum, Repeat<RowSum>, 64.0F)->Name("TileRowSum")->UseRealTime();

}  // namespace
}  // namespace foothill::bench
