// The patterns of reductions as values, which host code and kernels both use.
#pragma once

#include <cstdint>

namespace AscendC {

// A letter for each axis: R is reduced, and A stays. The calls take only the first two.
enum class ReducePattern : uint32_t {
  AR,
  RA,
  R,
  ARA,
  ARAR,
  ARARA,
  ARARAR,
  ARARARA,
  ARARARAR,
  ARARARARA,
  RAR,
  RARA,
  RARAR,
  RARARA,
  RARARAR,
  RARARARA,
};

}  // namespace AscendC
