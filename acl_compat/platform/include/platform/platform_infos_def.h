#pragma once

#include <functional>
#include <set>

#include "foothill/platform/platform_infos.h"

// Programs that include this header rely on these.
using std::map;
using std::string;
using std::vector;
