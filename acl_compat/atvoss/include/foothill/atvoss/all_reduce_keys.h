// Selects the keys for any axes of an input with any strides.
#pragma once

#include "foothill/atvoss/reduce_keys.h"

FOOTHILL_SELECT_ALL_REDUCE_KEYS(FOOTHILL_ANY_STRIDES);
