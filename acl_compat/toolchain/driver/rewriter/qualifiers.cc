#include "acl_compat/toolchain/driver/rewriter/qualifiers.h"

#include <algorithm>
#include "acl_compat/toolchain/driver/rewriter/parameters.h"
#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

// Bounds every search from a qualifier, which keeps the rewriter linear.
constexpr size_t kLongestType = 256;

bool IsQualifier(std::string_view word) {
  return IsOneOf(word, {"const", "volatile", "__restrict", "__restrict__"});
}

// Whether the type that ends before `end` is a pointer to data or to an array, not to a pointer.
bool IsSinglePointer(const Tokens& tokens, size_t end) {
  size_t i = end - 1;
  if (tokens[i] == "]") return tokens[tokens.Previous(i)] == ")";
  while (IsQualifier(tokens[i])) --i;
  if (tokens[i--] != "*") return false;
  while (IsQualifier(tokens[i])) --i;
  return tokens[i] != "*";
}

bool StartsOperand(const Tokens& tokens, size_t i) {
  return tokens.IsLiteral(i) ||
         IsOneOf(tokens[i], {"(", "&", "*", "::", "+", "-", "~", "sizeof", "__null"}) ||
         (tokens.IsName(i) && !IsOneOf(tokens[i], {"override", "final"}));
}

// An on-chip address is an offset on the device and a host pointer here, so a cast to a pointer
// whose type holds the qualifier at `i` goes through cce::OnChip.
void TranslateCast(const Tokens& tokens, size_t i, Edits& edits) {
  // The qualifier may follow the element type, as in `const half __ubuf__*`.
  constexpr size_t kLongestPrefix = 6;
  size_t open = i - 1;
  while (i - open < kLongestPrefix && (tokens.IsWord(open) || tokens[open] == "::")) --open;
  const std::string translator = "::foothill::cce::OnChip<" + SpaceOf(tokens[i]) + ">";
  if (tokens[open] == "(") {
    const size_t close = tokens.Partner(open);
    const bool is_call =
        tokens.IsWord(open - 1) && !IsOneOf(tokens[open - 1], {"return", "else", "do"});
    if (!is_call && close - open < kLongestType && IsSinglePointer(tokens, close) &&
        StartsOperand(tokens, close + 1)) {
      edits.InsertAfter(close, "(" + translator + ")");
    }
  } else if (tokens[open] == "<" && tokens[open - 1] == "reinterpret_cast") {
    const size_t close = ClosingAngle(tokens, open, open + kLongestType);
    if (close == kNone || !IsSinglePointer(tokens, close) || tokens[close + 1] != "(") return;
    edits.Replace(open - 1, "static_cast");
    edits.InsertBefore(close + 1, "(" + translator);
    edits.InsertAfter(tokens.Partner(close + 1), ")");
  }
}

// Erased, the qualifier of `struct Trait<__gm__ T>` would make it a second primary template.
bool SpecializesOnSpace(const Tokens& tokens, size_t i) {
  return IsOneOf(tokens[i - 3], {"struct", "class"}) && tokens[i - 1] == "<" &&
         tokens.IsName(i + 1) && tokens[i + 2] == ">" && IsOneOf(tokens[i + 3], {"{", ":"});
}

void RewriteAddressSpace(const Tokens& tokens, size_t i, Edits& edits) {
  edits.Replace(i, "");
  if (SpecializesOnSpace(tokens, i)) {
    edits.Replace(i, "::foothill::cce::InSpace<" + SpaceOf(tokens[i]) + ",");
    edits.InsertAfter(i + 1, ">");
  } else if (tokens[i] != "__gm__") {
    TranslateCast(tokens, i, edits);
  }
}

// The words and groups around the marker at `i`, as far as the declaration's specifiers may go.
Range HeadAround(const Tokens& tokens, size_t i) {
  constexpr int kReach = 16;
  const auto in_head = [&](size_t at) {
    return at < tokens.size() && !IsOneOf(tokens[at], {";", "{", "}"});
  };
  Range head{i, i};
  for (int steps = 0; steps < kReach; ++steps) {
    if (in_head(head.begin - 1)) head.begin = tokens.Previous(head.begin - 1) + 1;
    if (in_head(head.end)) head.end = tokens.Next(head.end);
  }
  return head;
}

// Gives the device attribute to a function that only the device calls.
void RewriteDeviceMarker(const Tokens& tokens, size_t i, size_t length, Edits& edits) {
  edits.Erase({i, i + length});
  if (length > 3 || IsOneOf(tokens[i + length], {"(", "{", "["})) return;
  const Range head = HeadAround(tokens, i);
  if (FindInHead(tokens, {head}, {"__global__"}) != kNone) return;
  edits.Replace(i, Concat({" ", kDeviceAttribute}));
  // A visibility of its own was meant for the device's linker, and would conflict.
  for (size_t at = head.begin; at < head.end; at = tokens.Next(at)) {
    if (tokens[at] != "[" && tokens[at - 1] != "__attribute__") continue;
    for (size_t word = at; word < std::min(tokens.Next(at), at + kLongestType); ++word) {
      if (IsOneOf(tokens[word], {"visibility", "__visibility__"}) &&
          tokens[word + 2].starts_with('"')) {
        edits.Replace(word + 2, "\"protected\"");
      }
    }
  }
}

