// The reduce tiler, and the headers that operators expect to come with it.
#pragma once

#include <cmath>
#include <map>
#include <memory>

#include "ascendc/host_api/tiling/template_argument.h"
#include "foothill/atvoss/reduce_tiler.h"
#include "foothill/gert/platform_util.h"
#include "log/log.h"
#include "register/tilingdata_base.h"

// Packs a ReduceTilingKey, and then the values of any fields that the operator declares after it.
#define GEN_REDUCE_TILING_KEY(result, ...) result = FOOTHILL_PACK_REDUCE_KEY(__VA_ARGS__, )
#define FOOTHILL_PACK_REDUCE_KEY(key, ...)                                   \
  GET_TPL_TILING_KEY((key).isContiguous, (key).patternID, (key).loopARCount, \
                     (key).loopInnerARCount, __VA_ARGS__)
