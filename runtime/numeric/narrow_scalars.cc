// Single narrow floats go through the same loops as tensors of them.
#include "runtime/abi/narrow.h"
#include "runtime/numeric/loop.h"

namespace foothill::abi {

uint8_t NarrowFromFloat(Type type, float value) {
  const float source[numeric::kLoopLanes] = {value};
  std::byte result[numeric::kLoopLanes];
  numeric::FindConversion(type, Type::kF32, false)(
      {result, nullptr, {reinterpret_cast<const std::byte*>(source)}, numeric::kLoopLanes}, {});
  return static_cast<uint8_t>(result[0]);
}

float NarrowToFloat(Type type, uint8_t bits) {
  const std::byte source[numeric::kLoopLanes] = {std::byte{bits}};
  float result[numeric::kLoopLanes];
  numeric::FindConversion(Type::kF32, type, false)(
      {reinterpret_cast<std::byte*>(result), nullptr, {source}, numeric::kLoopLanes}, {});
  return result[0];
}

}  // namespace foothill::abi
