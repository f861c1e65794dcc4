#pragma once

#include "foothill/mki/checked_vector.h"
#include "mki/utils/compare/compare.h"

namespace Mki {

inline constexpr size_t MAX_SVECTOR_SIZE = 256;
inline constexpr size_t DEFAULT_SVECTOR_SIZE = 48;

using foothill::mki::MaxSizeExceeded;

template <class T, size_t kMost = DEFAULT_SVECTOR_SIZE>
using SVector = foothill::mki::CheckedVector<T, kMost>;

template <class T>
using MiniVector = SVector<T, 8>;

}  // namespace Mki
