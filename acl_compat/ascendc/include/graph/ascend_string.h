// A string whose layout does not depend on the standard library's string ABI.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace ge {

class AscendString {
 public:
  AscendString() = default;
  AscendString(const char* text)
      : AscendString(text, text != nullptr ? std::string_view(text).size() : 0) {}
  AscendString(const char* text, size_t length) : text_(text, text + length) {
    text_.push_back('\0');
  }

  const char* GetString() const { return text_.empty() ? "" : text_.data(); }
  size_t GetLength() const { return text_.empty() ? 0 : text_.size() - 1; }
  std::string_view view() const { return {GetString(), GetLength()}; }
  size_t Find(const AscendString& part) const { return view().find(part.view()); }
  size_t Hash() const { return std::hash<std::string_view>()(view()); }

  bool operator==(const AscendString& other) const { return view() == other.view(); }
  bool operator!=(const AscendString& other) const { return view() != other.view(); }
  bool operator<(const AscendString& other) const { return view() < other.view(); }
  bool operator>(const AscendString& other) const { return view() > other.view(); }
  bool operator<=(const AscendString& other) const { return view() <= other.view(); }
  bool operator>=(const AscendString& other) const { return view() >= other.view(); }

 private:
  std::vector<char> text_;  // Empty, or ends in a zero.
};

}  // namespace ge

template <>
struct std::hash<ge::AscendString> {
  size_t operator()(const ge::AscendString& text) const { return text.Hash(); }
};
