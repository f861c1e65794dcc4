// Where every kind of launch enters the runtime.
#pragma once

#include "runtime/abi/launch.h"

namespace foothill::cce {

// Queues the launch on `stream`, an aclrtStream, or on the current context's default stream if that
// is null. Returns an aclError. A refused launch also sets the thread's last error and is reported
// on stderr, because `<<<>>>` has no result.
FOOTHILL_API int Submit(const abi::LaunchRequest& request, void* stream);

// Runs the launch to its end, outside any stream; no device need be set. Returns the aclError that
// a synchronize would.
FOOTHILL_API int RunToCompletion(const abi::LaunchRequest& request);

}  // namespace foothill::cce
