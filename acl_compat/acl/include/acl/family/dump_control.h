// Dumps of a model's tensors.
#ifndef FOOTHILL_ACL_FAMILY_DUMP_CONTROL_H_
#define FOOTHILL_ACL_FAMILY_DUMP_CONTROL_H_

#include "linkage.h"
#include "status.h"

FOOTHILL_ACL_BEGIN

aclError aclmdlFinalizeDump(void);
aclError aclmdlInitDump(void);
aclError aclmdlSetDump(const char* dumpCfgPath);

FOOTHILL_ACL_END

#endif  // FOOTHILL_ACL_FAMILY_DUMP_CONTROL_H_
