// Normalization.
#pragma once

#include "foothill/ascendc/library/normalization/channels.h"
#include "foothill/ascendc/library/normalization/gradient.h"
#include "foothill/ascendc/library/normalization/layers.h"
#include "foothill/ascendc/library/normalization/welford.h"
