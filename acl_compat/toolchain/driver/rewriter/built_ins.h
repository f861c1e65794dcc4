// The functions that the vendor's compiler has built in, which foothill/cce/intrinsics.h defines.
#pragma once

#include "acl_compat/toolchain/driver/rewriter/edits.h"
#include "acl_compat/toolchain/driver/rewriter/outline.h"

namespace foothill::driver {

// Opens each namespace under foothill::built_in to the device functions that call one of its
// functions, and empties those that nothing names.
void OpenBuiltIns(const Tokens& tokens, const Outline& outline, Edits& edits);

}  // namespace foothill::driver
