// Cast for one number, with a choice of rounding.
#pragma once

#include "foothill/ascendc/cast.h"
#include "runtime/abi/scalar.h"

namespace AscendC {

template <class From, class To, RoundMode kMode>
To Cast(From value) {
  static_assert(SupportType<To, half, int32_t>(), "a scalar Cast gives half or int32_t");
  using foothill::abi::Rounding;
  const uint64_t bits = foothill::abi::ConvertScalar(
      "Cast", static_cast<float>(value), foothill::cce::TypeOf<To>(), static_cast<Rounding>(kMode));
  To result;
  __builtin_memcpy(&result, &bits, sizeof(To));
  return result;
}

template <class From, class To, RoundMode kMode>
To ScalarCast(From value) {
  return Cast<From, To, kMode>(value);
}

}  // namespace AscendC
