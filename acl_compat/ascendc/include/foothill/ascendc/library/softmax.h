// The softmax family.
#pragma once

#include "foothill/ascendc/library/softmax/flash.h"
#include "foothill/ascendc/library/softmax/gradient.h"
#include "foothill/ascendc/library/softmax/whole_rows.h"
