// Reductions.
#pragma once

#include "foothill/ascendc/library/reduce/extremes.h"
#include "foothill/ascendc/library/reduce/sum.h"
