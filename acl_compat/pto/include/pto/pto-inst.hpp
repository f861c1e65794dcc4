// PTO's tiles and instructions. The names in foothill/pto/table.def are all that it has.
#pragma once

#include "foothill/pto/assign.h"
#include "foothill/pto/elementwise.h"
#include "foothill/pto/load_store.h"
