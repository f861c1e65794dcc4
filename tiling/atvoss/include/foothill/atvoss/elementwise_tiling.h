// The elementwise tiler, and the headers that operators expect to come with it.
#pragma once

#include <cmath>

#include "foothill/atvoss/elementwise_tiler.h"
#include "log/log.h"
#include "register/tilingdata_base.h"
