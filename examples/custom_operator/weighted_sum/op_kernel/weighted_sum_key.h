// The kernel's template arguments, and the instances to build. Host and kernel both include this.
#pragma once

#include "ascendc/host_api/tiling/template_argument.h"

ASCENDC_TPL_ARGS_DECL(WeightedSum, ASCENDC_TPL_BOOL_DECL(kWeighted, 0, 1));

ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_BOOL_SEL(kWeighted, 0, 1)));
