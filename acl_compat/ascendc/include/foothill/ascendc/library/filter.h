// Selection, dropout and index generation.
#pragma once

#include "foothill/ascendc/library/filter/arange.h"
#include "foothill/ascendc/library/filter/dropout.h"
#include "foothill/ascendc/library/filter/masked_select.h"
