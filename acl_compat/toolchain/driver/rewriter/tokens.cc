#include "acl_compat/toolchain/driver/rewriter/tokens.h"

#include <charconv>
#include <optional>
#include <unordered_set>

#include "acl_compat/toolchain/driver/error.h"
#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

constexpr size_t kMaxBytes = size_t{1} << 30;

bool IsDigit(char c) { return c >= '0' && c <= '9'; }

// GCC spells letters outside ASCII with a backslash.
bool IsWordByte(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || IsDigit(c) || c == '_' || c == '$' ||
         c == '\\' || static_cast<unsigned char>(c) >= 0x80;
}

// The functions below take the position of a construct and return that of the byte after it.

size_t EndAt(std::string_view text, size_t from, std::string_view terminator) {
  const size_t found = text.find(terminator, from);
  return found == text.npos ? text.size() : found + terminator.size();
}

size_t EndOfQuoted(std::string_view text, size_t at) {
  for (size_t i = at + 1; i < text.size(); ++i) {
    if (text[i] == '\n') return i;
    if (text[i] == text[at]) return i + 1;
    if (text[i] == '\\' && !text.substr(i + 1).starts_with('\n')) ++i;
  }
  return text.size();
}

size_t EndOfRawString(std::string_view text, size_t quote) {
  constexpr size_t kLongestDelimiter = 16;
  const size_t length = text.substr(quote + 1, kLongestDelimiter + 1).find('(');
  if (length == text.npos) return EndOfQuoted(text, quote);
  return EndAt(text, quote + length + 2, Concat({")", text.substr(quote + 1, length), "\""}));
}

size_t EndOfWord(std::string_view text, size_t at) {
  while (at < text.size() && IsWordByte(text[at])) ++at;
  return at;
}

size_t EndOfNumber(std::string_view text, size_t at) {
  for (;; ++at) {
    at = EndOfWord(text, at);
    const bool separator = at + 1 < text.size() && text[at] == '\'' && IsWordByte(text[at + 1]);
    if (!separator && !text.substr(at).starts_with('.')) return at;
  }
}

// The directive `# LINE "FILE" FLAGS`, which says where the next line comes from.
struct LineMarker {
  size_t line = 0;
  std::string_view file;  // Still escaped.
  std::string_view flags;
};

std::optional<LineMarker> ParseLineMarker(std::string_view directive) {
  if (!directive.starts_with("# ")) return std::nullopt;
  LineMarker marker;
  const auto [end, error] =
      std::from_chars(directive.data() + 2, directive.data() + directive.size(), marker.line);
  const std::string_view rest = directive.substr(end - directive.data());
  const size_t close = rest.rfind('"');
  if (error != std::errc() || !rest.starts_with(" \"") || close < 2) return std::nullopt;
  marker.file = rest.substr(2, close - 2);
  marker.flags = rest.substr(close + 1);
  return marker;
}

std::string Unescape(std::string_view text) {
  std::string result;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '\\' || ++i == text.size()) {
      result += text[std::min(i, text.size() - 1)];
      continue;
    }
    const std::string_view digits = text.substr(i, 3);
    int byte = 0;
    const bool octal =
        std::from_chars(digits.begin(), digits.end(), byte, 8).ptr == digits.begin() + 3;
    result += octal ? static_cast<char>(byte) : text[i];
    if (octal) i += 2;
  }
  return result;
}

// Follows the line markers, to know whose file the lexer is in.
class OriginTracker {
 public:
  Origin origin() const { return origin_; }
  bool in_library() const { return in_library_; }

  void See(const LineMarker& marker) {
    // The driver includes this header first, so the folder that holds it is the toolkit's.
    constexpr std::string_view kPrelude = "foothill/cce/launch.h";
    if (toolkit_.empty() && marker.file.ends_with(kPrelude)) {
      toolkit_ = marker.file.substr(0, marker.file.size() - kPrelude.size());
    }
    // Judged on entry, since GCC also flags the user's lines where a system macro expands.
    if (marker.flags.starts_with(" 1 3")) system_files_.insert(marker.file);
    if (!toolkit_.empty() && marker.file.starts_with(toolkit_)) {
      origin_ = Origin::kToolkit;
    } else {
      origin_ = system_files_.contains(marker.file) ? Origin::kSystem : Origin::kUser;
    }
    in_library_ = origin_ == Origin::kToolkit &&
                  marker.file.substr(toolkit_.size()).starts_with("foothill/ascendc/library/");
  }

 private:
  Origin origin_ = Origin::kUser;
  bool in_library_ = false;
  std::string_view toolkit_;
  std::unordered_set<std::string_view> system_files_;
};

}  // namespace

Tokens::Tokens(std::string text) : text_(std::move(text)) {
  if (text_.size() > kMaxBytes) throw Error("the preprocessed source is larger than 1 GiB");
  Lex();
  PairBrackets();
}

