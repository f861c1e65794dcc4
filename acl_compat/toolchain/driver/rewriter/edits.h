// Changes to a unit's tokens. Every line keeps its number, so that the compiler's messages, line
// tables and breakpoints refer to the user's own source.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "acl_compat/toolchain/driver/rewriter/tokens.h"

namespace foothill::driver {

// New text must hold no newline. Indices past the end are ignored.
class Edits {
 public:
  explicit Edits(const Tokens& tokens) : tokens_(tokens), flags_(tokens.size()) {}

  // Insertions at one place appear in the order in which they were made.
  void InsertBefore(size_t i, std::string_view text);
  void InsertAfter(size_t i, std::string_view text);

  // Changes the token itself, and keeps what was inserted around it.
  void Replace(size_t i, std::string_view text);

  // Removes the tokens and whatever was inserted around them.
  void Erase(Range range);

  // Empties the group that opens at `open`, of its pragmas too.
  void EraseInside(size_t open);

  // The tokens as edited so far, on one line.
  std::string Render(Range range) const;

  // The whole unit as edited.
  std::string Apply() const;

 private:
  enum Flag : uint8_t { kErased = 1, kHasText = 2, kNoPragmaBefore = 4 };

  struct Text {
    std::string before;
    std::string instead;
    std::string after;
  };

  Text& TextAt(size_t i);
  void AppendToken(size_t i, std::string& out) const;

  const Tokens& tokens_;
  std::vector<uint8_t> flags_;
  std::unordered_map<size_t, Text> texts_;
};

}  // namespace foothill::driver
