// Sorting and top-k, for host code.
#pragma once

#include "foothill/library_tiling/common.h"

namespace AscendC {

enum class SortType { RADIX_SORT, MERGE_SORT };
struct SortConfig {
  SortType type = SortType::RADIX_SORT;
  bool isDescend = false;
  bool hasSrcIndex = false;
  bool hasDstIndex = false;
};

// This belongs to the Sort of later chips. As the vendor's does, it says so and returns.
inline void GetSortMaxMinTmpSize(const TensorShape&, TensorDataType, TensorDataType, bool,
                                 const SortConfig&, uint32_t& most, uint32_t& least) {
  std::fputs("GetSortMaxMinTmpSize: dav-2201 has no Sort with a SortConfig, so the size is 0\n",
             stderr);
  most = least = 0;
}

}  // namespace AscendC
