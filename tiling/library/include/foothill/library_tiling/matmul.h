// Matmul, for host code.
#pragma once

#include "foothill/library_tiling/common.h"
