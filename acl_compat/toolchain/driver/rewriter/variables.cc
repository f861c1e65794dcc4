#include "acl_compat/toolchain/driver/rewriter/variables.h"

#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "acl_compat/toolchain/driver/rewriter/parameters.h"
#include "acl_compat/toolchain/driver/rewriter/qualifiers.h"
#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

constexpr std::string_view kBlockLocal = "__BLOCK_LOCAL__";

// A statement that declares per-core variables.
struct VariableStatement {
  Range tokens;  // With its semicolon.
  size_t marker = kNone;
  std::string space;  // Empty for __BLOCK_LOCAL__.
  std::vector<Declarator> variables;
};

class Rewriter {
 public:
  Rewriter(const Tokens& tokens, Edits& edits) : tokens_(tokens), edits_(edits) {}

  void InFunction(const Declaration& function) {
    size_t begin = function.body;
    for (size_t i = function.body; i < function.tokens.end; ++i) {
      if (tokens_[i] == "{" && tokens_[i - 1] == "=") i = tokens_.Next(i);
      if (!IsOneOf(tokens_[i], {";", "{", "}"})) continue;
      if (tokens_[i] == ";") {
        if (const auto statement = Read({begin, i + 1})) RewriteLocal(*statement);
      }
      begin = i + 1;
    }
  }

  void AtNamespaceScope(const Declaration& declaration) {
    Range range = declaration.tokens;
    if (declaration.body != kNone && tokens_[range.end] == ";") ++range.end;
    if (const auto statement = Read(range)) RewriteGlobal(*statement);
  }

  // Makes a call of each later mention of a variable at namespace scope, unless it is hidden.
  void RewriteUses(const Outline& outline) {
    if (globals_.empty()) return;
    const std::unordered_map<size_t, size_t> parameters = ParameterScopes(outline);
    std::vector<size_t> scope_ends = {tokens_.size()};
    std::unordered_map<std::string_view, size_t> hidden_until;
    for (size_t i = 0; i < tokens_.size(); ++i) {
      if (i == scope_ends.back()) scope_ends.pop_back();
      if (IsOneOf(tokens_[i], {"{", "("}) && tokens_.Partner(i) != kNone)
        scope_ends.push_back(tokens_.Partner(i));
      const auto global = globals_.find(tokens_[i]);
      if (global == globals_.end() || i < global->second || declared_.contains(i) ||
          IsOneOf(tokens_[i - 1], {".", "->"}) ||
          (i < hidden_until[tokens_[i]] && tokens_[i - 1] != "::")) {
        continue;
      }
      if (const auto parameter = parameters.find(i); parameter != parameters.end()) {
        hidden_until[tokens_[i]] = parameter->second;
      } else if (!IsDeclaredAt(i)) {
        edits_.InsertAfter(i, "()");
      } else if (const size_t end = scope_ends.back();
                 tokens_[end] == ")" && tokens_[end + 1] == "{") {
        hidden_until[tokens_[i]] = tokens_.Next(end + 1);
      } else {
        hidden_until[tokens_[i]] = end;
      }
    }
  }

  void RefuseOtherBlockLocals() const {
    for (size_t i = 0; i < tokens_.size(); ++i) {
      if (tokens_[i] == kBlockLocal && !declared_.contains(i)) {
        tokens_.Fail(i,
                     "Foothill supports __BLOCK_LOCAL__ only on variables at namespace scope or in "
                     "a device function");
      }
    }
  }

