// Programs include this by habit. Foothill does not compile single operators at run time.
#ifndef FOOTHILL_ACL_ACL_OP_COMPILER_H_
#define FOOTHILL_ACL_ACL_OP_COMPILER_H_

#include "acl_op.h"

#endif  // FOOTHILL_ACL_ACL_OP_COMPILER_H_
