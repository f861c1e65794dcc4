#include "acl_compat/toolchain/driver/rewriter/kernels.h"

#include <unordered_map>

#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

// `i` is at `__mix__(c, v)`.
Cores ReadMixRatio(const Tokens& tokens, size_t i) {
  const std::string ratio =
      Concat({tokens[i + 1], tokens[i + 2], tokens[i + 3], tokens[i + 4], tokens[i + 5]});
  if (!IsOneOf(ratio, {"(1,0)", "(0,1)", "(1,1)", "(1,2)"})) {
    tokens.Fail(i, "__mix__ takes (1, 0), (0, 1), (1, 1) or (1, 2)");
  }
  return {ratio[1] - '0', ratio[3] - '0'};
}

// `i` is at `__task_type__(key, type)`.
Cores ReadTaskType(const Tokens& tokens, size_t i) {
  const std::string_view type = tokens[tokens.Next(i + 1) - 2];
  if (const std::optional<Cores> cores = CoresOfKernelType(type)) return *cores;
  tokens.Fail(i, Concat({"the chip has no kernel type ", type,
                         "; it has KERNEL_TYPE_AIV_ONLY, _AIC_ONLY, _MIX_AIV_1_0, _MIX_AIC_1_0, "
                         "_MIX_AIC_1_1 and _MIX_AIC_1_2"}));
}

// A launch with `<<<>>>` has the tiling key 0, so a type given for that key beats the default.
std::optional<Cores> CoresInBody(const Tokens& tokens, const Declaration& kernel) {
  std::optional<Cores> cores;
  for (size_t i = kernel.body; i < kernel.tokens.end; ++i) {
    if (tokens[i] != "__task_type__") continue;
    if (tokens[i + 2] == "0" && tokens[i + 3] == ",") return ReadTaskType(tokens, i);
    if (tokens[i + 2] == "default") cores = ReadTaskType(tokens, i);
  }
  return cores;
}

std::optional<Cores> CoresInHead(const Tokens& tokens, const Declaration& kernel) {
  std::optional<Cores> cores;
  for (size_t i = kernel.tokens.begin; i < kernel.tokens.end; i = tokens.Next(i)) {
    const std::string_view word = tokens[i] == "__attribute__" ? tokens[i + 3] : tokens[i];
    const bool attribute = word != tokens[i];
    std::optional<Cores> named;
    if (word == (attribute ? "aiv" : "__vector__")) named = {0, 1};
    if (word == (attribute ? "aic" : "__cube__")) named = {1, 0};
    if (tokens[i] == "__mix__") named = ReadMixRatio(tokens, i);
    if (named && cores && named != cores)
      tokens.Fail(i, "this kernel is given two different types");
    if (named) cores = named;
  }
  return cores;
}

}  // namespace

std::optional<Cores> CoresOfKernelType(std::string_view type) {
  if (IsOneOf(type, {"KERNEL_TYPE_AIV_ONLY", "KERNEL_TYPE_MIX_AIV_1_0"})) return Cores{0, 1};
  if (IsOneOf(type, {"KERNEL_TYPE_AIC_ONLY", "KERNEL_TYPE_MIX_AIC_1_0"})) return Cores{1, 0};
  if (type == "KERNEL_TYPE_MIX_AIC_1_1") return Cores{1, 1};
  if (type == "KERNEL_TYPE_MIX_AIC_1_2") return Cores{1, 2};
  return std::nullopt;
}

bool IsKernel(const Tokens& tokens, const Declaration& declaration) {
  return declaration.name != kNone && FindInHead(tokens, declaration, {"__global__"}) != kNone;
}

KernelDefinition ReadKernel(const Tokens& tokens, const Declaration& declaration) {
  KernelDefinition kernel;
  kernel.declaration = declaration;
  kernel.parameters =
      ReadDeclarators(tokens, {declaration.parameters + 1, tokens.Partner(declaration.parameters)},
                      ListKind::kFunction);
  if (const size_t head = FindInHead(tokens, declaration, {"template"}); head < declaration.name) {
    const size_t close = ClosingAngle(tokens, head + 1, declaration.name);
    kernel.template_head = close == kNone ? Range{kNone, kNone} : Range{head + 2, close};
  }
  if (FindInHead(tokens, declaration, {"void"}) == kNone) {
    tokens.Fail(declaration.name, "a kernel must return void");
  }
  for (const Declarator& parameter : kernel.parameters) {
    const size_t space = FindInHead(tokens, {parameter.tokens},
                                    {"__ubuf__", "__cbuf__", "__ca__", "__cb__", "__cc__"});
    if (space != kNone) {
      tokens.Fail(space,
                  Concat({"a kernel's parameter cannot point into ", tokens[space], " memory"}));
    }
  }
  return kernel;
}

Kernels FindKernels(const Tokens& tokens, const Outline& outline) {
  Kernels kernels;
  std::unordered_map<std::string_view, Cores> declared;
  std::unordered_set<size_t> bodies;
  for (const Declaration& declaration : outline.declarations) {
    if (!IsKernel(tokens, declaration)) continue;
    const std::string_view name = tokens[declaration.name];
    kernels.names.insert(name);
    std::optional<Cores> cores = CoresInHead(tokens, declaration);
    if (declaration.body == kNone) {
      if (cores) declared[name] = *cores;
      continue;
    }
    if (!cores && declared.contains(name)) cores = declared[name];
    if (const auto in_body = CoresInBody(tokens, declaration)) cores = in_body;
    kernels.definitions.push_back(ReadKernel(tokens, declaration));
    kernels.definitions.back().cores = cores;
    bodies.insert(declaration.body);
  }
  for (const Declaration& other : outline.declarations) {
    if (other.body != kNone && tokens.OriginOf(other.name) == Origin::kUser &&
        tokens[other.name - 1] != "::" && tokens.IsName(other.name) &&
        !kernels.names.contains(tokens[other.name])) {
      kernels.other_functions.insert(tokens[other.name]);
    }
  }
  for (const Declaration& function : outline.device_functions) {
    if (tokens.balanced() && function.body != kNone && !bodies.contains(function.body) &&
        FindInHead(tokens, function, {"__global__"}) != kNone) {
      tokens.Fail(function.tokens.begin, "a kernel must be a function at namespace scope");
    }
  }
  return kernels;
}

}  // namespace foothill::driver
