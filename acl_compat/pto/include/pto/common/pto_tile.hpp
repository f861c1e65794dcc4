#pragma once

#include "foothill/pto/global_tensor.h"
#include "foothill/pto/tile.h"
