// The runtime: devices, streams, memory, kernels and models.
#ifndef FOOTHILL_ACL_ACL_RT_H_
#define FOOTHILL_ACL_ACL_RT_H_

#include "acl_base.h"
#include "acl_rt_allocator.h"
#include "family/buffer.h"
#include "family/cache.h"
#include "family/context.h"
#include "family/copy.h"
#include "family/device.h"
#include "family/dump_control.h"
#include "family/event.h"
#include "family/failure.h"
#include "family/group.h"
#include "family/kernel.h"
#include "family/lifecycle.h"
#include "family/managed_memory.h"
#include "family/memory.h"
#include "family/model.h"
#include "family/notify.h"
#include "family/sharing.h"
#include "family/stream.h"
#include "family/task.h"
#include "family/virtual_memory.h"

#endif  // FOOTHILL_ACL_ACL_RT_H_
