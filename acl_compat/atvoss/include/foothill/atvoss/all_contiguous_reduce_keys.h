// Selects the keys for any axes of a contiguous input.
#pragma once

#include "foothill/atvoss/reduce_keys.h"

FOOTHILL_SELECT_ALL_REDUCE_KEYS(FOOTHILL_CONTIGUOUS);
