#include "acl_compat/toolchain/driver/rewriter/outline.h"

#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

// The name before the parenthesis at `open`, as in `f(`, `f<int>(` and `operator+=(`, else kNone.
// It lies at or after `floor`.
size_t NameBefore(const Tokens& tokens, size_t open, size_t floor) {
  constexpr size_t kLongestOperator = 3;
  for (size_t back = 2; back <= kLongestOperator + 1; ++back) {
    if (open >= floor + back && tokens[open - back] == "operator") return open - back;
  }
  int depth = 0;
  for (size_t i = open - 1; i != kNone && i >= floor; i = tokens.Previous(i)) {
    depth -= tokens.AngleStep(i);
    if (depth == 0 && tokens[i] != "<") return tokens.IsName(i) ? i : kNone;
  }
  return kNone;
}

// Reads the declaration that starts at `begin`. It takes at least one token.
Declaration ReadDeclaration(const Tokens& tokens, size_t begin) {
  Declaration declaration;
  // Set once no later parenthesis can be the parameter list.
  bool past_parameters = false;
  bool initializing_members = false;
  size_t floor = begin;
  size_t i = begin;
  for (; i < tokens.size() && !IsOneOf(tokens[i], {";", "}", ")"}); i = tokens.Next(i)) {
    const std::string_view token = tokens[i];
    if (token == "(" && !past_parameters && tokens.Partner(i) != kNone) {
      const size_t name = NameBefore(tokens, i, floor);
      if (name != kNone) {
        declaration.name = name;
        declaration.parameters = i;
      }
      // Keeps the search linear, and still sees `f<sizeof(T)>(` and `operator()(`.
      if (tokens[i - 1] == ">") floor = i;
    } else if (declaration.parameters != kNone && IsOneOf(token, {"->", "requires"})) {
      past_parameters = true;
    } else if (token == ":" && IsOneOf(tokens[i - 1], {")", "noexcept"})) {
      past_parameters = initializing_members = true;
    } else if (token == "{" && tokens.Partner(i) != kNone) {
      if (initializing_members && (tokens.IsName(i - 1) || tokens[i - 1] == ">")) continue;
      // What may follow a value in braces, but not a body.
      if (IsOneOf(tokens[tokens.Next(i)], {",", ">", ".", "("})) continue;
      declaration.body = i;
      i = tokens.Partner(i);
      break;
    }
  }
  if (tokens[i] == "}" && declaration.body == kNone && i > begin) --i;
  declaration.tokens = {begin, std::min(i + 1, tokens.size())};
  return declaration;
}

// The brace that the `namespace a::b {` or `extern "C" {` at `i` opens, else kNone.
size_t ScopeOpenedAt(const Tokens& tokens, size_t i) {
  if (tokens[i] == "extern") return tokens.IsLiteral(i + 1) && tokens[i + 2] == "{" ? i + 2 : kNone;
  if (tokens[i] == "inline") ++i;
  if (tokens[i] != "namespace") return kNone;
  while (i < tokens.size() && !IsOneOf(tokens[i], {"{", ";", "}", ")"})) i = tokens.Next(i);
  return tokens[i] == "{" ? i : kNone;
}

std::vector<Declaration> ReadNamespaceScope(const Tokens& tokens) {
  std::vector<Declaration> declarations;
  size_t unnamed_until = 0;
  for (size_t i = 0; i < tokens.size();) {
    if (IsOneOf(tokens[i], {";", "}"})) {
      ++i;
    } else if (const size_t brace = ScopeOpenedAt(tokens, i); brace != kNone) {
      if (tokens[brace - 1] == "namespace")
        unnamed_until = std::max(unnamed_until, tokens.Next(brace));
      i = brace + 1;
    } else {
      declarations.push_back(ReadDeclaration(tokens, i));
      declarations.back().in_unnamed_namespace = i < unnamed_until;
      i = declarations.back().tokens.end;
    }
  }
  return declarations;
}

bool MarksDeviceCode(const Tokens& tokens, size_t i) {
  return tokens[i] == "__global__" || DeviceMarkerLength(tokens, i) != 0;
}

// Whether the `]` at `close` ends a lambda's captures rather than a subscript.
bool EndsCaptures(const Tokens& tokens, size_t close) {
  const size_t before = tokens.Previous(close);
  return tokens[close] == "]" && !tokens.IsName(before) && !IsOneOf(tokens[before], {")", "]"});
}

}  // namespace

size_t DeviceMarkerLength(const Tokens& tokens, size_t i) {
  if (IsOneOf(tokens[i], {"__vector_function__", "__vector_callee__"})) return 1;
  if (tokens[i] != "[") return 0;
  const size_t length = tokens.Next(i) - i;
  const bool alone = length == 3 && tokens[i + 1] == "aicore";
  const bool with_host = length == 5 && tokens[i + 2] == "," &&
                         ((tokens[i + 1] == "host" && tokens[i + 3] == "aicore") ||
                          (tokens[i + 1] == "aicore" && tokens[i + 3] == "host"));
  if (!alone && !with_host) return 0;
  const std::string_view next = tokens[i + length];
  const bool in_declaration = (tokens.IsWord(i + length) &&
                               !IsOneOf(next, {"and", "or", "xor", "bitand", "bitor", "not_eq"})) ||
                              next == "::" || next == "~" ||
                              (next == "[" && tokens[i + length + 1] == "[");
  const bool in_lambda = (IsOneOf(next, {"(", "{"}) && EndsCaptures(tokens, i - 1)) ||
                         (next == "{" && tokens[i - 1] == ")");
  return in_declaration || in_lambda ? length : 0;
}

size_t FindInHead(const Tokens& tokens, const Declaration& declaration,
                  std::initializer_list<std::string_view> words) {
  for (size_t i = declaration.tokens.begin; i < declaration.tokens.end; i = tokens.Next(i)) {
    if (IsOneOf(tokens[i], words)) return i;
  }
  return kNone;
}

bool IsDeviceCode(const Tokens& tokens, const Declaration& declaration) {
  for (size_t i = declaration.tokens.begin; i < declaration.tokens.end; i = tokens.Next(i)) {
    if (MarksDeviceCode(tokens, i)) return true;
  }
  return false;
}

Outline MakeOutline(const Tokens& tokens) {
  Outline outline{ReadNamespaceScope(tokens), {}};
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (!MarksDeviceCode(tokens, i)) continue;
    outline.device_functions.push_back(ReadDeclaration(tokens, i));
    i = outline.device_functions.back().tokens.end - 1;
  }
  return outline;
}

}  // namespace foothill::driver
