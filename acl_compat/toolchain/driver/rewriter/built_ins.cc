#include "acl_compat/toolchain/driver/rewriter/built_ins.h"

#include <algorithm>
#include <set>

#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

struct Group {
  std::string_view name;
  size_t open;
  bool used = false;
};

class BuiltIns {
 public:
  explicit BuiltIns(const Tokens& tokens) : tokens_(tokens) {
    for (size_t i = 0; i < tokens.size(); i = tokens.Next(i)) {
      if (tokens[i] == "namespace" && NamesGroup(i + 5) && tokens[i + 6] == "{") AddGroup(i + 5);
    }
  }

  void OpenTo(const Declaration& function, Edits& edits) {
    std::set<size_t> called;
    for (size_t i = function.body; i < function.tokens.end; ++i) {
      if (!IsOneOf(tokens_[i + 1], {"(", "<"}) || IsOneOf(tokens_[i - 1], {".", "->", "::"})) {
        continue;
      }
      if (const auto known = groups_by_function_.find(tokens_[i]);
          known != groups_by_function_.end()) {
        called.insert(known->second);
      }
    }
    for (const size_t index : called) {
      groups_[index].used = true;
      edits.InsertAfter(
          function.body,
          Concat({" using namespace ::foothill::built_in::", groups_[index].name, ";"}));
    }
  }

  void DropUnused(Edits& edits) {
    for (size_t i = 0; i < tokens_.size(); ++i) {
      if (!NamesGroup(i)) continue;
      for (Group& group : groups_) group.used |= group.name == tokens_[i] && group.open != i + 1;
    }
    for (const Group& group : groups_) {
      if (!group.used) edits.EraseInside(group.open);
    }
  }

 private:
  bool NamesGroup(size_t i) const { return tokens_[i - 2] == "built_in" && tokens_[i - 1] == "::"; }

  void AddGroup(size_t name) {
    const size_t open = name + 1;
    for (size_t i = open + 1; i < tokens_.Partner(open); i = tokens_.Next(i)) {
      if (tokens_[i] != "(") continue;
      // A name stands in parentheses where a macro of the user's might replace it.
      const size_t function = tokens_[i + 2] == ")" && tokens_[i + 3] == "(" ? i + 1 : i - 1;
      if (tokens_.IsName(function)) groups_by_function_.emplace(tokens_[function], groups_.size());
    }
    groups_.push_back({tokens_[name], open});
  }

  const Tokens& tokens_;
  std::vector<Group> groups_;
  std::unordered_map<std::string_view, size_t> groups_by_function_;
};

// The vendor's compiler takes such a prototype for a host function's, whatever it returns.
bool RedeclaresBuiltIn(const Tokens& tokens, const Declaration& declaration) {
  return declaration.body == kNone && tokens[declaration.parameters + 1] == ")" &&
         IsOneOf(tokens[declaration.name], {"get_block_idx", "get_block_num"});
}

}  // namespace

void OpenBuiltIns(const Tokens& tokens, const Outline& outline, Edits& edits) {
  if (!tokens.balanced()) return;
  BuiltIns built_ins(tokens);
  for (const Declaration& function : outline.device_functions) built_ins.OpenTo(function, edits);
  built_ins.DropUnused(edits);
  for (const Declaration& declaration : outline.declarations) {
    if (RedeclaresBuiltIn(tokens, declaration)) edits.Erase(declaration.tokens);
  }
}

}  // namespace foothill::driver
