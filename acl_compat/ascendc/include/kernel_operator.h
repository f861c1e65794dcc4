// Ascend C's basic API.
#pragma once

#include "foothill/ascendc/table.h"
#include "foothill/ascendc/tensor.h"
#include "foothill/cce/dialect.h"
#include "foothill/cce/indices.h"
#include "foothill/cce/sync.h"
