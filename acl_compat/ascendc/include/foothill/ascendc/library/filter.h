// Selection, dropout and index generation.
#pragma once

#include "foothill/ascendc/library/filter/arange.h"
#include "foothill/ascendc/library/filter/dropout.h"
#include "foothill/ascendc/library/filter/masked_select.h"

#if __NPU_ARCH__ == 3510
#include "foothill/ascendc/library/filter/random.h"
#endif
