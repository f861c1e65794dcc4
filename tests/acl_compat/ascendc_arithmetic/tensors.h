// Small tensors at fixed places in UB, for use inside a test's kernel.
#pragma once

#include <algorithm>
#include <vector>

#include "kernel_operator.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {

inline constexpr uint32_t kSlotBytes = 2048;

template <class T>
T* Slot(uint32_t slot) {
  return static_cast<T*>(abi::OnChipPointer(abi::Space::kUb, slot * kSlotBytes));
}

// The tensor in a slot, with every element set to `value`.
template <class T>
AscendC::LocalTensor<T> Filled(uint32_t slot, float value) {
  std::fill_n(Slot<T>(slot), kSlotBytes / sizeof(T), static_cast<T>(value));
  return {AscendC::TPosition::VECCALC, slot * kSlotBytes, kSlotBytes / sizeof(T)};
}

template <class T>
std::vector<float> ValuesIn(uint32_t slot) {
  return {Slot<T>(slot), Slot<T>(slot) + kSlotBytes / sizeof(T)};
}

// The indices in a slot whose elements are `value`.
template <class T>
std::vector<int> IndicesOf(uint32_t slot, float value) {
  const std::vector<float> values = ValuesIn<T>(slot);
  std::vector<int> indices;
  for (size_t i = 0; i < values.size(); ++i) {
    if (values[i] == value) indices.push_back(static_cast<int>(i));
  }
  return indices;
}

}  // namespace foothill::testing
