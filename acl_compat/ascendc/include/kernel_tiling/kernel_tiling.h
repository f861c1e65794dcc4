// The tiling structures of the high-level calls. Kernels include this whether or not they use one.
#pragma once

#include <cstdint>
#include <cstring>

#define FOOTHILL_TILING(Name, fields) \
  namespace AscendC::tiling {         \
  struct Name {                       \
    fields                            \
  };                                  \
  }                                   \
  using AscendC::tiling::Name;
#define FOOTHILL_FIELD(Type, name) Type name = 0;
#include "foothill/ascendc/library/tilings.def"
#undef FOOTHILL_FIELD
#undef FOOTHILL_TILING
