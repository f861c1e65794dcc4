// Makes the raw intrinsics global, for a plain compiler. Under the driver they are built in.
#pragma once

#include "foothill/cce/dialect.h"
#include "foothill/cce/intrinsics.h"

#ifndef __FOOTHILL_CC__
using namespace foothill::built_in::arithmetic;
using namespace foothill::built_in::conversion;
using namespace foothill::built_in::copy;
using namespace foothill::built_in::cube;
using namespace foothill::built_in::numbers;
using namespace foothill::built_in::rearrangement;
using namespace foothill::built_in::scalar;
using namespace foothill::built_in::selection;
#endif
