// Sizes and rounding for kernels. A divisor of 0 leaves the dividend as it is.
#pragma once

#include "kernel_operator.h"

namespace Ops::Base {

constexpr uint32_t GetUbBlockSize() { return AscendC::ONE_BLK_SIZE; }
constexpr uint32_t GetVRegSize() { return AscendC::ONE_REPEAT_BYTE_SIZE; }

template <class T>
constexpr T FloorDiv(T value, T unit) {
  return unit == 0 ? value : value / unit;
}

template <class T>
constexpr T CeilDiv(T value, T unit) {
  return unit == 0 ? value : (value + unit - 1) / unit;
}

template <class T>
constexpr T FloorAlign(T value, T unit) {
  return FloorDiv(value, unit) * unit;
}

template <class T>
constexpr T CeilAlign(T value, T unit) {
  return CeilDiv(value, unit) * unit;
}

}  // namespace Ops::Base
