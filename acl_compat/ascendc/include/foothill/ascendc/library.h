// The high-level calls, other than Matmul. No header of the basic API includes one of these.
#pragma once

#include "foothill/ascendc/library/activation.h"
#include "foothill/ascendc/library/filter.h"
#include "foothill/ascendc/library/layout.h"
#include "foothill/ascendc/library/math.h"
#include "foothill/ascendc/library/normalization.h"
#include "foothill/ascendc/library/quantization.h"
#include "foothill/ascendc/library/reduce.h"
#include "foothill/ascendc/library/softmax.h"
#include "foothill/ascendc/library/sort.h"
