// The choices of algorithm that dav-3510 offers. Here all of a function's give the same results.
#pragma once

#include <cstdint>

namespace AscendC {

#define FOOTHILL_ALGORITHMS(Name, kDefault, first, second) \
  enum class Name##Algo{first, second};                    \
  struct Name##Config {                                    \
    Name##Algo algo = Name##Algo::first;                   \
  };                                                       \
  inline constexpr Name##Config kDefault = {};

FOOTHILL_ALGORITHMS(Sin, defaultSinConfig, POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION)
FOOTHILL_ALGORITHMS(Cos, defaultCosConfig, POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION)
FOOTHILL_ALGORITHMS(Atan, defaultAtanConfig, TAYLOR_EXPANSION, POLYNOMIAL_APPROXIMATION)
FOOTHILL_ALGORITHMS(Tanh, DEFAULT_TANH_CONFIG, INTRINSIC, SUBSECTION_COMPENSATION)
FOOTHILL_ALGORITHMS(Erf, defaultErfConfig, PADE_APPROXIMATION, SUBSECTION_POLYNOMIAL_APPROXIMATION)
FOOTHILL_ALGORITHMS(Power, defaultPowerConfig, INTRINSIC, DOUBLE_FLOAT_TECH)

#undef FOOTHILL_ALGORITHMS

inline constexpr uint32_t FMOD_ITERATION_NUM_MAX = 11;
enum class FmodAlgo { NORMAL, ITERATION_COMPENSATION };
struct FmodConfig {
  FmodAlgo algo = FmodAlgo::NORMAL;
  uint32_t iterationNum = FMOD_ITERATION_NUM_MAX;
};
inline constexpr FmodConfig DEFAULT_FMOD_CONFIG = {};

}  // namespace AscendC