void Tokens::Lex() {
  const std::string_view text = text_;
  OriginTracker files;
  for (size_t at = 0, end = 0; at < text.size(); at = end) {
    const char c = text[at];
    end = at + 1;
    if (static_cast<unsigned char>(c) <= ' ') continue;
    const std::string_view rest = text.substr(at);
    if (c == '#' || rest.starts_with("//")) {
      end = EndAt(text, at, "\n");
      if (const auto marker = ParseLineMarker(text.substr(at, end - at))) files.See(*marker);
      continue;
    }
    if (rest.starts_with("/*")) {
      end = EndAt(text, at + 2, "*/");
      continue;
    }
    Kind kind = Kind::kLiteral;
    if (IsDigit(c)) {
      end = EndOfNumber(text, at);
    } else if (c == '"' || c == '\'') {
      end = EndOfQuoted(text, at);
    } else if (IsWordByte(c)) {
      end = EndOfWord(text, at);
      if (text.substr(end).starts_with('"') &&
          IsOneOf(text.substr(at, end - at), {"R", "LR", "uR", "UR", "u8R"})) {
        end = EndOfRawString(text, end);
      } else {
        kind = Kind::kWord;
      }
    } else {
      kind = Kind::kPunctuation;
      if (rest.starts_with("::") || rest.starts_with("->")) end = at + 2;
      if (rest.starts_with("...")) end = at + 3;
    }
    tokens_.push_back({static_cast<uint32_t>(at), static_cast<uint32_t>(end - at), kUnpaired, kind,
                       files.origin(), files.in_library()});
  }
}

// Brackets that do not pair are left for the compiler to report. A closing brace abandons any that
// are open inside it, so that one mistake does not unpair the rest of the file.
void Tokens::PairBrackets() {
  std::vector<uint32_t> open;
  size_t unpaired = 0;
  const auto innermost = [&] { return open.empty() ? '\0' : text_[tokens_[open.back()].offset]; };
  for (uint32_t i = 0; i < size(); ++i) {
    if (tokens_[i].kind != Kind::kPunctuation) continue;
    const char c = text_[tokens_[i].offset];
    if (c == '(' || c == '[' || c == '{') {
      if (open.size() == kMaxNesting) {
        Fail(i, "brackets nest more than " + std::to_string(kMaxNesting) + " deep");
      }
      open.push_back(i);
      ++unpaired;
    } else if (c == ')' || c == ']' || c == '}') {
      ++unpaired;
      while (c == '}' && !open.empty() && innermost() != '{') open.pop_back();
      if (innermost() != (c == ')' ? '(' : c == ']' ? '[' : '{')) continue;
      tokens_[i].partner = open.back();
      tokens_[open.back()].partner = i;
      open.pop_back();
      unpaired -= 2;
    }
  }
  balanced_ = unpaired == 0;
}

bool Tokens::IsName(size_t i) const {
  // clang-format off
  static constexpr std::string_view kList[] = {
      "alignas", "alignof", "and", "asm", "auto", "bool", "break", "case", "catch", "char",
      "char16_t", "char32_t", "class", "co_return", "const", "consteval", "constexpr", "continue",
      "decltype", "default", "delete", "do", "double", "else", "enum", "explicit", "extern",
      "float", "for", "friend", "goto", "if", "inline", "int", "long", "mutable", "namespace",
      "new", "noexcept", "not", "operator", "or", "register", "requires", "return", "short",
      "signed", "sizeof", "static", "static_assert", "struct", "switch", "template", "throw", "try",
      "typedef", "typeid", "typename", "union", "unsigned", "using", "virtual", "void", "volatile",
      "wchar_t", "while", "xor", "_Float16", "__asm", "__int128", "__restrict", "__typeof"};
  // clang-format on
  static const std::unordered_set<std::string_view> kKeywords(std::begin(kList), std::end(kList));
  const std::string_view word = (*this)[i];
  // The extensions of GNU C++ and of the kernel language are all spelled __like_this__.
  return IsWord(i) && !(word.starts_with("__") && word.ends_with("__")) &&
         !kKeywords.contains(word);
}

int Tokens::AngleStep(size_t i) const {
  const Tokens& tokens = *this;
  const bool joined = OffsetOf(i + 1) == OffsetOf(i) + 1;
  if (joined && tokens[i + 1] == "=") return 0;
  if (tokens[i] == "<") return IsWord(i - 1) && tokens[i + 1] != "<" ? 1 : 0;
  return tokens[i] == ">" ? -1 : 0;
}

void Tokens::Fail(size_t i, const std::string& message) const {
  const std::string_view before = std::string_view(text_).substr(0, OffsetOf(i));
  LineMarker place{1, "<source>", ""};
  for (size_t at = 0, end = 0; (end = before.find('\n', at)) != before.npos; at = end + 1) {
    ++place.line;
    place = ParseLineMarker(before.substr(at, end - at)).value_or(place);
  }
  throw Error(message, Unescape(place.file) + ":" + std::to_string(place.line));
}

}  // namespace foothill::driver
