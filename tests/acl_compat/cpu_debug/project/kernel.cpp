#include "kernel_operator.h"

// Each core marks its own line. After a barrier, one cube core counts the marks of each kind.
extern "C" __global__ __aicore__ void count_cores(GM_ADDR marks, GM_ADDR counts) {
  constexpr int kLine = 64;
  const int64_t cubes = AscendC::GetBlockNum();
  int64_t line = AscendC::GetBlockIdx();
  if ASCEND_IS_AIV {
    line += cubes;
  }
  marks[line * kLine] = 1;
  AscendC::SyncAll<false>();
  if (line != 0) return;
  for (int64_t i = 0; i < 3 * cubes; ++i) counts[i >= cubes] += marks[i * kLine];
}
