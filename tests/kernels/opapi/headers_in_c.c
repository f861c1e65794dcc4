/* The public headers are C99, and name each function as the library exports it. */
#include "aclnn/opdev/op_errno.h"
#include "aclnnop/aclnn_dot.h"
#include "aclnnop/aclnn_dynamic_quant.h"
#include "aclnnop/aclnn_zero.h"

aclnnStatus (*const kSecondCalls[])(void*, uint64_t, aclOpExecutor*, aclrtStream) = {
    aclnnDot, aclnnInplaceZero, aclnnDynamicQuant, aclnnDynamicQuantV2};
