// For host code: the tilings and scratch sizes of the high-level calls.
#pragma once

// Programs print without including this themselves.
#include <iostream>

#include "foothill/library_tiling/activation.h"
#include "foothill/library_tiling/filter.h"
#include "foothill/library_tiling/layout.h"
#include "foothill/library_tiling/math.h"
#include "foothill/library_tiling/matmul.h"
#include "foothill/library_tiling/normalization.h"
#include "foothill/library_tiling/quantization.h"
#include "foothill/library_tiling/reduce.h"
#include "foothill/library_tiling/softmax.h"
#include "foothill/library_tiling/sort.h"
