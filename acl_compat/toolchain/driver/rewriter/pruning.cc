#include "acl_compat/toolchain/driver/rewriter/pruning.h"

#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "acl_compat/toolchain/driver/rewriter/parameters.h"
#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

using Names = std::unordered_set<std::string_view>;

// A whole declaration, with its semicolon.
struct Statement {
  Range tokens;
  size_t specifiers = kNone;  // Past the template heads, linkage and leading attributes.
  size_t name = kNone;        // kNone if it must stay.
  // The name that brings it in: its own, or that of its class.
  std::string_view key = {};
  bool is_template = false;
  bool is_class = false;
  bool defines_function = false;
  bool kept = false;
};

class Pruner {
 public:
  Pruner(const Tokens& tokens, const Outline& outline) : tokens_(tokens) {
    for (const Declaration& piece : outline.declarations) Read(piece);
    for (const Statement& statement : statements_) {
      if (statement.is_class) classes_.insert(tokens_[statement.name]);
    }
    for (Statement& statement : statements_) {
      statement.key = KeyOf(statement);
      by_key_[statement.key].push_back(&statement);
    }
    for (size_t i = 0; i < tokens.size(); ++i) {
      uses_std_ |= tokens[i] == "using" && tokens[i + 1] == "namespace" && tokens[i + 2] == "std" &&
                   tokens.OriginOf(i) != Origin::kSystem;
    }
  }

  void KeepDeviceCode(Edits& edits) {
    // The language itself uses these.
    for (const char* const name : {"", "type_info", "initializer_list"}) Mention(name, true);
    KeepKernels();
    EraseUnreached(edits);
    for (const Statement& statement : statements_) {
      if (statement.kept) MakeInlineIfHostFunction(statement, edits);
    }
  }

  void KeepUsedLibrary(Edits& edits) {
    // The basic API comes before the library, so the names that the two share are not its mentions.
    bool is_past_basic_api = false;
    for (Statement& statement : statements_) {
      const size_t last = statement.tokens.end - 1;
      const bool in_library = tokens_.IsInLibrary(last);
      is_past_basic_api |= in_library;
      if (in_library && !statement.key.empty()) continue;
      const Origin origin = tokens_.OriginOf(last);
      if (origin == Origin::kUser || (is_past_basic_api && origin == Origin::kToolkit))
        Keep(statement);
      statement.kept = true;
    }
    EraseUnreached(edits);
  }

 private:
  void EraseUnreached(Edits& edits) {
    while (!unread_.empty()) {
      const Statement& statement = *unread_.back();
      unread_.pop_back();
      FollowMentions(statement.tokens);
    }
    for (const Statement& statement : statements_) {
      if (statement.kept) continue;
      for (size_t i = statement.tokens.begin; i < statement.tokens.end; i = tokens_.Next(i)) {
        if (tokens_[i] == "{") edits.EraseInside(i);
      }
      edits.Erase(statement.tokens);
    }
  }

  // The outline ends a piece at a closing brace, which may not be the end of the statement.
  void Read(const Declaration& piece) {
    Range range = piece.tokens;
    if (piece.body != kNone && tokens_[range.end] == ";") ++range.end;
    if (is_open_) {
      statements_.back().tokens.end = range.end;
      statements_.back().name = kNone;
      statements_.back().is_class = false;
      is_open_ = tokens_[range.end - 1] != ";";
      return;
    }
    Statement& statement = statements_.emplace_back(Statement{range});
    SkipPrefix(statement);
    ReadName(statement, piece);
    // What could not be read, such as a function with a constraint, may well have ended.
    is_open_ = tokens_[range.end - 1] != ";" && !statement.defines_function &&
               (piece.parameters == kNone || Has(statement, {"=", "struct", "class", "enum"}));
  }

  void SkipPrefix(Statement& statement) const {
    size_t i = statement.tokens.begin;
    while (i < statement.tokens.end) {
      if (tokens_[i] == "template" && tokens_[i + 1] == "<") {
        statement.is_template = true;
        i = ClosingAngle(tokens_, i + 1, statement.tokens.end);
        if (i == kNone) return;
      } else if (!IsOneOf(tokens_[i], {"__extension__", "template", "extern", "["}) &&
                 !tokens_.IsLiteral(i)) {
        break;
      }
      i = tokens_.Next(i);
    }
    statement.specifiers = i;
  }

