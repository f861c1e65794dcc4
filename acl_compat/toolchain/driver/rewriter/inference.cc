#include "acl_compat/toolchain/driver/rewriter/inference.h"

#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

enum Use : uint8_t { kCubeInstruction = 1, kCubeMemory = 2, kVectorMemory = 4 };

// LoadData is left out, since vector kernels have functions of their own by that name.
// No vector instruction works without a buffer in UB, so naming that memory stands for them all.
uint8_t UseAt(const Tokens& tokens, size_t i) {
  const std::string_view word = tokens[i];
  if (IsOneOf(tokens[i + 1], {"(", "<"}) &&
      (IsOneOf(word, {"Mmad", "MmadWithSparse", "Fixpipe", "Gemm", "Conv2D", "mad",
                      "LoadDataWithTranspose", "LoadDataWithSparse"}) ||
       StartsWithOneOf(word, {"TMATMUL", "TGEMV", "load_cbuf_to_", "copy_matrix_cc_to_"}))) {
    return kCubeInstruction;
  }
  // Every Matmul object has its types, and REGIST_MATMUL_OBJ says whether vector cores drive it.
  if (IsOneOf(word, {"MatmulType", "RegisterForCubeKernel"})) return kCubeInstruction | kCubeMemory;
  if (word == "RegisterForMixKernel") return kCubeInstruction | kCubeMemory | kVectorMemory;
  const bool is_place = tokens[i - 1] == "::" && IsOneOf(tokens[i - 2], {"TPosition", "QuePosition",
                                                                         "Hardware", "TileType"});
  if (is_place &&
      IsOneOf(word, {"A1", "B1", "C1", "A2", "B2", "C2", "CO1", "L1", "L0A", "L0B", "L0C", "Mat"}))
    return kCubeMemory;
  if (IsOneOf(word, {"__cbuf__", "__ca__", "__cb__", "__cc__"})) return kCubeMemory;
  const bool defaults_to_ub = IsOneOf(word, {"TBuf", "LocalMemAllocator"}) &&
                              (tokens[i + 1] != "<" || tokens[i + 2] == ">");
  if (defaults_to_ub || word == "__ubuf__" ||
      (is_place && IsOneOf(word, {"VECIN", "VECOUT", "VECCALC", "LCM", "UB", "Vec"}))) {
    return kVectorMemory;
  }
  return 0;
}

// The name through which other code comes to use a declaration. For a member that is its class.
std::string_view KeyOf(const Tokens& tokens, const Declaration& declaration) {
  size_t key = kNone;
  for (size_t i = declaration.tokens.begin; i < declaration.tokens.end; i = tokens.Next(i)) {
    const bool defines_class = IsOneOf(tokens[i], {"struct", "class", "union"}) &&
                               IsOneOf(tokens[i + 2], {"{", ":", "<", "final"});
    if (defines_class) return tokens[i + 1];
    if (tokens[i] == "using") return tokens[i + 1];
    if (key == kNone && IsOneOf(tokens[i + 1], {"=", ";"})) key = i;
  }
  if (declaration.name == kNone || declaration.body == kNone) return tokens[key];
  size_t owner = declaration.name - (tokens[declaration.name - 1] == "~" ? 2 : 1);
  if (tokens[owner--] != "::" || FindInHead(tokens, declaration, {"__global__"}) != kNone)
    return tokens[declaration.name];
  for (int depth = 0; owner != kNone && owner > declaration.tokens.begin;
       owner = tokens.Previous(owner)) {
    depth -= tokens.AngleStep(owner);
    if (depth == 0 && tokens[owner] != "<") break;
  }
  return tokens[owner];
}

}  // namespace

void UnitsInUse::Survey(const Tokens& tokens, const Outline& outline) {
  std::unordered_map<std::string_view, uint8_t> uses;
  std::unordered_map<std::string_view, std::vector<std::string_view>> users;
  std::vector<std::string_view> changed;
  const auto add = [&](std::string_view key, uint8_t use) {
    if ((uses[key] | use) == uses[key]) return;
    uses[key] |= use;
    changed.push_back(key);
  };
  for (const Declaration& declaration : outline.declarations) {
    if (tokens.OriginOf(declaration.tokens.begin) == Origin::kToolkit) continue;
    const std::string_view key = KeyOf(tokens, declaration);
    for (size_t i = declaration.tokens.begin; i < declaration.tokens.end; ++i) {
      if (!tokens.IsWord(i)) continue;
      if (const uint8_t use = UseAt(tokens, i)) add(key, use);
      const bool is_member = IsOneOf(tokens[i - 1], {".", "->"});
      if (!is_member) users[tokens[i]].push_back(key);
    }
  }
  while (!changed.empty()) {
    const std::string_view key = changed.back();
    changed.pop_back();
    for (const std::string_view user : users[key]) add(user, uses[key]);
  }
  for (const auto& [key, use] : uses) uses_[std::string(key)] |= use;
}

Cores UnitsInUse::CoresOf(std::string_view kernel) const {
  const auto found = uses_.find(std::string(kernel));
  const uint8_t use = found == uses_.end() ? 0 : found->second;
  if ((use & kCubeMemory) == 0) return {0, 1};
  if ((use & kVectorMemory) == 0) return {1, 0};
  // Vector code may well compare a position with the cube's.
  return (use & kCubeInstruction) != 0 ? Cores{1, 2} : Cores{0, 1};
}

}  // namespace foothill::driver
