// Names that the vendor does not document, but that published operators use.
#pragma once

#include "foothill/cce/types.h"

// Hints to the vendor's build and to its instruction cache.
#define PRELOAD(length) static_cast<void>(length)
#define ENABLE_DETERMINISTIC()

namespace AscendC {

// The cross-core flags that SyncAll takes.
inline constexpr uint16_t SYNC_AIC_FLAG = 11;
inline constexpr uint16_t SYNC_AIV_FLAG = 12;
inline constexpr uint16_t SYNC_AIC_AIV_FLAG = 13;
inline constexpr uint16_t SYNC_AIV_ONLY_ALL = 14;

// The second argument of ffts_cross_core_sync.
constexpr uint16_t GetffstMsg(uint16_t mode, uint16_t id) {
  return static_cast<uint16_t>((id & 15) << 8 | (mode & 3) << 4 | 1);
}

template <class T>
uint64_t GetScalarBitcodeValue(T value) {
  return foothill::cce::BitsOfScalar(value);
}

// The same bits as another type of that size.
template <class From, class To>
To GetScalarBitcodeValue(From value) {
  return __builtin_bit_cast(To, value);
}

// Tells the vendor's bounds checker about a range. Foothill knows every allocation already.
template <class T>
void OOMCheckAddrRange(T* /*start*/, uint64_t /*bytes*/) {}

}  // namespace AscendC
