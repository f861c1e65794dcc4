// The broadcast tiler, and the headers that operators expect to come with it.
#pragma once

#include <cmath>
#include <map>
#include <set>

#include "foothill/atvoss/broadcast_tiler.h"
#include "foothill/gert/platform_util.h"
#include "foothill/gert/shape_util.h"
#include "log/log.h"
