// Shorthands for tests of Ascend C's tensors.
#pragma once

#include "foothill/ascendc/tensor.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {

template <class T>
AscendC::GlobalTensor<T> TensorOver(const DeviceArray<T>& array) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(array.data(), array.size());
  return tensor;
}

// The tensor's address in its buffer.
template <class T>
uint32_t OffsetOf(const AscendC::LocalTensor<T>& tensor) {
  return static_cast<uint32_t>(tensor.GetPhyAddr());
}

}  // namespace foothill::testing
