// Programs include this by habit. Foothill does not run single operators by name.
#ifndef FOOTHILL_ACL_ACL_OP_H_
#define FOOTHILL_ACL_ACL_OP_H_

#include "acl_rt.h"

#endif  // FOOTHILL_ACL_ACL_OP_H_
