// Small string helpers. The driver does without Abseil, so that it starts fast and runs anywhere.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace foothill::driver {

inline std::string Concat(std::initializer_list<std::string_view> pieces) {
  std::string result;
  for (const std::string_view piece : pieces) result += piece;
  return result;
}

inline void AppendToList(std::string& list, std::string_view item) {
  if (!list.empty()) list += ", ";
  list += item;
}

// Leaves out the empty pieces.
inline std::vector<std::string> Split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  for (size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.find(separator, at), text.size());
    if (end > at) pieces.emplace_back(text.substr(at, end - at));
  }
  return pieces;
}

inline bool IsOneOf(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), text) != choices.end();
}

inline bool StartsWithOneOf(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::any_of(starts.begin(), starts.end(),
                     [text](std::string_view start) { return text.starts_with(start); });
}

}  // namespace foothill::driver
