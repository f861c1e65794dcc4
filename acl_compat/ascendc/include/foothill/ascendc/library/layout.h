// Padding, broadcast and transposes.
#pragma once

#include "foothill/ascendc/library/layout/broadcast.h"
#include "foothill/ascendc/library/layout/pad.h"
#include "foothill/ascendc/library/layout/regroup.h"
#include "foothill/ascendc/library/layout/trans_data.h"
