// The values of integer constants in preprocessed source.
#pragma once

#include <cstdint>
#include <vector>

#include "acl_compat/toolchain/driver/rewriter/tokens.h"

namespace foothill::opbuild {

// The arguments in the parentheses that start at `open`, without the empty ones.
std::vector<driver::Range> ArgumentsAt(const driver::Tokens& tokens, size_t open);

// Knows literals, arithmetic and bit operators, and the constants and enumerators of the same
// source. Throws driver::Error, with the file and line, for anything else.
uint64_t Evaluate(const driver::Tokens& tokens, driver::Range expression);

}  // namespace foothill::opbuild
