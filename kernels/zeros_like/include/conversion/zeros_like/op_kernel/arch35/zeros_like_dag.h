// The path by which the vendor's tiling function includes this header.
#pragma once

#include "../../../../../op_kernel/arch35/zeros_like_dag.h"
