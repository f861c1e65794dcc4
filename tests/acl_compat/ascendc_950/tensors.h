// Tensors in UB that a test fills and reads directly, from inside a kernel.
#pragma once

#include <vector>

#include "kernel_operator.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {

inline constexpr uint32_t kSlotBytes = 16 << 10;

template <class T>
AscendC::LocalTensor<T> Slot(uint32_t index) {
  return {AscendC::TPosition::VECCALC, index * kSlotBytes, kSlotBytes / sizeof(T)};
}

template <class T>
T* PointerTo(const AscendC::LocalTensor<T>& tensor) {
  return reinterpret_cast<T*>(tensor.GetPhyAddr());
}

// The vector pipe clears the slot first, so that it counts as written.
template <class T>
AscendC::LocalTensor<T> Holding(uint32_t index, const std::vector<T>& values) {
  AscendC::Duplicate(Slot<uint32_t>(index), 0U, kSlotBytes / sizeof(uint32_t));
  AscendC::PipeBarrier<PIPE_ALL>();
  std::copy(values.begin(), values.end(), PointerTo(Slot<T>(index)));
  return Slot<T>(index);
}

template <class T>
std::vector<T> FirstOf(const AscendC::LocalTensor<T>& tensor, size_t count) {
  AscendC::PipeBarrier<PIPE_ALL>();
  return {PointerTo(tensor), PointerTo(tensor) + count};
}

template <class T>
AscendC::GlobalTensor<T> InGlobal(const DeviceArray<T>& array) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(array.data(), array.size());
  return tensor;
}

// `first`, and then each number above it.
template <class T>
std::vector<T> Counting(size_t count, int first = 0) {
  std::vector<T> values;
  for (size_t i = 0; i < count; ++i) values.push_back(static_cast<T>(first + static_cast<int>(i)));
  return values;
}

}  // namespace foothill::testing
