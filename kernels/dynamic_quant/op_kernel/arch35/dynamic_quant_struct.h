// The template arguments of the DynamicQuant kernels, and the combinations that are built.
#pragma once

#include "ascendc/host_api/tiling/template_argument.h"

// Whether whole rows fit in UB, and whether each group of rows has its own smooth scales.
#define TPL_COMMON_FULL_LOAD 0
#define TPL_COMMON_LARGE_SHAPE 1
#define TPL_MOE_FULL_LOAD 2
#define TPL_MOE_LARGE_SHAPE 3
#define TPL_EMPTY_TENSOR 6

// DynamicQuantV2 builds the asymmetric kernels instead.
#ifndef DYNAMIC_QUANT_IS_SYMMETRIC
#define DYNAMIC_QUANT_IS_SYMMETRIC 1
#endif

#define DYNAMIC_QUANT_LIST(...) ASCENDC_TPL_UI_LIST, __VA_ARGS__
#define DYNAMIC_QUANT_SELECT(double_buffers, mode, smooth, symmetric)                  \
  ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_UINT_SEL(useDb, DYNAMIC_QUANT_LIST double_buffers), \
                       ASCENDC_TPL_UINT_SEL(quantMode, ASCENDC_TPL_UI_LIST, mode),     \
                       ASCENDC_TPL_UINT_SEL(hasSmooth, DYNAMIC_QUANT_LIST smooth),     \
                       ASCENDC_TPL_UINT_SEL(isSymmetrical, ASCENDC_TPL_UI_LIST, symmetric))

namespace DynamicQuantOp {

ASCENDC_TPL_ARGS_DECL(DynamicQuant, ASCENDC_TPL_UINT_DECL(useDb, 1, ASCENDC_TPL_UI_LIST, 0, 1),
                      ASCENDC_TPL_UINT_DECL(quantMode, 4, ASCENDC_TPL_UI_RANGE, 1, 0, 9),
                      ASCENDC_TPL_UINT_DECL(hasSmooth, 1, ASCENDC_TPL_UI_LIST, 0, 1),
                      ASCENDC_TPL_UINT_DECL(isSymmetrical, 1, ASCENDC_TPL_UI_LIST, 0, 1));

ASCENDC_TPL_SEL(DYNAMIC_QUANT_SELECT((0, 1), TPL_COMMON_FULL_LOAD, (0, 1),
                                     DYNAMIC_QUANT_IS_SYMMETRIC),
                DYNAMIC_QUANT_SELECT((1), TPL_COMMON_LARGE_SHAPE, (0, 1),
                                     DYNAMIC_QUANT_IS_SYMMETRIC),
                DYNAMIC_QUANT_SELECT((0, 1), TPL_MOE_FULL_LOAD, (1), DYNAMIC_QUANT_IS_SYMMETRIC),
                DYNAMIC_QUANT_SELECT((1), TPL_MOE_LARGE_SHAPE, (1), DYNAMIC_QUANT_IS_SYMMETRIC),
                DYNAMIC_QUANT_SELECT((0), TPL_EMPTY_TENSOR, (0), 0));

}  // namespace DynamicQuantOp
