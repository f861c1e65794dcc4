// Half precision on the host. Arithmetic goes through float.
#pragma once

#include "acl/acl_base.h"

namespace Mki {

struct Fp16T {
  Fp16T() = default;
  explicit Fp16T(uint16_t bits) : val(bits) {}
  template <class T>
  explicit Fp16T(T value) : val(aclFloatToFloat16(static_cast<float>(value))) {}

  Fp16T& operator=(float value) { return *this = Fp16T(value); }
  operator float() const { return aclFloat16ToFloat(val); }

  uint16_t val = 0;
};
using fp16_t = Fp16T;

}  // namespace Mki
