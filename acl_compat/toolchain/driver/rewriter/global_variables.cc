#include "acl_compat/toolchain/driver/rewriter/global_variables.h"

#include <algorithm>

#include "acl_compat/toolchain/driver/rewriter/parameters.h"
#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

// Bounds the searches from a qualifier, which keeps the rewriter linear.
constexpr size_t kLongestHead = 32;

// Where the statement starts whose specifiers hold the qualifier at `i`, else kNone.
size_t StatementStart(const Tokens& tokens, size_t i) {
  for (size_t steps = 0; steps < kLongestHead; ++steps) {
    if (i == 0 || IsOneOf(tokens[i - 1], {";", "{", "}", ":"})) return i;
    if (!tokens.IsWord(i - 1) && !(tokens[i - 1] == ")" && tokens.Partner(i - 1) != kNone)) break;
    i = tokens.Previous(i - 1) + 1;
  }
  return kNone;
}

// Whether the qualifier at `i` is followed by a type and a name that are no pointer or function.
bool DeclaresObject(const Tokens& tokens, size_t i) {
  for (const size_t limit = i + kLongestHead;
       i < limit && !IsOneOf(tokens[i], {"*", "&", "(", ")"}); ++i) {
    if (IsOneOf(tokens[i], {"[", "=", "{", ";"}))
      return tokens.IsName(i - 1) && tokens[i - 2] != "::";
  }
  return false;
}

bool StartsAtNamespaceScope(const Outline& outline, size_t begin) {
  const auto found = std::partition_point(
      outline.declarations.begin(), outline.declarations.end(),
      [begin](const Declaration& other) { return other.tokens.begin < begin; });
  return found != outline.declarations.end() && found->tokens.begin == begin;
}

}  // namespace

void ExposeGlobalVariables(const Tokens& tokens, const Outline& outline, Edits& edits) {
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i] != "__gm__" || !DeclaresObject(tokens, i)) continue;
    const size_t begin = StatementStart(tokens, i);
    if (begin == kNone) continue;
    while (i < tokens.size() && !IsOneOf(tokens[i], {";", "}"})) i = tokens.Next(i);
    const auto has = [&](std::initializer_list<std::string_view> words) {
      return FindInHead(tokens, {{begin, i}}, words) != kNone;
    };
    if (tokens[i] != ";" || has({"typedef", "using", "__BLOCK_LOCAL__"})) continue;
    if (!has({"static"}) && !StartsAtNamespaceScope(outline, begin)) continue;
    const bool is_extern = has({"extern"});
    for (const Declarator& variable : ReadDeclarators(tokens, {begin, i}, ListKind::kVariables)) {
      if (variable.name == kNone || variable.is_indirect || (is_extern && !variable.has_value))
        continue;
      edits.InsertAfter(
          i, Concat({" static_assert(::foothill::cce::kAtLoad<::foothill::cce::ExposeVariable<&",
                     tokens[variable.name], ">>);"}));
    }
  }
}

}  // namespace foothill::driver
