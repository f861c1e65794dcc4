#include "tiling/opbuild/constants.h"

#include <algorithm>
#include <optional>
#include <string>

#include "acl_compat/toolchain/driver/text.h"

namespace foothill::opbuild {
namespace {

using driver::IsOneOf;
using driver::Range;
using driver::Tokens;

// Operators by their first character, from the loosest binding to the tightest.
constexpr std::string_view kLevels[] = {"|", "^", "&", "<>", "+-", "*/%"};

// Ends a definition that refers to itself. The longest enumerations are far shorter.
constexpr int kMostDepth = 512;

class Evaluator {
 public:
  Evaluator(const Tokens& tokens, Range range, int depth)
      : tokens_(tokens), range_(range), at_(range.begin), depth_(depth) {}

  uint64_t Value() {
    if (depth_ > kMostDepth) Fail();
    const uint64_t value = Binary(0);
    if (at_ != range_.end) Fail();
    return value;
  }

 private:
  [[noreturn]] void Fail() const {
    std::string text;
    for (size_t i = range_.begin; i < range_.end; ++i) text += tokens_[i];
    tokens_.Fail(range_.begin, "the operator's build cannot work out the value of `" + text +
                                   "`; write a number or a macro");
  }

  std::string_view Peek() const { return at_ < range_.end ? tokens_[at_] : ""; }
  uint64_t ValueOf(Range range) const { return Evaluator(tokens_, range, depth_ + 1).Value(); }

  uint64_t Binary(size_t level) {
    if (level == std::size(kLevels)) return Operand();
    uint64_t left = Binary(level + 1);
    while (Peek().size() == 1 && kLevels[level].find(Peek()) != std::string_view::npos) {
      const std::string_view sign = tokens_[at_++];
      if (IsOneOf(sign, {"<", ">"}) && tokens_[at_++] != sign) Fail();
      left = Apply(sign[0], left, Binary(level + 1));
    }
    return left;
  }

  uint64_t Apply(char sign, uint64_t left, uint64_t right) const {
    if (sign == '|') return left | right;
    if (sign == '^') return left ^ right;
    if (sign == '&') return left & right;
    if (sign == '+') return left + right;
    if (sign == '-') return left - right;
    if (sign == '*') return left * right;
    if (sign == '<' || sign == '>') {
      if (right >= 64) Fail();
      return sign == '<' ? left << right : left >> right;
    }
    if (right == 0) Fail();
    return sign == '/' ? left / right : left % right;
  }

  uint64_t Operand() {
    if (Peek() == "static_cast") {
      while (!IsOneOf(Peek(), {"(", ""})) ++at_;
    }
    if (Peek() == "(") {
      const size_t open = at_;
      at_ = tokens_.Next(open);
      return ValueOf({open + 1, at_ - 1});
    }
    while (Peek() == "::" || (tokens_.IsWord(at_) && tokens_[at_ + 1] == "::")) ++at_;
    const std::string_view word = Peek();
    if (word.empty()) Fail();
    ++at_;
    if (IsOneOf(word, {"true", "false"})) return word == "true" ? 1 : 0;
    return word[0] >= '0' && word[0] <= '9' ? Number(std::string(word)) : Named(word);
  }

  uint64_t Number(std::string digits) const {
    std::erase(digits, '\'');
    const bool binary = digits.starts_with("0b") || digits.starts_with("0B");
    char* end = nullptr;
    const uint64_t value = std::strtoull(digits.c_str() + (binary ? 2 : 0), &end, binary ? 2 : 0);
    if (std::string_view(end).find_first_not_of("uUlL") != std::string_view::npos) Fail();
    return value;
  }

  // Scopes are not followed, so all definitions of the name must agree.
  uint64_t Named(std::string_view name) const {
    std::optional<uint64_t> value;
    for (size_t i = 0; i < range_.begin; ++i) {
      if (tokens_[i] != name) continue;
      const std::optional<uint64_t> defined = DefinedAt(i);
      if (defined && value && defined != value) Fail();
      if (defined) value = defined;
    }
    if (!value) Fail();
    return *value;
  }

  std::optional<uint64_t> DefinedAt(size_t name) const {
    size_t start = name;
    bool constant = false;
    for (; start > 0 && !IsOneOf(tokens_[start - 1], {";", "{", "}", "("});
         start = tokens_.Previous(start - 1) + 1) {
      constant |= IsOneOf(tokens_[start - 1], {"const", "constexpr"});
    }
    const bool enumerator = IsOneOf(tokens_[name - 1], {"{", ","}) && OpensEnumeration(start - 1);
    if (tokens_[name + 1] == "=" && tokens_[name + 2] != "=" && (constant || enumerator)) {
      size_t end = name + 2;
      while (!IsOneOf(tokens_[end], {",", ";", "}", ")", ""})) end = tokens_.Next(end);
      return ValueOf({name + 2, end});
    }
    if (!enumerator) return std::nullopt;
    if (name == start) return 0;
    size_t previous = name - 1;
    while (!IsOneOf(tokens_[previous - 1], {"{", ","}))
      previous = tokens_.Previous(previous - 1) + 1;
    return *DefinedAt(previous) + 1;
  }

  bool OpensEnumeration(size_t brace) const {
    if (tokens_[brace] != "{") return false;
    for (size_t i = brace - 1; tokens_.IsWord(i) || IsOneOf(tokens_[i], {":", "::"}); --i) {
      if (tokens_[i] == "enum") return true;
    }
    return false;
  }

  const Tokens& tokens_;
  const Range range_;
  size_t at_;
  const int depth_;
};

}  // namespace

std::vector<Range> ArgumentsAt(const Tokens& tokens, size_t open) {
  const size_t close = tokens.Partner(open);
  if (tokens[open] != "(" || close == driver::kNone) tokens.Fail(open, "expected an argument list");
  std::vector<Range> arguments;
  for (size_t begin = open + 1, i = begin; i <= close; i = tokens.Next(i)) {
    if (i != close && tokens[i] != ",") continue;
    if (i > begin) arguments.push_back({begin, i});
    begin = i + 1;
  }
  return arguments;
}

uint64_t Evaluate(const Tokens& tokens, Range expression) {
  return Evaluator(tokens, expression, 0).Value();
}

}  // namespace foothill::opbuild
