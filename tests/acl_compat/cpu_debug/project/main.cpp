#include "tikicpulib.h"
#include "tiling/platform/platform_ascendc.h"

extern "C" __global__ __aicore__ void count_cores(GM_ADDR marks, GM_ADDR counts);

int main() {
  const uint32_t blocks = platform_ascendc::PlatformAscendCManager::GetInstance()->GetCoreNumAic();
  auto* marks = static_cast<uint8_t*>(AscendC::GmAlloc(size_t{3} * blocks * 64));
  auto* counts = static_cast<uint8_t*>(AscendC::GmAlloc(2));
  void (*const kernel)(GM_ADDR, GM_ADDR) = count_cores;
  ICPU_RUN_KF(kernel, blocks, marks, counts);
  std::printf("%d cube and %d vector cores met\n", counts[0], counts[1]);
  AscendC::GmFree(marks);
  AscendC::GmFree(counts);
}
