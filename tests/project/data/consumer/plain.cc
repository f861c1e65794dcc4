// Kernels that a plain compiler builds, with no flags but the package's.
#include <cstdio>

#include "acl/acl.h"
#include "foothill/launch.h"
#include "kernel_operator.h"

// Exactly zero, unless the compiler fuses the multiply and the subtraction.
__global__ void rounding_error(__gm__ float* out, float x, float square) { *out = x * x - square; }

__global__ void read_past_the_end(__gm__ float* out) {
  AscendC::GlobalTensor<float> source;
  source.SetGlobalBuffer(out);
  const AscendC::LocalTensor<float> tile(AscendC::TPosition::VECIN, 0, 4096);
  AscendC::DataCopy(tile, source, 4096);  // A finding names this line.
}

__global__ void end_with_a_bad_call(event_t event) {
  set_flag(PIPE_V, PIPE_MTE3, event);  // A finding names this line.
}

int main() {
  float* out = nullptr;
  aclrtSetDevice(0);
  aclrtMalloc(reinterpret_cast<void**>(&out), 64, ACL_MEM_MALLOC_HUGE_FIRST);

  constexpr float kX = 1.1f;
  float error = -1;
  foothill::Launch(rounding_error, {}, out, kX, kX * kX);
  aclrtSynchronizeDevice();
  aclrtMemcpy(&error, sizeof(error), out, sizeof(error), ACL_MEMCPY_DEVICE_TO_HOST);
  std::printf("rounding error: %g\n", error);

  foothill::Launch(read_past_the_end, {}, out);
  std::printf("fault: %d\n", aclrtSynchronizeDevice());
  foothill::Launch(end_with_a_bad_call, {}, static_cast<event_t>(99));
  aclrtSynchronizeDevice();
}
