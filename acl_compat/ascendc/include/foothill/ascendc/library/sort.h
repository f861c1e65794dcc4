// Sorting and top-k.
#pragma once

#include "foothill/ascendc/library/sort/top_k.h"
