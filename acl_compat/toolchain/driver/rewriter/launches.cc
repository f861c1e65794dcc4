#include "acl_compat/toolchain/driver/rewriter/launches.h"

#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

bool IsTriple(const Tokens& tokens, size_t i, std::string_view angle) {
  return tokens[i] == angle && tokens[i + 1] == angle && tokens[i + 2] == angle;
}

bool OpensLaunch(const Tokens& tokens, size_t i) {
  return IsTriple(tokens, i, "<") && tokens[i - 1] != "operator";
}

// The `>>>` of the launch that opens at `open`, else kNone. The configuration may itself hold a
// `>>>(`, as in `f<A<B<int>>>(1)`, so one whose arguments end the expression is preferred.
size_t FindClose(const Tokens& tokens, size_t open) {
  size_t first = kNone;
  for (size_t i = open + 3; i < tokens.size() && !OpensLaunch(tokens, i); i = tokens.Next(i)) {
    if (IsOneOf(tokens[i], {";", ")", "]", "}"})) break;
    if (!IsTriple(tokens, i, ">") || tokens[i + 3] != "(") continue;
    if (IsOneOf(tokens[tokens.Next(i + 3)], {";", ")", "}", ":"})) return i;
    first = std::min(first, i);
  }
  return first;
}

class CalleeFinder {
 public:
  // No callee starts before `floor`.
  CalleeFinder(const Tokens& tokens, const Kernels& kernels, size_t floor)
      : tokens_(tokens), kernels_(kernels), floor_(floor) {}

  // The first token of the postfix expression that ends at `last`, else kNone.
  size_t Start(size_t last) const {
    size_t start = kNone;
    for (size_t i = last; Within(i);) {
      if (tokens_[i] == ">") i = TemplateName(i);
      if (IsOneOf(tokens_[i], {")", "]"}) && tokens_.Partner(i) != kNone) {
        start = tokens_.Partner(i);
        i = start - 1;
        // What precedes a parenthesis is called by it, unless it is the likes of `if (x)`.
        if (tokens_[start] == "(" && !tokens_.IsName(i) && !IsOneOf(tokens_[i], {">", "]"})) break;
        continue;
      }
      if (!tokens_.IsName(i)) break;
      start = i;
      i -= tokens_[i - 1] == "template" ? 2 : 1;
      if (!IsOneOf(tokens_[i], {"::", ".", "->"})) break;
      start = i--;
      if (tokens_[start] == "::" && !tokens_.IsName(i) && tokens_[i] != ">") break;
    }
    return start;
  }

 private:
  bool Within(size_t i) const { return i != kNone && i >= floor_; }

  // The name whose template arguments end at `close`. Counting angle brackets fails on the likes
  // of `kernel<N < 4>`, so the count only serves for what is not known to be a kernel.
  size_t TemplateName(size_t close) const {
    const bool is_callee = OpensLaunch(tokens_, close + 1);
    size_t counted = kNone;
    int depth = 0;
    for (size_t i = close; Within(i) && !IsOneOf(tokens_[i], {";", "(", "[", "{"});
         i = tokens_.Previous(i)) {
      if (is_callee && tokens_[i + 1] == "<" && kernels_.names.contains(tokens_[i])) return i;
      depth -= tokens_.AngleStep(i);
      if (depth == 0 && counted == kNone) counted = i - 1;
      if (counted != kNone && !is_callee) break;
    }
    return counted;
  }

  const Tokens& tokens_;
  const Kernels& kernels_;
  size_t floor_;
};

}  // namespace

void RewriteLaunches(const Tokens& tokens, const Kernels& kernels, bool has_value, Edits& edits) {
  size_t floor = 0;
  for (size_t open = 0; open < tokens.size(); ++open) {
    if (!OpensLaunch(tokens, open)) continue;
    const size_t start = CalleeFinder(tokens, kernels, floor).Start(open - 1);
    const size_t close = FindClose(tokens, open);
    if (start == kNone || close == kNone || close == open + 3) {
      tokens.Fail(open, "expected a launch of the form kernel<<<blocks, ...>>>(arguments)");
    }
    if (start == open - 1 && kernels.other_functions.contains(tokens[start])) {
      tokens.Fail(start,
                  Concat({tokens[start], " cannot be launched, since it is not __global__"}));
    }
    const std::string callee = edits.Render({start, open});
    edits.Erase({start, open + 3});
    edits.Erase({close, close + 3});
    edits.Replace(
        open, has_value ? "(::foothill::cce::ValuedLaunch(" : "(::foothill::cce::PendingLaunch(");
    edits.Replace(close, (has_value ? ").ResultAfter((" : "), ") + callee);
    edits.InsertAfter(tokens.Partner(close + 3), has_value ? ", 0)))" : ")");
    open += 2;
    floor = open + 1;
  }
}

}  // namespace foothill::driver
