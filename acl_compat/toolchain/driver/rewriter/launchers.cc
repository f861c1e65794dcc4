#include "acl_compat/toolchain/driver/rewriter/launchers.h"

#include "acl_compat/toolchain/driver/rewriter/stubs.h"
#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

constexpr std::string_view kExported = R"(__attribute__((used, visibility("default"))) )";

// The tokens as a host compiler can read them, leaving out the one at `name`.
std::string Spell(const Tokens& tokens, Range range, size_t name = kNone) {
  std::string text;
  for (size_t i = range.begin; i < range.end; ++i) {
    if (tokens[i] == "[" && tokens[i + 1] == "[") {
      i = tokens.Next(i) - 1;
    } else if (i != name && !IsOneOf(tokens[i], {"__gm__", "__kfc_workspace__", "__restrict",
                                                 "__restrict__", "struct"})) {
      const bool adjacent = tokens.OffsetOf(i - 1) + tokens[i - 1].size() == tokens.OffsetOf(i);
      if (!text.empty() && !adjacent) text += ' ';
      text += tokens[i];
    }
  }
  return text;
}

// Host code is written against the vendor's generator, which knows a struct only by a definition of
// the form `struct NAME {`. The toolkit's number types are built in there.
std::unordered_set<std::string_view> FindStructs(const Tokens& tokens) {
  std::unordered_set<std::string_view> names;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i] != "struct" || tokens[i + 2] != "{") continue;
    const bool is_number = tokens.OriginOf(i) == Origin::kToolkit && tokens[i + 1].ends_with("_t");
    if (!is_number && !IsOneOf(tokens[i - 1], {"typedef", "enum"})) names.insert(tokens[i + 1]);
  }
  return names;
}

}  // namespace

Launchers::Launchers(const Tokens& tokens, const Outline& outline)
    : tokens_(tokens), structs_(FindStructs(tokens)) {
  std::unordered_set<std::string_view> declared;
  std::unordered_set<std::string_view> defined;
  for (const Declaration& declaration : outline.declarations) {
    if (!IsKernel(tokens, declaration)) continue;
    Kernel& kernel = kernels_.emplace_back();
    kernel.source = ReadKernel(tokens, declaration);
    kernel.name = tokens[declaration.name];
    bool can_be_called = ReadTemplateHead(kernel);
    for (const Declarator& declarator : kernel.source.parameters) {
      kernel.parameters.push_back(ReadParameter(declarator, !kernel.head.empty()));
      if (declarator.is_pack) can_be_called = false;
    }
    kernel.has_overload = can_be_called && declared.insert(kernel.name).second;
    kernel.has_launcher =
        can_be_called && declaration.body != kNone && defined.insert(kernel.name).second;
  }
}

// Returns false for a specialisation, an instantiation, or a template that cannot name itself.
bool Launchers::ReadTemplateHead(Kernel& kernel) const {
  if (!kernel.source.template_head) return true;
  const Range head = *kernel.source.template_head;
  if (head.empty() || tokens_[head.begin - 1] != "<") return false;
  std::string parameters;
  std::string arguments;
  for (const Declarator& parameter : ReadDeclarators(tokens_, head, ListKind::kTemplate)) {
    if (parameter.name == kNone || parameter.is_pack) return false;
    AppendToList(parameters, Spell(tokens_, parameter.tokens));
    AppendToList(arguments, tokens_[parameter.name]);
  }
  kernel.head = Concat({"template <", parameters, "> "});
  kernel.head_with_defaults = Concat({"template <", Spell(tokens_, head), "> "});
  kernel.template_arguments = Concat({"<", arguments, ">"});
  return true;
}

Launchers::Parameter Launchers::ReadParameter(const Declarator& declarator,
                                              bool in_template) const {
  const std::string type = Spell(tokens_, declarator.tokens, declarator.name);
  const std::string_view name = tokens_[declarator.name];
  const size_t star = FindInHead(tokens_, {declarator.tokens}, {"*"});
  if (star != kNone && FindInHead(tokens_, {declarator.tokens}, {"__gm__"}) != kNone) {
    const bool to_const = FindInHead(tokens_, {declarator.tokens}, {"const"}) < star &&
                          type.find('*') == type.rfind('*');
    return {Parameter::kGlobalPointer, type, to_const ? "const void*" : "void*", name};
  }
  std::string_view bare = type;
  if (bare.starts_with("const ")) bare.remove_prefix(6);
  if (bare.ends_with(" const")) bare.remove_suffix(6);
  if (structs_.contains(bare)) {
    if (in_template) return {Parameter::kUnchanged, type, type + "&", name};
    return {Parameter::kStruct, type, type + "*", name};
  }
  // An array or a pointer to one has its name in the middle.
  if (type.ends_with(']') || type.ends_with(')')) {
    return {Parameter::kUnchanged, type, Concat({"__typeof__(", type, ")"}), name};
  }
  return {Parameter::kUnchanged, type, type, name};
}