 private:
  std::optional<VariableStatement> Read(Range range) const {
    const Declaration whole{range};
    if (tokens_[range.end - 1] != ";" ||
        FindInHead(tokens_, whole, {"typedef", "using", "return", "template"}) != kNone) {
      return std::nullopt;
    }
    VariableStatement statement{range, FindInHead(tokens_, whole, {kBlockLocal}), "", {}};
    if (statement.marker == kNone) {
      statement.marker = FindInHead(
          tokens_, whole,
          {"__ubuf__", "__cbuf__", "__ca__", "__cb__", "__cc__", "__biasbuf__", "__fbuf__"});
      if (statement.marker == kNone || FindInHead(tokens_, whole, {"<", "="}) < statement.marker)
        return std::nullopt;
      statement.space = SpaceOf(tokens_[statement.marker]);
    }
    statement.variables =
        ReadDeclarators(tokens_, {range.begin, range.end - 1}, ListKind::kVariables);
    for (const Declarator& variable : statement.variables) {
      if (variable.name == kNone || tokens_[variable.name + 1] == "(") return std::nullopt;
      if (statement.space.empty()) continue;
      // The qualifier of a pointer says where it points, not where it lives.
      if (variable.is_indirect) return std::nullopt;
      if (variable.has_value)
        tokens_.Fail(variable.name, "a variable in on-chip memory cannot be initialized");
    }
    return statement;
  }

  // For the name of each parameter of a device function, where that function ends.
  std::unordered_map<size_t, size_t> ParameterScopes(const Outline& outline) const {
    std::unordered_map<size_t, size_t> ends;
    for (const Declaration& function : outline.device_functions) {
      if (function.parameters == kNone) continue;
      const Range list{function.parameters + 1, tokens_.Partner(function.parameters)};
      for (const Declarator& parameter : ReadDeclarators(tokens_, list, ListKind::kFunction)) {
        ends.emplace(parameter.name, function.tokens.end);
      }
    }
    return ends;
  }

  // Whether the name at `i` follows a type. A statement does not begin with a product.
  bool IsDeclaredAt(size_t i) const {
    if (tokens_.IsWord(i - 1))
      return !IsOneOf(tokens_[i - 1],
                      {"return", "else", "do", "case", "sizeof", "and", "or", "not"});
    return IsOneOf(tokens_[i - 1], {"*", "&"}) && tokens_.IsWord(i - 2) &&
           tokens_[i - 2] != "return" &&
           (tokens_[i + 1] == "="
                ? tokens_[i + 2] != "=" && tokens_[i - 2] != "else"
                : !tokens_.IsName(i - 2) ||
                      (tokens_[i + 1] == ";" && IsOneOf(tokens_[i - 3], {";", "{", "}", "const"})));
  }

  bool Has(const VariableStatement& statement,
           std::initializer_list<std::string_view> words) const {
    return FindInHead(tokens_, {statement.tokens}, words) != kNone;
  }

  // Leaves a declaration that can be a member or a typedef.
  void StripSpecifiers(const VariableStatement& statement) {
    declared_.insert(statement.marker);
    for (const Declarator& variable : statement.variables) declared_.insert(variable.name);
    for (size_t i = statement.tokens.begin; i < statement.tokens.end; i = tokens_.Next(i)) {
      if (IsOneOf(tokens_[i],
                  {kBlockLocal, "static", "extern", "inline", "__inline__", "__inline"}))
        edits_.Replace(i, "");
    }
  }

  // Turns `extern T name[];` into a typedef of `type`.
  void DeclareType(const VariableStatement& statement, const std::string& type) {
    if (statement.variables.size() != 1)
      tokens_.Fail(statement.marker, "declare one extern variable at a time here");
    StripSpecifiers(statement);
    edits_.InsertBefore(statement.tokens.begin, "typedef ");
    edits_.Replace(statement.variables[0].name, type);
  }

  // Wraps the statement in the struct `type`, and returns the expression for this core's instance.
  std::string DeclareStruct(const VariableStatement& statement, const std::string& type) {
    StripSpecifiers(statement);
    edits_.InsertBefore(statement.tokens.begin, "struct " + type + " { ");
    edits_.InsertAfter(statement.tokens.end - 1, " };");
    if (statement.space.empty()) return "::foothill::cce::BlockLocal<" + type + ">()";
    edits_.InsertBefore(statement.tokens.begin,
                        "alignas(::foothill::cce::AlignmentOf(" + statement.space + ")) ");
    return Concat({"::foothill::cce::OnChipVariable<", statement.space, ", ", type, ">(\"",
                   tokens_[statement.variables[0].name], "\")"});
  }

