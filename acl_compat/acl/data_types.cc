// The sizes of element types, and conversions of half precision on the host.
#include <bit>
#include <cmath>

#include "acl/acl.h"

// Like the vendor's, the conversions know neither infinity nor NaN: the largest exponent is an
// ordinary one when widening, and narrowing saturates.
float aclFloat16ToFloat(aclFloat16 value) {
  const int exponent = (value >> 10) & 0x1F;
  const int fraction = value & 0x3FF;
  const float magnitude = exponent == 0
                              ? std::ldexp(static_cast<float>(fraction), -24)
                              : std::ldexp(static_cast<float>(fraction | 0x400), exponent - 25);
  return (value & 0x8000) != 0 ? -magnitude : magnitude;
}

aclFloat16 aclFloatToFloat16(float value) {
  constexpr float kLargest = 65504;
  const float finite = std::fabs(value) < kLargest ? value : std::copysign(kLargest, value);
  return std::bit_cast<aclFloat16>(static_cast<_Float16>(finite));
}

size_t aclDataTypeSize(aclDataType dataType) {
  const auto is_one_of = [&](auto... types) { return ((dataType == types) || ...); };
  if (is_one_of(ACL_DT_UNDEFINED, ACL_STRING)) return 0;
  if (is_one_of(ACL_BOOL, ACL_UINT1, ACL_INT4, ACL_INT8, ACL_UINT8)) return 1;
  if (dataType >= ACL_HIFLOAT8 && dataType <= ACL_FLOAT8_E8M0) return 1;
  if (is_one_of(ACL_INT16, ACL_UINT16, ACL_FLOAT16, ACL_BF16)) return 2;
  if (is_one_of(ACL_INT32, ACL_UINT32, ACL_FLOAT, ACL_COMPLEX32)) return 4;
  // The vendor answers 8 for the formats of 4 and 6 bits too.
  return dataType == ACL_COMPLEX128 ? 16 : 8;
}
