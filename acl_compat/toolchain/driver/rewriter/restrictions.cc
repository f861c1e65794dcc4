#include "acl_compat/toolchain/driver/rewriter/restrictions.h"

#include <unordered_set>

#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

using Names = std::unordered_set<std::string_view>;

// Functions that only the host can call: the C library's that need an operating system, ACL's, and
// the user's unmarked ones. A name is left out if anything else might bear it.
Names HostFunctions(const Tokens& tokens, const Outline& outline) {
  Names host = {"malloc",        "calloc",         "realloc", "free",
                "aligned_alloc", "posix_memalign", "fopen",   "exit"};
  Names others;
  for (const Declaration& declaration : outline.declarations) {
    const std::string_view name = tokens[declaration.name];
    const bool is_free_function =
        tokens.IsName(declaration.name) && tokens[declaration.name - 1] != "::";
    const Origin origin = tokens.OriginOf(declaration.tokens.begin);
    const bool is_unmarked =
        origin == Origin::kUser && is_free_function && declaration.body != kNone &&
        !IsDeviceCode(tokens, declaration) &&
        FindInHead(tokens, declaration, {"constexpr", "consteval", "struct", "class"}) == kNone;
    const bool is_acl =
        origin == Origin::kToolkit && StartsWithOneOf(name, {"aclrt", "aclInit", "aclFinalize"});
    if (is_unmarked || is_acl) {
      host.insert(name);
    } else if (origin == Origin::kToolkit ||
               FindInHead(tokens, declaration, {"constexpr", "consteval"}) != kNone) {
      others.insert(name);
    }
  }
  for (const Declaration& function : outline.device_functions) others.insert(tokens[function.name]);
  for (size_t i = 0; i < tokens.size(); ++i) {
    // A variable, a type or a constexpr member.
    if (tokens.OriginOf(i) != Origin::kSystem && host.contains(tokens[i]) &&
        ((tokens[i + 1] != "(" && (tokens.IsWord(i - 1) || IsOneOf(tokens[i - 1], {"&", ">"})) &&
          tokens[i + 1] != "<") ||
         tokens[i - 2] == "constexpr")) {
      others.insert(tokens[i]);
    }
  }
  for (const std::string_view name : others) host.erase(name);
  return host;
}

// What the token at `i` does that a core cannot, else an empty string.
std::string Offence(const Tokens& tokens, size_t i, const Names& host_functions) {
  const std::string_view word = tokens[i];
  const std::string_view before = tokens[i - 1];
  if ((word == "new" && tokens[i + 1] != "(") || (word == "delete" && before != "=")) {
    return before == "operator" ? "" : Concat({"use the heap (", word, ")"});
  }
  if (word == "throw" || word == "try") return Concat({"use exceptions (", word, ")"});
  const bool in_std = before == "::" && tokens[i - 2] == "std";
  if (in_std && IsOneOf(word, {"vector", "string", "map", "unordered_map", "set", "unordered_set",
                               "list", "deque", "make_unique", "make_shared", "cout", "cerr",
                               "ifstream", "ofstream", "thread"})) {
    return Concat({"use std::", word});
  }
  const bool is_call =
      tokens[i + 1] == "(" && !IsOneOf(before, {".", "->", "~", ">"}) &&
      (before == "return" || !tokens.IsWord(i - 1)) &&
      (before != "::" || in_std || (!tokens.IsName(i - 2) && tokens[i - 2] != ">"));
  if (is_call && host_functions.contains(word)) {
    return Concat({"call the host function ", word, ", which is not marked __aicore__"});
  }
  return "";
}

}  // namespace

void CheckLanguage(const Tokens& tokens) {
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (!tokens[i].starts_with("__")) continue;
    if (tokens[i] == "__aicpu__") tokens.Fail(i, "Foothill does not run AI CPU kernels");
    // For dav-3510 these are macros, and so gone by now.
    if (IsOneOf(tokens[i], {"__simd_vf__", "__simd_callee__", "__VEC_SCOPE__"})) {
      tokens.Fail(i, Concat({tokens[i], " needs dav-3510: build with --npu-arch=dav-3510"}));
    }
    if (IsOneOf(tokens[i], {"__simt_vf__", "__simt_callee__", "__launch_bounds__"})) {
      tokens.Fail(i, Concat({tokens[i], ": the Ascend 950's SIMT API is not supported yet"}));
    }
    if (tokens[i] == "__ssbuf__") {
      tokens.Fail(i, "__ssbuf__: the Ascend 950's cube core is not supported yet");
    }
  }
}

void CheckDeviceCode(const Tokens& tokens, const Outline& outline) {
  if (outline.device_functions.empty() || !tokens.balanced()) return;
  const Names host_functions = HostFunctions(tokens, outline);
  for (const Declaration& function : outline.device_functions) {
    if (tokens.OriginOf(function.body) != Origin::kUser) continue;
    for (size_t i = function.body; i < function.tokens.end; ++i) {
      if (!tokens.IsWord(i)) continue;
      if (IsOneOf(tokens[i], {"decltype", "sizeof", "noexcept"})) {
        i = tokens.Next(i + 1) - 1;
      } else if (const std::string offence = Offence(tokens, i, host_functions); !offence.empty()) {
        tokens.Fail(i, "device code cannot " + offence +
                           "; to run it here all the same, pass --foothill-allow-host-calls");
      }
    }
  }
}

}  // namespace foothill::driver
