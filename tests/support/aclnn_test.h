// Tensors in device memory, and calls of aclnn operators, for tests.
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <memory>
#include <numeric>
#include <string>
#include <vector>

#include "acl/acl.h"
#include "aclnn/acl_meta.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {

using Dims = std::vector<int64_t>;

inline int64_t ElementsOf(const Dims& shape) {
  return std::accumulate(shape.begin(), shape.end(), int64_t{1}, std::multiplies());
}

// A view of storage whose elements, or whose bytes, are of type T.
template <class T>
class Tensor {
 public:
  // Empty `strides` are row-major.
  Tensor(aclDataType type, const Dims& shape, const std::vector<T>& storage,
         const Dims& strides = {}, int64_t offset = 0, aclFormat format = ACL_FORMAT_ND)
      : storage_(storage) {
    const bool packed = type == ACL_INT4 || type == ACL_FLOAT4_E2M1 || type == ACL_FLOAT4_E1M2;
    const auto bytes = static_cast<int64_t>(storage.size() * sizeof(T));
    const Dims whole = strides.empty() && offset == 0
                           ? shape
                           : Dims{packed ? 2 * bytes : bytes / int64_t(aclDataTypeSize(type))};
    handle_.reset(aclCreateTensor(shape.data(), shape.size(), type,
                                  strides.empty() ? nullptr : strides.data(), offset, format,
                                  whole.data(), whole.size(), storage_.data()),
                  aclDestroyTensor);
  }

  operator aclTensor*() const { return handle_.get(); }
  T* data() const { return storage_.data(); }
  std::vector<T> storage() const { return storage_.ToVector(); }

 private:
  DeviceArray<T> storage_;
  std::shared_ptr<aclTensor> handle_;
};

// Where each element of a view lies, in row-major order.
inline Dims PositionsOf(const Dims& shape, const Dims& strides, int64_t offset) {
  Dims positions = {offset};
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    Dims longer;
    for (const int64_t position : positions) {
      for (int64_t i = 0; i < shape[axis]; ++i) longer.push_back(position + i * strides[axis]);
    }
    positions = longer;
  }
  return positions;
}

inline std::string RecentMessage() {
  const char* const message = aclGetRecentErrMsg();
  return message != nullptr ? message : "";
}

// What an operator's first call gives.
struct Prepared {
  template <class First, class... Arguments>
  explicit Prepared(First first, const Arguments&... arguments)
      : status(first(arguments..., &size, &executor)),
        workspace(status == OK && size > 0 ? AllocateOnDevice(size) : nullptr) {}

  using Second = aclnnStatus (*)(void*, uint64_t, aclOpExecutor*, aclrtStream);

  aclnnStatus Queue(Second second, aclrtStream stream = nullptr) const {
    return status != OK ? status : second(workspace.get(), size, executor, stream);
  }

  // Runs it to its end on the default stream.
  ::testing::AssertionResult Run(Second second) const {
    aclError error = Queue(second);
    if (error == OK) error = aclrtSynchronizeStream(nullptr);
    if (error == OK) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << error << ": " << RecentMessage();
  }

  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  aclnnStatus status;
  std::shared_ptr<void> workspace;
};

// The call gave `code`, and left a message that holds `part`.
inline ::testing::AssertionResult IsRefused(aclnnStatus status, aclnnStatus code,
                                            const std::string& part) {
  const std::string message = RecentMessage();
  if (status == code && message.find(part) != std::string::npos)
    return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "the status is " << status << ": " << message;
}

}  // namespace foothill::testing
