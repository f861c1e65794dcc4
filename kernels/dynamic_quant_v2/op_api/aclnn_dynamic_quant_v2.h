// aclnnDynamicQuant with groups of rows, and with an asymmetric form.
#ifndef FOOTHILL_ACLNNOP_ACLNN_DYNAMIC_QUANT_V2_H_
#define FOOTHILL_ACLNNOP_ACLNN_DYNAMIC_QUANT_V2_H_

#include "aclnn/aclnn_base.h"

FOOTHILL_ACL_BEGIN

// `groupIndexOptional`, unless null, is int32 with the ascending ends of 1 to 1024 groups of rows,
// and `smoothScalesOptional` then has a row for each group. `dstType` is the type of `yOut`.
// `offsetOut` is null, or is like `scaleOut` and selects y = x / scale + offset, which maps the
// row's least and greatest values to those of y's type.
aclnnStatus aclnnDynamicQuantV2GetWorkspaceSize(
    const aclTensor* x, const aclTensor* smoothScalesOptional, const aclTensor* groupIndexOptional,
    int64_t dstType, const aclTensor* yOut, const aclTensor* scaleOut, const aclTensor* offsetOut,
    uint64_t* workspaceSize, aclOpExecutor** executor);
aclnnStatus aclnnDynamicQuantV2(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                aclrtStream stream);

FOOTHILL_ACL_END

#endif  // FOOTHILL_ACLNNOP_ACLNN_DYNAMIC_QUANT_V2_H_
