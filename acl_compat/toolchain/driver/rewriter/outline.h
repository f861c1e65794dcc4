// As much of a unit's structure as can be told from its tokens, without looking names up.
#pragma once

#include <vector>

#include "acl_compat/toolchain/driver/rewriter/tokens.h"

namespace foothill::driver {

// A declaration, read as a function's. Each index is kNone where that part is missing.
struct Declaration {
  Range tokens;
  size_t name = kNone;
  size_t parameters = kNone;  // The opening parenthesis.
  size_t body = kNone;        // The opening brace, of a function or of a class.
  bool in_unnamed_namespace = false;
};

struct Outline {
  // Those at namespace scope, in order.
  std::vector<Declaration> declarations;
  // Kernels and device functions at any scope, in order, but none that lies within another. Their
  // tokens begin at the first word that says so.
  std::vector<Declaration> device_functions;
};

Outline MakeOutline(const Tokens& tokens);

// The number of tokens in the `[aicore]` or `[host, aicore]` at `i`, or in what `__simd_vf__` and
// `__simd_callee__` expand to. It is 0 if there is none or the brackets are C++'s own.
size_t DeviceMarkerLength(const Tokens& tokens, size_t i);

// The first of `words` among the declaration's tokens that lie outside all brackets, else kNone.
size_t FindInHead(const Tokens& tokens, const Declaration& declaration,
                  std::initializer_list<std::string_view> words);

// Whether the declaration is that of a kernel or a device function.
bool IsDeviceCode(const Tokens& tokens, const Declaration& declaration);

}  // namespace foothill::driver
