// Quantizes each row of a tensor with a scale of its own.
#ifndef FOOTHILL_ACLNNOP_ACLNN_DYNAMIC_QUANT_H_
#define FOOTHILL_ACLNNOP_ACLNN_DYNAMIC_QUANT_H_

#include "aclnn/aclnn_base.h"
#include "aclnnop/aclnn_dynamic_quant_v2.h"

FOOTHILL_ACL_BEGIN

// `x` is float16 or bfloat16, with 2 to 8 dimensions. `smoothScalesOptional`, unless null, is one
// such row, by which every row is multiplied first. `yOut` has the shape of `x`, and is int8, int4,
// either float8 or hifloat8; or it is int32, each of which holds eight int4. `scaleOut` is float,
// without the last dimension: the row's largest magnitude over the largest value of y's type.
aclnnStatus aclnnDynamicQuantGetWorkspaceSize(const aclTensor* x,
                                              const aclTensor* smoothScalesOptional,
                                              const aclTensor* yOut, const aclTensor* scaleOut,
                                              uint64_t* workspaceSize, aclOpExecutor** executor);
aclnnStatus aclnnDynamicQuant(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                              aclrtStream stream);

FOOTHILL_ACL_END

#endif  // FOOTHILL_ACLNNOP_ACLNN_DYNAMIC_QUANT_H_
