// Dot's keys: no element, one element, one core, and several cores.
#pragma once

#include "atvoss/reduce/reduce_tiling_key_decl.h"

ASCENDC_TPL_ARGS_DECL(Dot, REDUCE_TPL_KEY_DECL());

ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(REDUCE_TPL_KEY_SEL_EMPTY()),
                ASCENDC_TPL_ARGS_SEL(REDUCE_TPL_KEY_SEL_A()),
                ASCENDC_TPL_ARGS_SEL(REDUCE_TPL_KEY_SEL_AR_NORMAL()),
                ASCENDC_TPL_ARGS_SEL(REDUCE_TPL_KEY_SEL_AR_GROUP()));
