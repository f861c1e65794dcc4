// Quantisation.
#pragma once

#include "foothill/ascendc/library/quantization/anti_quant.h"
#include "foothill/ascendc/library/quantization/by_policy.h"
#include "foothill/ascendc/library/quantization/dequant.h"
#include "foothill/ascendc/library/quantization/quant.h"
