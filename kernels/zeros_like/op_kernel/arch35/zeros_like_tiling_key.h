#pragma once

#include "ascendc/host_api/tiling/template_argument.h"

ASCENDC_TPL_ARGS_DECL(ZerosLike,
                      ASCENDC_TPL_UINT_DECL(kMode, ASCENDC_TPL_1_BW, ASCENDC_TPL_UI_LIST, 0, 1));

// The tiler always chooses mode 1.
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_UINT_SEL(kMode, ASCENDC_TPL_UI_LIST, 1)));
