#pragma once

#include <cstdint>

// The compile info that a caller of Dot's tiling function supplies. The tiler asks the platform.
struct DotCompileInfo {
  uint64_t coreNum = 0;
  uint64_t ubSize = 0;
};
