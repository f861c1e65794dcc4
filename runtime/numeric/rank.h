// One order for the elements of every type, for picking the largest or the smallest.
#pragma once

#include <cstdint>
#include <type_traits>

#include "runtime/numeric/order.h"

namespace foothill::numeric {

// The higher, the sooner the value is picked. A NaN comes first either way, and the zeros tie.
template <class T>
uint64_t RankOf(T value, bool largest) {
  if constexpr (std::is_same_v<T, BFloat16>) {
    return RankOf(ToFloat(value), largest);
  } else if constexpr (kIsFloat<T>) {
    const int32_t order = OrderOf(value);
    return order == kNanOrder ? UINT64_MAX : RankOf(order, largest);
  } else {
    constexpr uint64_t kBias = std::is_signed_v<T> ? uint64_t{1} << 63 : 0;
    const uint64_t ascending = static_cast<uint64_t>(value) ^ kBias;
    return largest ? ascending : ~ascending;
  }
}

}  // namespace foothill::numeric