// The instruction in a string literal, in lower case and without blanks, escapes or semicolons.
std::string Mnemonic(std::string_view literal) {
  std::string mnemonic;
  for (size_t i = 0; i < literal.size(); ++i) {
    const char c = literal[i];
    if (c == '\\') ++i;
    if (std::string_view("\\\" \t;").find(c) == std::string_view::npos) {
      mnemonic += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
  }
  return mnemonic;
}

// What an instruction gives that only reads a special register, else null.
const char* RegisterRead(const std::string& mnemonic) {
  if (mnemonic == "mov%0,sys_cnt") return "::foothill::cce::SystemCycle()";
  if (mnemonic == "mov%0,pc") return "::foothill::cce::ProgramCounter()";
  return nullptr;
}

}  // namespace

std::string SpaceOf(std::string_view qualifier) {
  static constexpr std::string_view kSpaces[][2] = {
      {"__gm__", "kGlobal"},    {"__ubuf__", "kUb"},     {"__cbuf__", "kL1"},
      {"__ca__", "kL0A"},       {"__cb__", "kL0B"},      {"__cc__", "kL0C"},
      {"__biasbuf__", "kBias"}, {"__fbuf__", "kFixpipe"}};
  for (const auto& [word, space] : kSpaces) {
    if (word == qualifier) return Concat({"::foothill::abi::Space::", space});
  }
  return "";
}

void RewriteQualifiers(const Tokens& tokens, Edits& edits) {
  for (size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view token = tokens[i];
    if (const size_t length = DeviceMarkerLength(tokens, i); length != 0) {
      RewriteDeviceMarker(tokens, i, length, edits);
    } else if (!token.starts_with("__")) {
      continue;
    } else if (!SpaceOf(token).empty()) {
      RewriteAddressSpace(tokens, i, edits);
    } else if (token == "__bf16" && tokens.OriginOf(i) == Origin::kUser) {
      // The two are one type on the device. Clang's own headers need its own.
      edits.Replace(i, "::bfloat16_t");
    } else if (IsOneOf(token, {"__global__", "__vector__", "__cube__", "__kfc_workspace__"})) {
      edits.Replace(i, "");
    } else if (tokens[i + 1] == "(" &&
               (IsOneOf(token, {"__mix__", "__task_type__"}) ||
                (token == "__attribute__" && IsOneOf(tokens[i + 3], {"aic", "aiv"}) &&
                 tokens[i + 4] == ")"))) {
      edits.Erase({i, tokens.Next(i + 1)});
      i = tokens.Next(i + 1) - 1;
    }
  }
}

void ScopeVectorFunctions(const Tokens& tokens, const Outline& outline, Edits& edits) {
  for (const Declaration& function : outline.device_functions) {
    if (FindInHead(tokens, function, {"__vector_function__"}) == kNone) continue;
    edits.InsertAfter(function.body, "const ::foothill::cce::VectorFunction foothill_function;");
  }
}

void RewriteDependentCasts(const Tokens& tokens, const Outline& outline, Edits& edits) {
  for (const Declaration& function : outline.device_functions) {
    for (size_t i = function.body; i < function.tokens.end; ++i) {
      if (tokens[i] != "reinterpret_cast" || tokens[i + 2] != "typename") continue;
      const size_t close = ClosingAngle(tokens, i + 1, i + kLongestType);
      if (close != kNone && tokens.IsName(close - 1)) {
        edits.Replace(i, " ::foothill::cce::Reinterpret");
      }
    }
  }
}

void RewriteAssembly(const Tokens& tokens, const Outline& outline, Edits& edits) {
  for (const Declaration& function : outline.device_functions) {
    for (size_t i = function.body; i < function.tokens.end; ++i) {
      if (!IsOneOf(tokens[i], {"asm", "__asm", "__asm__"})) continue;
      const size_t open = i + (IsOneOf(tokens[i + 1], {"volatile", "__volatile__"}) ? 2 : 1);
      if (tokens[open] != "(" || !tokens[open + 1].starts_with('"')) continue;
      std::string instruction;
      for (size_t piece = open + 1; tokens[piece].starts_with('"'); ++piece)
        instruction += tokens[piece];
      const std::string mnemonic = Mnemonic(instruction);
      if (mnemonic.empty() || mnemonic == "nop") continue;
      if (const char* value = RegisterRead(mnemonic);
          value != nullptr && tokens[tokens.Partner(open) - 1] == ")") {
        // Leaves `(operand) = value`.
        const size_t close = tokens.Partner(open);
        edits.Erase({i, tokens.Partner(close - 1)});
        edits.Replace(close, Concat({" = ", value}));
        i = close;
        continue;
      }
      edits.Erase({i, tokens.Next(open)});
      edits.Replace(i, mnemonic == "trap"
                           ? "::foothill::cce::TrapInstruction()"
                           : "::foothill::cce::UnknownInstruction(" + instruction + ")");
      i = tokens.Next(open) - 1;
    }
  }
}

void RewritePrintf(const Tokens& tokens, const Outline& outline, Edits& edits) {
  const auto is_template = [&](const Declaration& declaration) {
    return tokens[declaration.name] == "printf" &&
           tokens.OriginOf(declaration.name) == Origin::kToolkit;
  };
  if (std::ranges::none_of(outline.declarations, is_template)) return;
  for (const Declaration& function : outline.device_functions) {
    for (size_t i = function.body; i < function.tokens.end; ++i) {
      if (tokens[i] == "printf" && tokens[i + 1] == "(" &&
          !IsOneOf(tokens[i - 1], {".", "->", "::"})) {
        edits.InsertAfter(i, "<>");
      }
    }
  }
}

}  // namespace foothill::driver