  void ReadName(Statement& statement, const Declaration& piece) const {
    const size_t first = statement.specifiers;
    const size_t last = statement.tokens.end - 1;
    if (first == kNone || Has(statement, {"enum", "namespace", "concept"})) return;
    if (tokens_[first] == "static_assert") {
      if (!Mentions(statement.tokens, {"kAtLoad"})) statement.name = first;
    } else if (tokens_[first] == "using") {
      const size_t name = Has(statement, {"="}) ? first + 1 : last - 1;
      if (tokens_.IsName(name)) statement.name = name;
    } else if (const size_t name = ClassName(statement); name != kNone) {
      statement.name = name;
      statement.is_class = true;
    } else {
      statement.name = DeclaredName(tokens_, {first, last + 1});
      if (statement.name == kNone) return;
      const bool is_function = tokens_[statement.name] == "operator" ||
                               (piece.parameters != kNone && !Has(statement, {"="}));
      statement.defines_function = is_function && piece.body != kNone;
      if (!statement.defines_function && DeclaresSeveral(statement)) statement.name = kNone;
    }
  }

  // If the statement declares or defines a class and nothing else.
  size_t ClassName(const Statement& statement) const {
    size_t i = statement.specifiers;
    if (!IsOneOf(tokens_[i++], {"struct", "class", "union"})) return kNone;
    while (IsOneOf(tokens_[i], {"__attribute__", "alignas", "(", "["})) i = tokens_.Next(i);
    while (tokens_[i + 1] == "::") i += 2;
    const size_t end =
        tokens_[i + 1] == "<" ? ClosingAngle(tokens_, i + 1, statement.tokens.end) : i;
    const bool alone = end != kNone && IsOneOf(tokens_[end + 1], {"{", ":", ";", "final"});
    return alone && tokens_.IsName(i) ? i : kNone;
  }

  bool DeclaresSeveral(const Statement& statement) const {
    int depth = 0;
    for (size_t i = statement.name; i < statement.tokens.end; i = tokens_.Next(i)) {
      depth += tokens_.AngleStep(i);
      if (tokens_[i] == "," && depth <= 0) return true;
    }
    return false;
  }

  // Empty for a statement that always stays.
  std::string_view KeyOf(const Statement& statement) const {
    if (statement.name == kNone) return "";
    if (const std::string_view owner = OwnerOf(statement.name); !owner.empty()) return owner;
    if (tokens_[statement.name] != "operator") return tokens_[statement.name];
    if (tokens_.OriginOf(statement.name) != Origin::kSystem) return "";
    // Nothing names an operator, but it takes an object of some class.
    for (size_t i = statement.name; i < statement.tokens.end && tokens_[i] != "{"; ++i) {
      if (classes_.contains(tokens_[i])) return tokens_[i];
    }
    return "";
  }

  // The outermost class that qualifies the name, if any.
  std::string_view OwnerOf(size_t name) const {
    std::string_view owner;
    if (tokens_[name - 1] == "~") --name;
    while (tokens_[name - 1] == "::") {
      name -= 2;
      for (int depth = 0; name < tokens_.size() && (tokens_[name] == ">" || depth != 0);) {
        depth -= tokens_.AngleStep(name);
        name = tokens_.Previous(name);
      }
      if (classes_.contains(tokens_[name])) owner = tokens_[name];
    }
    return owner;
  }

  bool Has(const Statement& statement, std::initializer_list<std::string_view> words) const {
    return FindInHead(tokens_, {{statement.specifiers, statement.tokens.end}}, words) != kNone;
  }

  bool Mentions(Range range, const Names& names) const {
    for (size_t i = range.begin; i < range.end; ++i) {
      if (tokens_.IsWord(i) && names.contains(tokens_[i])) return true;
    }
    return false;
  }

  bool IsKernel(const Statement& statement) const {
    return Mentions(statement.tokens, {"foothill_body"});
  }

