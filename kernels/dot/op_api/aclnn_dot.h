// The dot product of two vectors.
#ifndef FOOTHILL_ACLNNOP_ACLNN_DOT_H_
#define FOOTHILL_ACLNNOP_ACLNN_DOT_H_

#include "aclnn/aclnn_base.h"

FOOTHILL_ACL_BEGIN

// `self` and `tensor` have one dimension and the same length, and `out` has none. All are of one
// type: float, float16, bfloat16, int32, int8 or uint8. Floats are added in float; integers wrap.
aclnnStatus aclnnDotGetWorkspaceSize(const aclTensor* self, const aclTensor* tensor, aclTensor* out,
                                     uint64_t* workspaceSize, aclOpExecutor** executor);
aclnnStatus aclnnDot(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                     aclrtStream stream);

FOOTHILL_ACL_END

#endif  // FOOTHILL_ACLNNOP_ACLNN_DOT_H_
