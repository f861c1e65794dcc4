#include "acl_compat/toolchain/driver/rewriter/edits.h"

#include <algorithm>

namespace foothill::driver {
namespace {

void AppendWithoutPragmas(std::string_view gap, std::string& out) {
  for (size_t at = 0; (at = gap.find("#pragma")) != gap.npos;) {
    out += gap.substr(0, at);
    gap.remove_prefix(std::min(gap.find('\n', at), gap.size()));
  }
  out += gap;
}

}  // namespace

Edits::Text& Edits::TextAt(size_t i) {
  if (i < flags_.size()) flags_[i] |= kHasText;
  return texts_[i];
}

void Edits::InsertBefore(size_t i, std::string_view text) { TextAt(i).before += text; }

void Edits::InsertAfter(size_t i, std::string_view text) { TextAt(i).after += text; }

void Edits::Replace(size_t i, std::string_view text) {
  if (i < flags_.size()) flags_[i] |= kErased;
  TextAt(i).instead = text;
}

void Edits::Erase(Range range) {
  for (size_t i = range.begin; i < std::min(range.end, flags_.size()); ++i) {
    if ((flags_[i] & kHasText) != 0) texts_.erase(i);
    flags_[i] = (flags_[i] & kNoPragmaBefore) | kErased;
  }
}

void Edits::EraseInside(size_t open) {
  const size_t close = tokens_.Partner(open);
  if (close == kNone) return;
  Erase({open + 1, close});
  for (size_t i = open + 1; i <= close; ++i) flags_[i] |= kNoPragmaBefore;
}

void Edits::AppendToken(size_t i, std::string& out) const {
  static const Text kNoText;
  const Text& text = (flags_[i] & kHasText) != 0 ? texts_.at(i) : kNoText;
  out += text.before;
  if ((flags_[i] & kErased) == 0) {
    out += tokens_[i];
  } else if (!text.instead.empty()) {
    out += text.instead;
  } else {
    // Blanks keep the columns, and a raw string may span lines.
    for (const char c : tokens_[i]) out += c == '\n' ? '\n' : ' ';
  }
  out += text.after;
}

std::string Edits::Render(Range range) const {
  std::string out;
  for (size_t i = range.begin; i < std::min(range.end, flags_.size()); ++i) {
    if (tokens_[i].find('\n') != std::string_view::npos) {
      tokens_.Fail(i, "a raw string cannot span lines in a kernel's name or parameters");
    }
    AppendToken(i, out);
    if (tokens_.OffsetOf(i) + tokens_[i].size() != tokens_.OffsetOf(i + 1)) out += ' ';
  }
  return out;
}

std::string Edits::Apply() const {
  const std::string_view text = tokens_.text();
  std::string out;
  out.reserve(text.size() + text.size() / 8);
  size_t copied = 0;
  for (size_t i = 0; i < flags_.size(); ++i) {
    if (flags_[i] == 0) continue;
    const std::string_view gap = text.substr(copied, tokens_.OffsetOf(i) - copied);
    if ((flags_[i] & kNoPragmaBefore) != 0) {
      AppendWithoutPragmas(gap, out);
    } else {
      out += gap;
    }
    AppendToken(i, out);
    copied = tokens_.OffsetOf(i) + tokens_[i].size();
  }
  out += text.substr(copied);
  return out;
}

}  // namespace foothill::driver
