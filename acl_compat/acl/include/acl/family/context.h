// Contexts.
#ifndef FOOTHILL_ACL_FAMILY_CONTEXT_H_
#define FOOTHILL_ACL_FAMILY_CONTEXT_H_

#include "handles.h"
#include "linkage.h"
#include "status.h"

FOOTHILL_ACL_BEGIN

aclError aclrtCreateContext(aclrtContext* context, int32_t deviceId);
aclError aclrtCtxGetCurrentDefaultStream(aclrtStream* stream);
aclError aclrtDestroyContext(aclrtContext context);
aclError aclrtGetCurrentContext(aclrtContext* context);
aclError aclrtGetPrimaryCtxState(int32_t deviceId, uint32_t* flags, int32_t* active);
aclError aclrtSetCurrentContext(aclrtContext context);

FOOTHILL_ACL_END

#endif  // FOOTHILL_ACL_FAMILY_CONTEXT_H_
