// PTO's tiles and instructions. The names in foothill/pto/table.def are all that it has.
#pragma once

#include "foothill/pto/assign.h"
#include "foothill/pto/compare.h"
#include "foothill/pto/composite.h"
#include "foothill/pto/convert.h"
#include "foothill/pto/cube_moves.h"
#include "foothill/pto/elementwise.h"
#include "foothill/pto/expand.h"
#include "foothill/pto/extract_pair.h"
#include "foothill/pto/generate.h"
#include "foothill/pto/img2col.h"
#include "foothill/pto/load_store.h"
#include "foothill/pto/matmul.h"
#include "foothill/pto/pipe.h"
#include "foothill/pto/reduce.h"
#include "foothill/pto/sync_all.h"
#include "foothill/pto/view.h"
