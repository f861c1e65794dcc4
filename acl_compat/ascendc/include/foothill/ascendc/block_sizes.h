// The named constants that both kernels and their tiling functions use.
#pragma once

#include <cstdint>

namespace AscendC {

inline constexpr uint16_t ONE_BLK_SIZE = 32;
inline constexpr int32_t BLOCK_CUBE = 16;
inline constexpr int32_t CUBE_MAX_SIZE = 256;

}  // namespace AscendC
