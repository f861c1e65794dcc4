// Variables of which the program has one, such as an operator's `constexpr __gm__` table.
#pragma once

#include "acl_compat/toolchain/driver/rewriter/edits.h"
#include "acl_compat/toolchain/driver/rewriter/outline.h"

namespace foothill::driver {

// Follows each definition with a declaration that tells the runtime of the variable.
void ExposeGlobalVariables(const Tokens& tokens, const Outline& outline, Edits& edits);

// Keeps the compiler from folding or splitting the user's static variables, as it may when it sees
// all their uses. A twin has only some of those, and shares the variables.
void PinPrivateVariables(const Tokens& tokens, const Outline& outline, Edits& edits);

}  // namespace foothill::driver
