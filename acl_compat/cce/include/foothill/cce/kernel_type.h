// Which cores a kernel runs on.
#pragma once

#include <cstdint>

enum KernelMetaType : uint8_t {
  KERNEL_TYPE_AIV_ONLY,
  KERNEL_TYPE_AIC_ONLY,
  KERNEL_TYPE_MIX_AIV_1_0,
  KERNEL_TYPE_MIX_AIC_1_0,
  KERNEL_TYPE_MIX_AIC_1_1,
  KERNEL_TYPE_MIX_AIC_1_2,
  KERNEL_TYPE_AICORE,
  KERNEL_TYPE_VECTORCORE,
  KERNEL_TYPE_MIX_AICORE,
  KERNEL_TYPE_MIX_VECTOR_CORE,
  KERNEL_TYPE_MAX,
};

namespace foothill {

// The cores in each block of a launch.
struct BlockCores {
  uint8_t cube;
  uint8_t vector;
};

inline constexpr BlockCores kVectorKernel{0, 1};
inline constexpr BlockCores kCubeKernel{1, 0};
inline constexpr BlockCores kMixKernel{1, 2};
inline constexpr BlockCores kMixOneToOneKernel{1, 1};

}  // namespace foothill
