#include "runtime/base/suppressions.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace foothill {
namespace {

constexpr std::array kHazards = {"race",        "unpaired-flag", "uninitialized",
                                 "shared-line", "buffer-misuse", "pending-copy"};

std::string Quote(const std::string& text) {
  return absl::StrCat("\"", absl::CHexEscape(text.substr(0, 80)), "\"");
}

// A `#` starts a comment only at the start of a word, as it may be part of a file's name.
std::string WithoutComment(const std::string& line) {
  const std::string spaced = " " + absl::StrReplaceAll(line, {{"\t", " "}, {"\u00A0", " "}});
  return std::string(absl::StripAsciiWhitespace(spaced.substr(0, spaced.find(" #"))));
}

// Returns what is wrong with the entry, if anything.
std::string Parse(const std::string& entry, Suppression& suppression) {
  const std::pair<std::string, std::string> words = absl::StrSplit(entry, absl::MaxSplits(' ', 1));
  const std::string kind = absl::AsciiStrToLower(absl::StripSuffix(words.first, ":"));
  if (kind != "*" && std::ranges::find(kHazards, kind) == kHazards.end()) {
    return absl::StrCat(Quote(words.first), " is not a kind of hazard; write * or one of ",
                        absl::StrJoin(kHazards, ", "), ", then FILE or FILE:LINE");
  }
  suppression.kind = kind == "*" ? "" : kind;
  const std::string place(absl::StripAsciiWhitespace(words.second));
  const size_t colon = place.rfind(':');
  if (colon != std::string::npos &&
      (!absl::SimpleAtoi(place.substr(colon + 1), &suppression.line) || suppression.line < 1)) {
    return Quote(place.substr(colon + 1)) + " is not a line number";
  }
  const std::string file(absl::StripAsciiWhitespace(place.substr(0, colon)));
  suppression.file = std::filesystem::path(file).lexically_normal();
  return file.empty() ? "the kind must be followed by FILE or FILE:LINE" : "";
}

}  // namespace

bool Suppression::Covers(std::string_view hazard, std::string_view location) const {
  const size_t colon = location.rfind(':');
  if (colon == std::string_view::npos || (!kind.empty() && kind != hazard)) return false;
  if (line != 0 && location.substr(colon + 1) != std::to_string(line)) return false;
  // Findings shorten the paths under the working directory.
  std::error_code ignored;
  const std::string path = std::filesystem::absolute(location.substr(0, colon), ignored);
  return path == file || path.ends_with("/" + file);
}

std::vector<Suppression> ParseSuppressions(std::string_view text, std::string& problem) {
  const std::string lines = absl::StrReplaceAll(std::string(text), {{"\r\n", "\n"}, {"\r", "\n"}});
  std::vector<Suppression> suppressions;
  int number = 0;
  for (const auto line : absl::StrSplit(absl::StripPrefix(lines, "\xEF\xBB\xBF"), '\n')) {
    ++number;
    const std::string entry = WithoutComment(std::string(line));
    if (entry.empty()) continue;
    const std::string wrong = entry.find('\0') != std::string::npos
                                  ? "it holds a zero byte; save the file as UTF-8"
                                  : Parse(entry, suppressions.emplace_back());
    if (wrong.empty()) continue;
    problem = absl::StrCat("line ", number, ": ", wrong);
    return {};
  }
  return suppressions;
}

}  // namespace foothill
