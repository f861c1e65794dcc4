// The sizes of element types, and conversions of half precision on the host.
#include <bit>

#include "acl/acl.h"

float aclFloat16ToFloat(aclFloat16 value) { return std::bit_cast<_Float16>(value); }

aclFloat16 aclFloatToFloat16(float value) {
  return std::bit_cast<aclFloat16>(static_cast<_Float16>(value));
}
