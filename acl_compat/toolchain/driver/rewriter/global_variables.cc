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

// Whether the statement at `begin` defines a variable that may change, other than a core's own.
bool DefinesMutableVariable(const Tokens& tokens, size_t begin) {
  const size_t name = DeclaredName(tokens, {begin, begin + 2 * kLongestHead});
  if (name == kNone || name == begin || tokens[name] == "operator" ||
      (tokens[name + 1] == "(" && !tokens.IsLiteral(name + 2))) {
    return false;
  }
  const auto has = [&](std::initializer_list<std::string_view> words) {
    return FindInHead(tokens, {{begin, name}}, words) != kNone;
  };
  return !has({"constexpr", "template", "typedef", "using", "extern", "struct", "class", "union",
               "enum", "namespace", "__BLOCK_LOCAL__"}) &&
         (has({"*"}) || !has({"const", "__ubuf__", "__cbuf__", "__ca__", "__cb__", "__cc__",
                              "__biasbuf__", "__fbuf__"}));
}

}  // namespace

void PinPrivateVariables(const Tokens& tokens, const Outline& outline, Edits& edits) {
  const auto pin = [&](size_t begin, size_t at) {
    if (tokens.OriginOf(at) == Origin::kUser && begin != kNone &&
        DefinesMutableVariable(tokens, begin)) {
      edits.InsertBefore(at, " __attribute__((used)) ");
    }
  };
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i] == "static") pin(StatementStart(tokens, i), i);
  }
  for (const Declaration& declaration : outline.declarations) {
    const size_t begin = declaration.tokens.begin;
    if (declaration.in_unnamed_namespace && tokens.IsWord(begin) && tokens[begin] != "alignas" &&
        FindInHead(tokens, declaration, {"static"}) == kNone) {
      pin(begin, begin);
    }
  }
}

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
