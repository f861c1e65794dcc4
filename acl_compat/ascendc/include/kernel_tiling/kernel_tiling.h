// The tiling structures of the high-level calls. Kernels include this whether or not they use one.
#pragma once

#include <cstdint>
#include <cstring>

namespace AscendC::tiling {

// Only GetTransposeTilingInfo and Transpose look inside. The size is the vendor's.
struct ConfusionTransposeTiling {
  uint32_t extents[4] = {};
  uint32_t unused[14] = {};
};

}  // namespace AscendC::tiling

using AscendC::tiling::ConfusionTransposeTiling;
