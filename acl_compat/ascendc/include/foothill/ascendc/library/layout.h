// Padding, broadcast and transposes.
#pragma once

#include "foothill/ascendc/library/layout/regroup.h"
