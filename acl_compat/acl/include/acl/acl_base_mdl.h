// Tensor descriptions. Foothill does not run offline models.
#ifndef FOOTHILL_ACL_ACL_BASE_MDL_H_
#define FOOTHILL_ACL_ACL_BASE_MDL_H_

#include "acl_base_rt.h"
#include "family/tensor_description.h"

#endif  // FOOTHILL_ACL_ACL_BASE_MDL_H_
