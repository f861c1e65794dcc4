// A preprocessed translation unit, cut into tokens.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace foothill::driver {

// The index of no token.
inline constexpr size_t kNone = static_cast<size_t>(-1);

// How deeply brackets may nest. Clang itself stops at 256.
inline constexpr size_t kMaxNesting = 1024;

// The tokens from `begin` up to, but not including, `end`.
struct Range {
  size_t begin = 0;
  size_t end = 0;

  bool empty() const { return begin >= end; }
};

// Whose file a token comes from.
enum class Origin : uint8_t { kUser, kSystem, kToolkit };

// Words, numbers and literals are whole tokens. So are `::`, `->` and `...`; all other punctuation
// comes a character at a time. Directives and comments lie in the gaps between tokens. Any index is
// valid: those past either end name an empty token.
class Tokens {
 public:
  // Takes any bytes. Throws Error only past a limit of size or nesting.
  explicit Tokens(std::string text);

  const std::string& text() const { return text_; }
  size_t size() const { return tokens_.size(); }

  std::string_view operator[](size_t i) const {
    return i < size() ? std::string_view(text_.data() + tokens_[i].offset, tokens_[i].length) : "";
  }

  size_t OffsetOf(size_t i) const { return i < size() ? tokens_[i].offset : text_.size(); }
  Origin OriginOf(size_t i) const { return i < size() ? tokens_[i].origin : Origin::kUser; }

  // Whether the token is in one of the toolkit's headers of high-level calls.
  bool IsInLibrary(size_t i) const { return i < size() && tokens_[i].in_library; }

  bool IsWord(size_t i) const { return i < size() && tokens_[i].kind == Kind::kWord; }
  bool IsLiteral(size_t i) const { return i < size() && tokens_[i].kind == Kind::kLiteral; }
  // A word that is no keyword of C++, of GNU C++ or of the kernel language.
  bool IsName(size_t i) const;

  // The bracket that pairs with this one, else kNone. Angle brackets have no partners.
  size_t Partner(size_t i) const {
    return i < size() && tokens_[i].partner != kUnpaired ? tokens_[i].partner : kNone;
  }

  // Whether every bracket has a partner. If not, the compiler has the better message.
  bool balanced() const { return balanced_; }

  // Steps to the next or the previous token at the same depth, over a whole bracketed group.
  size_t Next(size_t i) const {
    return (Partner(i) != kNone && Partner(i) > i ? Partner(i) : i) + 1;
  }
  size_t Previous(size_t i) const { return (Partner(i) < i ? Partner(i) : i) - 1; }

  // 1 if the token looks like the start of a template's argument list, -1 like its end, else 0.
  int AngleStep(size_t i) const;

  // Throws an Error that names the token's file and line.
  [[noreturn]] void Fail(size_t i, const std::string& message) const;

 private:
  enum class Kind : uint8_t { kWord, kLiteral, kPunctuation };
  static constexpr uint32_t kUnpaired = UINT32_MAX;

  struct Token {
    uint32_t offset;
    uint32_t length;
    uint32_t partner;
    Kind kind;
    Origin origin;
    bool in_library;
  };

  void Lex();
  void PairBrackets();

  std::string text_;
  std::vector<Token> tokens_;
  bool balanced_ = true;
};

}  // namespace foothill::driver