  bool IsDynamicArray(const VariableStatement& statement) const {
    if (statement.space.empty() || !Has(statement, {"extern"})) return false;
    const size_t name = statement.variables[0].name;
    if (tokens_[statement.marker] != "__ubuf__" || tokens_[name + 1] != "[" ||
        tokens_[name + 2] != "]") {
      tokens_.Fail(name,
                   "an extern variable in on-chip memory must be a __ubuf__ array without a size");
    }
    return true;
  }

  void RewriteLocal(const VariableStatement& statement) {
    const size_t last = statement.tokens.end - 1;
    const std::string type = Concat({"foothill_storage_", tokens_[statement.variables[0].name]});
    std::string instance;
    if (IsDynamicArray(statement)) {
      DeclareType(statement, type);
    } else {
      instance = DeclareStruct(statement, type);
    }
    for (const Declarator& variable : statement.variables) {
      const std::string_view name = tokens_[variable.name];
      const std::string value = instance.empty() ? "::foothill::cce::DynamicUb<" + type + ">()"
                                                 : Concat({instance, ".", name});
      edits_.InsertAfter(last, Concat({" [[maybe_unused]] auto& ", name, " = ", value, ";"}));
    }
  }

  void RewriteGlobal(const VariableStatement& statement) {
    const size_t last = statement.tokens.end - 1;
    const std::string_view first = tokens_[statement.variables[0].name];
    for (const Declarator& variable : statement.variables)
      globals_.emplace(tokens_[variable.name], last);
    if (Has(statement, {"extern"})) {
      const std::string type = Concat({"foothill_type_", first});
      DeclareType(statement, type);
      edits_.InsertAfter(last,
                         IsDynamicArray(statement)
                             ? Concat({" inline ", type, "& ", first,
                                       "() { return ::foothill::cce::DynamicUb<", type, ">(); }"})
                             : Concat({" ", kDeviceAttribute, " ", type, "& ", first, "();"}));
      return;
    }
    // Another file may give the name to a different variable, unless this one is inline.
    const bool is_inline = Has(statement, {"inline", "__inline__", "__inline"});
    const std::string type = Concat({"foothill_storage_", first});
    if (!is_inline) edits_.InsertBefore(statement.tokens.begin, "namespace { ");
    const std::string instance = DeclareStruct(statement, type);
    if (!is_inline) edits_.InsertAfter(last, " }");
    const std::string_view linkage = is_inline                    ? " inline "
                                     : Has(statement, {"static"}) ? " static inline "
                                                                  : " ";
    for (const Declarator& variable : statement.variables) {
      const std::string_view name = tokens_[variable.name];
      edits_.InsertAfter(last, Concat({linkage, kDeviceAttribute, " decltype(", type, "::", name,
                                       ")& ", name, "() { return ", instance, ".", name, "; }"}));
    }
  }

  const Tokens& tokens_;
  Edits& edits_;
  // The markers and names in the statements that were rewritten.
  std::unordered_set<size_t> declared_;
  // Where the first declaration of each variable at namespace scope ends.
  std::unordered_map<std::string_view, size_t> globals_;
};

}  // namespace

void RewriteCoreVariables(const Tokens& tokens, const Outline& outline, Edits& edits) {
  Rewriter rewriter(tokens, edits);
  for (const Declaration& declaration : outline.declarations)
    rewriter.AtNamespaceScope(declaration);
  for (const Declaration& function : outline.device_functions) rewriter.InFunction(function);
  rewriter.RewriteUses(outline);
  rewriter.RefuseOtherBlockLocals();
}

}  // namespace foothill::driver
