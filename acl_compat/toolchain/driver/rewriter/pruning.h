// Takes out of a unit the declarations that it does not need, so that the compiler is spared them.
#pragma once

#include "acl_compat/toolchain/driver/rewriter/edits.h"
#include "acl_compat/toolchain/driver/rewriter/outline.h"

namespace foothill::driver {

// Erases the declarations at namespace scope whose names no kernel reaches, directly or not. What
// it cannot read stays. Host functions that instantiate kernels stay too, but as inline functions,
// for which no code is generated.
void PruneToDeviceCode(const Tokens& tokens, Edits& edits);

// Erases those of the high-level library that the rest of the unit does not reach.
void PruneLibrary(const Tokens& tokens, const Outline& outline, Edits& edits);

}  // namespace foothill::driver
