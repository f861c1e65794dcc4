#pragma once

#include "foothill/mki/checked_vector.h"

namespace atb {

inline constexpr size_t MAX_SVECTOR_SIZE = 256;
inline constexpr size_t DEFAULT_SVECTOR_SIZE = 64;

using foothill::mki::MaxSizeExceeded;

template <class T>
using SVector = foothill::mki::CheckedVector<T, MAX_SVECTOR_SIZE>;

}  // namespace atb
