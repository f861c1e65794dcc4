#pragma once

#include "ascendc/host_api/tiling/template_argument.h"

ASCENDC_TPL_ARGS_DECL(Scale, ASCENDC_TPL_UINT_DECL(kFactor, 4, ASCENDC_TPL_UI_MIX, 1, 1, 3, 10),
                      ASCENDC_TPL_DATATYPE_DECL(Out, ASCENDC_TPL_OUTPUT(0)));

// The factor 2 is declared, but not built.
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_UINT_SEL(kFactor, ASCENDC_TPL_UI_LIST, 1, 3, 10),
                                     ASCENDC_TPL_DATATYPE_SEL(Out, C_DT_INT32, C_DT_FLOAT),
                                     ASCENDC_TPL_KERNEL_TYPE_SEL(ASCENDC_TPL_AIV_ONLY)));
