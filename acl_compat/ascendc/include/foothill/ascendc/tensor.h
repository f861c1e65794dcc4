// Both kinds of tensor, and foothill::ascendc::AddressOf for each.
#pragma once

#include "foothill/ascendc/constants.h"
#include "foothill/ascendc/global_tensor.h"
#include "foothill/ascendc/local_tensor.h"
