// References for the 16-bit floats, which share no code with the runtime's.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "acl/acl.h"

namespace foothill::testing {

// `type` is ACL_FLOAT16 or ACL_BF16.
inline float Widen(aclDataType type, uint16_t bits) {
  return type == ACL_BF16 ? std::bit_cast<float>(uint32_t{bits} << 16)
                          : static_cast<float>(std::bit_cast<_Float16>(bits));
}

inline uint16_t Narrow(aclDataType type, float value) {
  if (type != ACL_BF16) return std::bit_cast<uint16_t>(static_cast<_Float16>(value));
  const auto bits = std::bit_cast<uint32_t>(value);
  return std::isnan(value) ? 0x7FC0 : (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
}

}  // namespace foothill::testing
