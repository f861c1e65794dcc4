// Cuts a rewritten unit down to what its device code needs, which is what makes a twin cheap.
#pragma once

#include "acl_compat/toolchain/driver/rewriter/edits.h"

namespace foothill::driver {

// Erases the declarations at namespace scope whose names no kernel reaches, directly or not. What
// it cannot read stays. Host functions that instantiate kernels stay too, but as inline functions,
// for which no code is generated.
void PruneToDeviceCode(const Tokens& tokens, Edits& edits);

}  // namespace foothill::driver
