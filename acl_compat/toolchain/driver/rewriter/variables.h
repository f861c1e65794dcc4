// Variables of which each core has its own: those in on-chip memory, and __BLOCK_LOCAL__ ones.
//
// The declaration becomes the member of a struct, which cce/variables.h places at run time. In a
// function the name is then a reference. At namespace scope it is a function, which every use
// calls.
#pragma once

#include "acl_compat/toolchain/driver/rewriter/edits.h"
#include "acl_compat/toolchain/driver/rewriter/outline.h"

namespace foothill::driver {

// Call this after the edits to qualifiers. Throws Error for a declaration that has no meaning.
void RewriteCoreVariables(const Tokens& tokens, const Outline& outline, Edits& edits);

}  // namespace foothill::driver
