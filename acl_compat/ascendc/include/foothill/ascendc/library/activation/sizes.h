// The scratch memory that the activations need on dav-2201. The regular ones are in
// math/functions.def.
#pragma once

#include "foothill/ascendc/library/math/sizes.h"

namespace foothill::ascendc {

inline constexpr FunctionScratch kGeluScratch = FloatTemporaries(3, 3);
inline constexpr FunctionScratch kSwiGluScratch = Temporaries(6, 0);

}  // namespace foothill::ascendc
