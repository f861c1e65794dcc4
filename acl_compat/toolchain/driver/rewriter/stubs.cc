#include "acl_compat/toolchain/driver/rewriter/stubs.h"

#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

// How the kernel names itself from inside, as in `add<T, N>`. Empty if it cannot.
std::string OwnName(const Tokens& tokens, const KernelDefinition& kernel, const Edits& edits) {
  const Declaration& declaration = kernel.declaration;
  std::string name = edits.Render({declaration.name, declaration.parameters});
  if (!kernel.template_head) return name;
  if (kernel.template_head->begin == kNone) return "";
  if (kernel.template_head->empty()) return name;
  std::string arguments;
  for (const Declarator& parameter :
       ReadDeclarators(tokens, *kernel.template_head, ListKind::kTemplate)) {
    if (parameter.name == kNone || arguments.ends_with("...")) return "";
    AppendToList(arguments, Concat({tokens[parameter.name], parameter.is_pack ? "..." : ""}));
  }
  return Concat({name, "<", arguments, ">"});
}

// The body keeps the kernel's name, for __func__ and backtraces, unless that would hide another.
std::string_view BodyName(const Tokens& tokens, const Declaration& kernel) {
  for (size_t i = kernel.parameters; i < kernel.tokens.end; ++i) {
    if (tokens[i] == tokens[kernel.name]) return "foothill_run";
  }
  return tokens[kernel.name];
}

}  // namespace

void WriteStub(const Tokens& tokens, const KernelDefinition& kernel, const Variant& variant,
               Edits& edits) {
  const Declaration& declaration = kernel.declaration;
  const std::string_view name = tokens[declaration.name];
  const Cores cores = *kernel.cores;
  const bool runs_here = (variant.core == CoreKind::kCube ? cores.cube : cores.vector) != 0;
  if (!runs_here) edits.EraseInside(declaration.body);

  std::string parameters;
  std::string arguments;
  std::string prologue;
  for (size_t i = 0; i < kernel.parameters.size(); ++i) {
    const Declarator& parameter = kernel.parameters[i];
    std::string outer = ArgumentName(i);
    const std::string inner = parameter.name == kNone ? outer : std::string(tokens[parameter.name]);
    if (parameter.name == kNone)
      edits.InsertAfter(parameter.name_goes_before - 1, " " + outer + " ");
    AppendToList(parameters, "[[maybe_unused]] " + edits.Render(parameter.tokens));
    // The stub's parameter must hide neither the kernel nor its own type.
    if (inner == name || FindInHead(tokens, {parameter.tokens}, {inner}) != parameter.name) {
      edits.Replace(parameter.name, outer);
    } else {
      outer = inner;
    }
    AppendToList(arguments, outer + (parameter.is_pack ? "..." : ""));
    if (FindInHead(tokens, {parameter.tokens}, {"__kfc_workspace__"}) != kNone) {
      prologue = " ::foothill::cce::UseSystemWorkspace(" + inner + ");";
    }
  }

  const std::string_view body = BodyName(tokens, declaration);
  const std::string own_name = OwnName(tokens, kernel, edits);
  const auto boolean = [](bool value) { return value ? "true" : "false"; };
  edits.InsertBefore(declaration.body, Concat({"{ struct foothill_body { static void ", body, "(",
                                               parameters, ") "}));
  edits.InsertAfter(declaration.body, prologue);
  edits.InsertAfter(declaration.tokens.end - 1,
                    Concat({" }; using foothill_function = decltype(&foothill_body::",
                            body,
                            ");",
                            " struct foothill_kernel {",
                            " static constexpr foothill_function Body() { return &foothill_body::",
                            body,
                            "; }",
                            " static foothill_function Host() { return ",
                            own_name.empty() ? "Body()" : "&" + own_name,
                            "; }",
                            " static constexpr ::foothill::cce::KernelFacts Facts() { return {\"",
                            name,
                            "\", ",
                            std::to_string(variant.unit),
                            "U, {",
                            std::to_string(cores.cube),
                            ", ",
                            std::to_string(cores.vector),
                            "}, ::foothill::abi::CoreKind::",
                            variant.core == CoreKind::kCube ? "kCube" : "kVector",
                            ", ",
                            boolean(kernel.template_head && !own_name.empty()),
                            ", ",
                            boolean(variant.auto_sync),
                            "}; } };",
                            " ::foothill::cce::Stub<foothill_kernel, foothill_function>::",
                            variant.primary   ? "Launch("
                            : variant.checked ? "template Offer<true>("
                                              : "template Offer<false>(",
                            arguments,
                            "); }"}));
}

}  // namespace foothill::driver
