// Programs include this by habit. Foothill does not run offline models.
#ifndef FOOTHILL_ACL_ACL_MDL_H_
#define FOOTHILL_ACL_ACL_MDL_H_

#include "acl_rt.h"

#endif  // FOOTHILL_ACL_ACL_MDL_H_
