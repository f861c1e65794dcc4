// Kernel launches as tasks, and the time limits of tasks.
#pragma once

#include "acl_compat/acl/streams.h"
#include "runtime/abi/launch.h"

namespace foothill::acl {

// Refuses what Launch::Create would not accept.
void CheckLaunch(const abi::LaunchRequest& request);

// The same, for a launch that is about to be submitted to `stream`.
void CheckLaunch(const abi::LaunchRequest& request, const Stream& stream);

// As aclrtSetOpExecuteTimeOut and its relatives last set it.
stream::Clock::duration KernelTimeLimit();

}  // namespace foothill::acl
