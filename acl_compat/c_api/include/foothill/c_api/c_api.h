// The C API of dav-2201. Each call is one raw intrinsic, whose name its findings carry.
#pragma once

#include "foothill/cce/dialect.h"

#if __NPU_ARCH__ == 2201
#include "foothill/c_api/arithmetic.h"
#include "foothill/c_api/conversion.h"
#include "foothill/c_api/copy.h"
#include "foothill/c_api/cube.h"
#include "foothill/c_api/rearrangement.h"
#include "foothill/c_api/scalar.h"
#include "foothill/c_api/selection.h"
#else
#error "the Ascend 950's C API is not supported yet"
#endif
