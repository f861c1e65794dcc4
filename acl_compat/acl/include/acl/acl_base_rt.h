// Handles, data types and the calls that need no device.
#ifndef FOOTHILL_ACL_ACL_BASE_RT_H_
#define FOOTHILL_ACL_ACL_BASE_RT_H_

#include "family/base_queries.h"
#include "family/data_types.h"
#include "family/handles.h"
#include "family/status.h"

#endif  // FOOTHILL_ACL_ACL_BASE_RT_H_
