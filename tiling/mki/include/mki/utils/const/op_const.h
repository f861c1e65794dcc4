#pragma once

#include <cstddef>
#include <cstdint>

namespace Mki {

inline constexpr size_t DIM_0 = 0, DIM_1 = 1, DIM_2 = 2, DIM_3 = 3, DIM_4 = 4;
inline constexpr size_t DIM_5 = 5, DIM_6 = 6, DIM_7 = 7, DIM_8 = 8, DIM_9 = 9;
inline constexpr size_t NZ_DIM = 4;
inline constexpr int64_t FP16_ALIGN_NUM = 16;

}  // namespace Mki
