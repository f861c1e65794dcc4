// Ascend C's basic API.
#pragma once

#include "foothill/ascendc/allocator.h"
#include "foothill/ascendc/arithmetic.h"
#include "foothill/ascendc/cache.h"
#include "foothill/ascendc/cast.h"
#include "foothill/ascendc/cross_core.h"
#include "foothill/ascendc/debug.h"
#include "foothill/ascendc/list_tensor.h"
#include "foothill/ascendc/pipe.h"
#include "foothill/ascendc/polled_sync.h"
#include "foothill/ascendc/scalar.h"
#include "foothill/ascendc/table.h"
#include "foothill/ascendc/tensor.h"
#include "foothill/ascendc/vector_modes.h"
#include "foothill/cce/dialect.h"
#include "foothill/cce/indices.h"
#include "foothill/cce/sync.h"
