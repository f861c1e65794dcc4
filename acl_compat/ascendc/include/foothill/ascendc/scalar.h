// Helpers for single numbers.
#pragma once

#include "foothill/ascendc/traits.h"
#include "foothill/cce/numbers.h"

#ifndef likely
#define likely(condition) __builtin_expect(!!(condition), 1)
#endif
#ifndef unlikely
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#endif

using namespace foothill::built_in::numbers;

namespace AscendC {

constexpr uint32_t DivCeil(uint32_t value, uint32_t unit) { return (value + unit - 1) / unit; }
constexpr uint32_t ConstCeil(uint32_t value, uint32_t unit) { return DivCeil(value, unit); }
constexpr uint32_t Ceil(uint32_t value, uint32_t unit) { return DivCeil(value, unit); }
constexpr uint32_t AlignUp(uint32_t value, uint32_t unit) { return DivCeil(value, unit) * unit; }

constexpr int32_t CeilDivision(int32_t value, int32_t unit) {
  return unit == 0 ? 0 : static_cast<int32_t>((int64_t{value} + unit - 1) / unit);
}

template <int kBit>
int64_t GetBitCount(uint64_t value) {
  static_assert(kBit == 0 || kBit == 1, "a bit is 0 or 1");
  return __builtin_popcountll(kBit == 1 ? value : ~value);
}

// The position of the lowest such bit, or -1.
template <int kBit>
int64_t GetSFFValue(uint64_t value) {
  static_assert(kBit == 0 || kBit == 1, "a bit is 0 or 1");
  return __builtin_ffsll(static_cast<long long>(kBit == 1 ? value : ~value)) - 1;
}

inline int64_t CountLeadingZero(uint64_t value) { return value == 0 ? 64 : __builtin_clzll(value); }

// The sign bit itself does not count. Gives -1 if all bits are the same.
inline int64_t CountBitsCntSameAsSignBit(int64_t value) {
  return value == 0 || value == -1 ? -1 : __builtin_clrsbll(value);
}

inline bfloat16_t Cast(const float& value) { return value; }
inline float Cast(const bfloat16_t& value) { return value; }

// Superseded spellings.
template <int kBit>
int64_t ScalarGetCountOfValue(uint64_t value) {
  return GetBitCount<kBit>(value);
}
template <int kBit>
int64_t ScalarGetSFFValue(uint64_t value) {
  return GetSFFValue<kBit>(value);
}
inline int64_t ScalarCountLeadingZero(uint64_t value) { return CountLeadingZero(value); }
inline bfloat16_t ToBfloat16(const float& value) { return value; }
inline float ToFloat(const bfloat16_t& value) { return value; }

}  // namespace AscendC
