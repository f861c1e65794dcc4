// How an aclnn function runs and fails.
#pragma once

#include "absl/functional/function_ref.h"
#include "aclnn/acl_meta.h"

namespace foothill::aclnn {

// Like acl::Call, but a refusal of the runtime's becomes ACLNN_ERR_RUNTIME_ERROR, and messages name
// the outermost such function of the thread.
aclnnStatus Call(const char* function, absl::FunctionRef<void()> body);

}  // namespace foothill::aclnn
