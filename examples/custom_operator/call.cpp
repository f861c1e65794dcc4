// Calls the operator through its generated aclnn entry.
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "acl/acl.h"
#include "aclnn_weighted_sum.h"

namespace {

constexpr int64_t kShape[] = {300, 1001};
constexpr size_t kElements = kShape[0] * kShape[1];
constexpr size_t kBytes = kElements * sizeof(float);

void Check(int status) {
  if (status == 0) return;
  std::fprintf(stderr, "%s\n", aclGetRecentErrMsg());
  std::exit(1);
}

struct DeviceTensor {
  explicit DeviceTensor(const std::vector<float>& values) {
    Check(aclrtMalloc(&data, kBytes, ACL_MEM_MALLOC_HUGE_FIRST));
    Check(aclrtMemcpy(data, kBytes, values.data(), kBytes, ACL_MEMCPY_HOST_TO_DEVICE));
    tensor = aclCreateTensor(kShape, 2, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, kShape, 2, data);
  }
  DeviceTensor(const DeviceTensor&) = delete;
  DeviceTensor& operator=(const DeviceTensor&) = delete;
  ~DeviceTensor() {
    aclDestroyTensor(tensor);
    aclrtFree(data);
  }

  void* data = nullptr;
  aclTensor* tensor = nullptr;
};

std::vector<float> WeightedSum(const std::vector<float>& x, const std::vector<float>& y,
                               double weight, aclrtStream stream) {
  std::vector<float> z(kElements);
  const DeviceTensor on_device[] = {DeviceTensor(x), DeviceTensor(y), DeviceTensor(z)};

  uint64_t workspace_size = 0;
  aclOpExecutor* executor = nullptr;
  Check(aclnnWeightedSumGetWorkspaceSize(on_device[0].tensor, on_device[1].tensor, weight,
                                         on_device[2].tensor, &workspace_size, &executor));
  void* workspace = nullptr;
  if (workspace_size > 0) Check(aclrtMalloc(&workspace, workspace_size, ACL_MEM_MALLOC_HUGE_FIRST));
  Check(aclnnWeightedSum(workspace, workspace_size, executor, stream));
  Check(aclrtSynchronizeStream(stream));
  if (workspace != nullptr) Check(aclrtFree(workspace));

  Check(aclrtMemcpy(z.data(), kBytes, on_device[2].data, kBytes, ACL_MEMCPY_DEVICE_TO_HOST));
  return z;
}

}  // namespace

int main() {
  aclrtStream stream = nullptr;
  Check(aclInit(nullptr));
  Check(aclrtSetDevice(0));
  Check(aclrtCreateStream(&stream));

  std::vector<float> x(kElements);
  std::vector<float> y(kElements);
  for (size_t i = 0; i < kElements; ++i) {
    x[i] = static_cast<float>(i % 1000);
    y[i] = static_cast<float>(i % 77);
  }
  size_t wrong = 0;
  for (const float weight : {1.0F, -0.25F}) {
    const std::vector<float> z = WeightedSum(x, y, weight, stream);
    for (size_t i = 0; i < kElements; ++i) wrong += z[i] != x[i] + weight * y[i] ? 1 : 0;
  }
  std::printf("weighted_sum: %zu of %zu results are wrong\n", wrong, 2 * kElements);

  Check(aclrtDestroyStream(stream));
  Check(aclrtResetDevice(0));
  Check(aclFinalize());
  return wrong == 0 ? 0 : 1;
}
