// What every aclnn operator's header includes.
#ifndef FOOTHILL_ACLNN_ACLNN_BASE_H_
#define FOOTHILL_ACLNN_ACLNN_BASE_H_

#include "aclnn/acl_meta.h"

FOOTHILL_ACL_BEGIN

// Operators need neither call. The file at `configPath`, which may be null, can only turn on checks
// that Foothill makes anyway, so it must be readable but has no effect.
aclnnStatus aclnnInit(const char* configPath);
aclnnStatus aclnnFinalize(void);

FOOTHILL_ACL_END

#endif  // FOOTHILL_ACLNN_ACLNN_BASE_H_
