#pragma once

#include "foothill/cce/types.h"

namespace Mki {

using bf16_t = ::bfloat16_t;

}  // namespace Mki
