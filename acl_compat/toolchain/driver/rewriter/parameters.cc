#include "acl_compat/toolchain/driver/rewriter/parameters.h"

#include "acl_compat/toolchain/driver/rewriter/outline.h"
#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

bool IsBuiltInType(std::string_view word) {
  return IsOneOf(word, {"void", "bool", "char", "short", "int", "long", "signed", "unsigned",
                        "float", "double", "auto", "decltype", "wchar_t", "char16_t", "char32_t",
                        "_Float16", "__int128", "__typeof", "__typeof__"});
}

// The name is the last one that follows a complete type. `typed` says that one came earlier.
void FindName(const Tokens& tokens, bool typed, ListKind kind, Declarator& declarator) {
  size_t end = declarator.tokens.end;
  int depth = 0;
  for (size_t i = declarator.tokens.begin; i < end; i = tokens.Next(i)) {
    const std::string_view token = tokens[i];
    depth += tokens.AngleStep(i);
    if (token == "<" && declarator.name == i - 1) declarator.name = kNone;
    if (depth > 0) continue;
    if (token == "(" && IsOneOf(tokens[i + 1], {"*", "&"}) && tokens.Partner(i) != kNone &&
        tokens[i - 1] != "decltype") {
      // As in `float (*rows)[8]`.
      end = tokens.Partner(i);
      declarator.is_indirect = true;
      if (tokens.IsName(end - 1)) declarator.name = end - 1;
      break;
    }
    if (token == "[" && tokens[i + 1] != "[") end = i;
    if (token == "...") declarator.is_pack = true;
    if (IsOneOf(token, {"*", "&"})) declarator.is_indirect = true;
    if (token == "::" && declarator.name == i - 1) declarator.name = kNone;
    if (tokens.IsName(i) && typed && tokens[i - 1] != "::") declarator.name = i;
    typed = typed || tokens.IsName(i) || IsBuiltInType(token) ||
            (kind == ListKind::kTemplate && IsOneOf(token, {"class", "typename"}));
  }
  declarator.name_goes_before = end;
}

}  // namespace

std::vector<Declarator> ReadDeclarators(const Tokens& tokens, Range list, ListKind kind) {
  std::vector<Declarator> declarators;
  if (list.empty() || (list.end == list.begin + 1 && tokens[list.begin] == "void"))
    return declarators;
  for (size_t i = list.begin; i < list.end; ++i) {
    Declarator declarator{{i, i}};
    for (int depth = 0; i < list.end && (depth > 0 || tokens[i] != ","); i = tokens.Next(i)) {
      depth = std::max(depth + tokens.AngleStep(i), 0);
      if (depth == 0 && IsOneOf(tokens[i], {"=", "{"})) declarator.has_value = true;
      if (!declarator.has_value) declarator.tokens.end = tokens.Next(i);
    }
    FindName(tokens, kind == ListKind::kVariables && !declarators.empty(), kind, declarator);
    declarators.push_back(declarator);
  }
  return declarators;
}

size_t DeclaredName(const Tokens& tokens, Range range) {
  size_t name = kNone;
  for (size_t i = range.begin; i < range.end; i = tokens.Next(i)) {
    const std::string_view token = tokens[i];
    if (token == "operator") return i;
    if (tokens.IsName(i)) {
      name = i;
    } else if (tokens.AngleStep(i) > 0) {
      i = ClosingAngle(tokens, i, range.end);
      if (i == kNone) break;
    } else if (token == "(" && tokens.IsWord(i - 1) && !tokens.IsName(i - 1)) {
      if (!tokens[i - 1].starts_with("__") && !IsOneOf(tokens[i - 1], {"decltype", "alignas"}))
        break;
    } else if (token == "[" && (tokens[i + 1] == "[" || DeviceMarkerLength(tokens, i) != 0)) {
      continue;
    } else if (IsOneOf(token, {"(", "[", "{", "=", ";", ","})) {
      const bool encloses_name =
          token == "(" && (IsOneOf(tokens[i + 1], {"*", "&"}) || tokens[tokens.Next(i)] == "(");
      return encloses_name ? kNone : name;
    } else if (IsOneOf(token, {"*", "&"})) {
      name = kNone;
    } else if (IsOneOf(token, {"requires", ":"})) {
      break;
    }
  }
  return kNone;
}

size_t ClosingAngle(const Tokens& tokens, size_t open, size_t limit) {
  int depth = 1;
  for (size_t i = open + 1; i < std::min(limit, tokens.size()); i = tokens.Next(i)) {
    if (IsOneOf(tokens[i], {";", ")", "]", "}"})) break;
    depth += tokens.AngleStep(i);
    if (depth == 0) return i;
  }
  return kNone;
}

}  // namespace foothill::driver
