// Mathematical functions.
#pragma once

#include "foothill/ascendc/library/math/cumsum.h"
#include "foothill/ascendc/library/math/functions.h"
#include "foothill/ascendc/library/math/irregular.h"

#if __NPU_ARCH__ == 3510
#include "foothill/ascendc/library/math/dav3510.h"
#endif
