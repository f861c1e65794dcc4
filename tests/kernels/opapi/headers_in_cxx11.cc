// The public headers are C++11.
#include "aclnn/opdev/op_errno.h"
#include "aclnnop/aclnn_dot.h"
#include "aclnnop/aclnn_dynamic_quant.h"
#include "aclnnop/aclnn_zero.h"

static_assert(__cplusplus == 201103L && OK == ACLNN_SUCCESS, "");
