// The raw intrinsics of dav-2201, in groups: the namespaces under foothill::built_in. The driver
// opens a group to the device functions that call into it, and drops the groups that a file does
// not use. So their short names cost other files nothing, and never meet those of host code.
#pragma once

#include "foothill/cce/intrinsics/arithmetic.h"
#include "foothill/cce/intrinsics/conversion.h"
#include "foothill/cce/intrinsics/copy.h"
#include "foothill/cce/intrinsics/cube.h"
#include "foothill/cce/intrinsics/rearrangement.h"
#include "foothill/cce/intrinsics/scalar.h"
#include "foothill/cce/intrinsics/selection.h"
#include "foothill/cce/numbers.h"
