// The Matmul library, and the integer helpers that come with it.
#pragma once

#include "foothill/ascendc/library/matmul/object.h"
#include "kernel_operator.h"

// A file that tiles its own products writes DataType::DT_FLOAT16.
#ifdef FOOTHILL_HAS_MATMUL_TILERS
#include "foothill/ascendc/drop_type_codes.h"
#endif

namespace foothill::ascendc {

template <class T>
constexpr T UnitsToHold(const char* call, T value, T unit) {
  if (unit <= 0) {
    abi::Fail(call, abi::Fault::kBadArgument, "the divisor is %lld; it must be positive",
              static_cast<long long>(unit));
  }
  return static_cast<T>((value + (unit - 1)) / unit);
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T>
constexpr T Ceil(T value, T unit) {
  return foothill::ascendc::UnitsToHold("Ceil", value, unit);
}

template <class T>
constexpr T CeilAlign(T value, T unit) {
  return static_cast<T>(unit * foothill::ascendc::UnitsToHold("CeilAlign", value, unit));
}

// A unit of 0 gives 0.
template <class T>
constexpr T Align(T value, T unit) {
  return unit == 0 ? 0 : CeilAlign<T>(value, unit);
}

constexpr uint16_t CeilDiv(uint16_t value, uint16_t unit) {
  return foothill::ascendc::UnitsToHold("CeilDiv", value, unit);
}

constexpr uint16_t CeilAlign(uint16_t value, uint16_t unit) {
  return CeilAlign<uint16_t>(value, unit);
}

}  // namespace AscendC

namespace matmul = AscendC;
