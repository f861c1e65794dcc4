// Fills a tensor with zeros.
#ifndef FOOTHILL_ACLNNOP_ACLNN_ZERO_H_
#define FOOTHILL_ACLNNOP_ACLNN_ZERO_H_

#include "aclnn/aclnn_base.h"

FOOTHILL_ACL_BEGIN

// The storage between the elements of a strided view keeps its contents.
aclnnStatus aclnnInplaceZeroGetWorkspaceSize(aclTensor* selfRef, uint64_t* workspaceSize,
                                             aclOpExecutor** executor);
aclnnStatus aclnnInplaceZero(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                             aclrtStream stream);

FOOTHILL_ACL_END

#endif  // FOOTHILL_ACLNNOP_ACLNN_ZERO_H_
