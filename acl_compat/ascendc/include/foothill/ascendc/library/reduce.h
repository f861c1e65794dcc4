// Reductions.
#pragma once

#include "foothill/ascendc/library/reduce/by_pattern.h"
#include "foothill/ascendc/library/reduce/sum.h"
