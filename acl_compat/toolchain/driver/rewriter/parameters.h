// Lists of declarators: the parameters of a function or a template, and variables.
#pragma once

#include <vector>

#include "acl_compat/toolchain/driver/rewriter/tokens.h"

namespace foothill::driver {

struct Declarator {
  Range tokens;  // Without any `= value`.
  bool has_value = false;
  bool is_pack = false;
  bool is_indirect = false;  // A pointer or a reference.
  size_t name = kNone;
  size_t name_goes_before = kNone;  // Where it has none.
};

enum class ListKind { kFunction, kTemplate, kVariables };

// Splits a list at its commas. `(void)` has no entries.
std::vector<Declarator> ReadDeclarators(const Tokens& tokens, Range list, ListKind kind);

// The name that a declaration of a function or a variable declares first, or its `operator`. kNone
// if there is none in `range`, or if it stands in parentheses.
size_t DeclaredName(const Tokens& tokens, Range range);

// The `>` that closes the `<` at `open`, else kNone. It lies before `limit`.
size_t ClosingAngle(const Tokens& tokens, size_t open, size_t limit);

}  // namespace foothill::driver