  bool HasDeviceAttribute(const Statement& statement) const {
    for (size_t i = statement.tokens.begin; i < statement.name; ++i) {
      if (tokens_[i] == "\"protected\"") return true;
    }
    return false;
  }

  bool IsEmitted(const Statement& statement) const {
    return statement.defines_function && !statement.is_template && statement.name != kNone &&
           !Has(statement,
                {"inline", "__inline", "__inline__", "static", "constexpr", "consteval"});
  }

  // Kernels, device functions that other files may call, and whatever instantiates either.
  void KeepKernels() {
    std::vector<Statement*> users;
    Names templates;
    for (Statement& statement : statements_) {
      if (tokens_.OriginOf(statement.tokens.end - 1) == Origin::kUser) users.push_back(&statement);
    }
    for (Statement* statement : users) {
      const bool is_kernel = IsKernel(*statement);
      const bool instantiates = tokens_[statement->tokens.begin] == "template" &&
                                tokens_[statement->tokens.begin + 1] != "<";
      if (is_kernel && statement->is_template) templates.insert(statement->key);
      if (is_kernel || instantiates || (IsEmitted(*statement) && HasDeviceAttribute(*statement)))
        Keep(*statement);
    }
    for (size_t known = 0; known != templates.size();) {
      known = templates.size();
      for (Statement* statement : users) {
        if (!Mentions(statement->tokens, templates)) continue;
        Keep(*statement);
        if (statement->is_template || !statement->defines_function)
          templates.insert(statement->key);
      }
    }
  }

  void FollowMentions(Range range) {
    for (size_t i = range.begin; i < range.end; ++i) {
      const std::string_view token = tokens_[i];
      if (token == "[" && IsOneOf(tokens_[i - 1], {"auto", "&"})) {
        for (const char* const name : {"get", "tuple_size", "tuple_element"}) Mention(name, true);
      } else if (token == "for") {
        for (const char* const name : {"begin", "end"}) Mention(name, false);
      } else if (tokens_.IsName(i) && !IsOneOf(tokens_[i - 1], {".", "->"})) {
        Mention(token,
                uses_std_ || tokens_[i - 1] == "::" || tokens_.OriginOf(i) == Origin::kSystem);
      }
    }
  }

  // Unless `in_std`, the name is taken to mean none of the standard library's templates.
  void Mention(std::string_view name, bool in_std) {
    const auto found = by_key_.find(name);
    if (found == by_key_.end()) return;
    std::erase_if(found->second, [&](Statement* statement) {
      const bool meant = in_std || !statement->is_template ||
                         tokens_.OriginOf(statement->tokens.begin) != Origin::kSystem;
      if (meant) Keep(*statement);
      return meant;
    });
  }

  void Keep(Statement& statement) {
    if (!std::exchange(statement.kept, true)) unread_.push_back(&statement);
  }

  void MakeInlineIfHostFunction(const Statement& statement, Edits& edits) const {
    if (!IsEmitted(statement) || tokens_.OriginOf(statement.name) != Origin::kUser ||
        HasDeviceAttribute(statement) || IsKernel(statement)) {
      return;
    }
    edits.InsertBefore(statement.specifiers, "inline ");
    if (tokens_[statement.name] == "main") edits.Replace(statement.name, "foothill_main");
  }

  const Tokens& tokens_;
  std::vector<Statement> statements_;
  bool is_open_ = false;
  Names classes_;
  bool uses_std_ = false;
  // Those that no mention has brought in yet.
  std::unordered_map<std::string_view, std::vector<Statement*>> by_key_;
  std::vector<const Statement*> unread_;
};

}  // namespace

void PruneToDeviceCode(const Tokens& tokens, Edits& edits) {
  if (tokens.balanced()) Pruner(tokens, MakeOutline(tokens)).KeepDeviceCode(edits);
}

void PruneLibrary(const Tokens& tokens, const Outline& outline, Edits& edits) {
  if (tokens.balanced()) Pruner(tokens, outline).KeepUsedLibrary(edits);
}

}  // namespace foothill::driver
