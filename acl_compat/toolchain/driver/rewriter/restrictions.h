// Refuses device code that the host would run but the vendor's compiler would not accept.
#pragma once

#include "acl_compat/toolchain/driver/rewriter/outline.h"

namespace foothill::driver {

// Throws Error at a word of the kernel language that only another chip has.
void CheckLanguage(const Tokens& tokens);

// Throws Error where the user's device code plainly allocates, throws or calls a host function.
// It goes by names alone, and lets pass whatever it cannot be sure of.
void CheckDeviceCode(const Tokens& tokens, const Outline& outline);

}  // namespace foothill::driver
