// Sorting and top-k.
#pragma once

#include "foothill/ascendc/library/sort/top_k.h"

#if __NPU_ARCH__ == 3510
#include "foothill/ascendc/library/sort/whole.h"
#endif
