// The host program, which an ordinary compiler builds.
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

#include "acl/acl.h"
// The generated header names the tiling struct without declaring it, so that comes first.
#include "affine_tiling.h"

#include "aclrtlaunch_affine.h"

static void Check(uint32_t error) {
  if (error == 0) return;
  std::fprintf(stderr, "ACL error %u\n", error);
  std::exit(EXIT_FAILURE);
}

int main() {
  AffineTiling tiling = {50'008, 0.5f, -3.0f};
  std::vector<float> values(tiling.count);
  std::iota(values.begin(), values.end(), 0.0f);
  const size_t bytes = values.size() * sizeof(float);

  Check(aclInit(nullptr));
  Check(aclrtSetDevice(0));
  aclrtStream stream = nullptr;
  Check(aclrtCreateStream(&stream));
  void* x = nullptr;
  void* y = nullptr;
  Check(aclrtMalloc(&x, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
  Check(aclrtMalloc(&y, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
  Check(aclrtMemcpy(x, bytes, values.data(), bytes, ACL_MEMCPY_HOST_TO_DEVICE));

  // The kernel takes its struct by value. The launcher takes a pointer, and copies the struct.
  Check(ACLRT_LAUNCH_KERNEL(affine)(8, stream, x, y, &tiling));
  Check(aclrtSynchronizeStream(stream));

  Check(aclrtMemcpy(values.data(), bytes, y, bytes, ACL_MEMCPY_DEVICE_TO_HOST));
  Check(aclrtFree(x));
  Check(aclrtFree(y));
  Check(aclrtDestroyStream(stream));
  Check(aclrtResetDevice(0));
  const char* chip = aclrtGetSocName();

  for (uint32_t i = 0; i < tiling.count; ++i) {
    if (values[i] != tiling.scale * static_cast<float>(i) + tiling.shift) {
      std::fprintf(stderr, "affine: y[%u] is %g\n", i, values[i]);
      return EXIT_FAILURE;
    }
  }
  std::printf("affine: %u results are right on %s\n", tiling.count, chip);
  Check(aclFinalize());
}
