// Variables that live in global memory, such as an operator's `constexpr __gm__` table.
#pragma once

#include "acl_compat/toolchain/driver/rewriter/edits.h"
#include "acl_compat/toolchain/driver/rewriter/outline.h"

namespace foothill::driver {

// Follows each definition with a declaration that tells the runtime of the variable.
void ExposeGlobalVariables(const Tokens& tokens, const Outline& outline, Edits& edits);

}  // namespace foothill::driver