std::vector<LauncherDeclaration> Launchers::Declarations() const {
  std::vector<LauncherDeclaration> declarations;
  for (const Kernel& kernel : kernels_) {
    if (!kernel.has_launcher) continue;
    std::string parameters = "uint32_t /*blocks*/, aclrtStream";
    for (const Parameter& parameter : kernel.parameters) {
      AppendToList(parameters, Concat({parameter.host_type, " ", parameter.name}));
    }
    const std::string name = Concat({"aclrtlaunch_", kernel.name});
    const std::string head = kernel.head.empty() ? "extern \"C\" " : kernel.head_with_defaults;
    declarations.push_back({name, Concat({head, "uint32_t ", name, "(", parameters, ");"})});
  }
  return declarations;
}

void Launchers::Write(bool primary, Edits& edits) const {
  for (const Kernel& kernel : kernels_) {
    const Declaration& declaration = kernel.source.declaration;
    const size_t last = declaration.tokens.end - 1;
    if (declaration.body != kNone) edits.InsertAfter(declaration.body, WorkspacePrologue(kernel));
    if (kernel.has_overload) edits.InsertAfter(last, Overload(kernel));
    if (!kernel.has_launcher || !primary) continue;
    edits.InsertAfter(last, Concat({" ", LauncherSignature(kernel), LauncherBody(kernel)}));
    if (kernel.head.empty()) continue;
    // Each instantiation of the kernel brings that of its launcher.
    edits.InsertBefore(declaration.tokens.begin, LauncherSignature(kernel) + "; ");
    edits.InsertAfter(declaration.body, Concat({" static_cast<void>(&aclrtlaunch_", kernel.name,
                                                kernel.template_arguments, ");"}));
  }
}

// Its changed parameters need a user-defined conversion, so the kernel wins whenever both fit.
std::string Launchers::Overload(const Kernel& kernel) {
  std::string parameters;
  bool differs = false;
  for (size_t i = 0; i < kernel.parameters.size(); ++i) {
    const Parameter& parameter = kernel.parameters[i];
    const bool changed = parameter.kind != Parameter::kUnchanged;
    differs = differs || changed;
    AppendToList(parameters, Concat({changed ? "::foothill::cce::Converted<" : "",
                                     parameter.host_type, changed ? "> " : " ", ArgumentName(i)}));
  }
  if (!differs) return "";
  return Concat({" extern \"C++\" { ", kernel.head_with_defaults,
                 "[[maybe_unused]] static inline void ", kernel.name, "(", parameters, ") { ",
                 CallOfKernel(kernel, ".value"), "; } }"});
}

std::string Launchers::LauncherSignature(const Kernel& kernel) {
  std::string parameters = "uint32_t foothill_blocks, void* foothill_stream";
  for (size_t i = 0; i < kernel.parameters.size(); ++i) {
    AppendToList(parameters, Concat({kernel.parameters[i].host_type, " ", ArgumentName(i)}));
  }
  return Concat({kernel.head.empty() ? "extern \"C\" " : kernel.head, kExported,
                 "uint32_t aclrtlaunch_", kernel.name, "(", parameters, ")"});
}

std::string Launchers::LauncherBody(const Kernel& kernel) {
  std::string body = " {";
  for (size_t i = 0; i < kernel.parameters.size(); ++i) {
    if (kernel.parameters[i].kind != Parameter::kStruct) continue;
    body += Concat(
        {" if (!", ArgumentName(i), ") return ::foothill::cce::RefuseNullStruct(__func__);"});
  }
  return Concat({body,
                 " return ::foothill::cce::RunLauncher(foothill_blocks, foothill_stream, [&] { ",
                 CallOfKernel(kernel, ""), "; }); }"});
}

std::string Launchers::CallOfKernel(const Kernel& kernel, std::string_view unwrap) {
  std::string arguments;
  for (size_t i = 0; i < kernel.parameters.size(); ++i) {
    const Parameter& parameter = kernel.parameters[i];
    std::string argument = ArgumentName(i);
    if (parameter.kind == Parameter::kStruct) argument = Concat({"*", argument, unwrap});
    if (parameter.kind == Parameter::kGlobalPointer) {
      argument = Concat({"static_cast<", parameter.own_type, ">(", argument, unwrap, ")"});
    }
    AppendToList(arguments, argument);
  }
  return Concat({kernel.name, kernel.template_arguments, "(", arguments, ")"});
}

// Only the last two parameters can be the workspace. The macros that say which are gone by now.
std::string Launchers::WorkspacePrologue(const Kernel& kernel) {
  std::string candidates;
  const size_t count = kernel.parameters.size();
  for (size_t i = count < 2 ? 0 : count - 2; i < count; ++i) {
    if (kernel.source.parameters[i].is_pack) return "";
    const std::string_view name = kernel.parameters[i].name;
    AppendToList(candidates, name.empty() ? ArgumentName(i) : std::string(name));
  }
  if (candidates.empty()) return "";
  return Concat({" if (!::foothill::cce::TakeWorkspace<::foothill::cce::kWorkspace>(", candidates,
                 ")) return;"});
}

}  // namespace foothill::driver
