// Rewrites `kernel<<<config>>>(arguments)` as `(PendingLaunch(config), kernel(arguments))`.
#pragma once

#include "acl_compat/toolchain/driver/rewriter/edits.h"
#include "acl_compat/toolchain/driver/rewriter/kernels.h"

namespace foothill::driver {

// Call this after the edits to qualifiers. Throws Error for a launch that lacks one of its parts.
// With `has_value`, a launch gives its error code, as a generated launcher does.
void RewriteLaunches(const Tokens& tokens, const Kernels& kernels, bool has_value, Edits& edits);

}  // namespace foothill::driver
