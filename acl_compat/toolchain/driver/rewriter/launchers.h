// The host interface that ascendc.cmake gives each kernel: `aclrtlaunch_NAME(blocks, stream, ...)`,
// which takes `void*` for each __gm__ pointer and a pointer for each struct, and an overload of the
// kernel that lets `<<<>>>` take the same. The generated code relies on foothill/cce/launchers.h.
#pragma once

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "acl_compat/toolchain/driver/rewriter/edits.h"
#include "acl_compat/toolchain/driver/rewriter/kernels.h"

namespace foothill::driver {

struct LauncherDeclaration {
  std::string name;
  std::string text;
};

class Launchers {
 public:
  Launchers(const Tokens& tokens, const Outline& outline);

  // One for each kernel that the unit defines.
  std::vector<LauncherDeclaration> Declarations() const;

  // Call this after the stubs are written. Only the primary variant exports the launchers.
  void Write(bool primary, Edits& edits) const;

 private:
  struct Parameter {
    enum Kind : uint8_t { kUnchanged, kGlobalPointer, kStruct } kind;
    std::string own_type;
    std::string host_type;
    std::string_view name;
  };

  struct Kernel {
    KernelDefinition source;
    std::string_view name;
    std::vector<Parameter> parameters;
    // These three are empty unless the kernel is a template.
    std::string head;
    std::string head_with_defaults;
    std::string template_arguments;
    // Of several with one name, the first has the overload and the first definition the launcher.
    bool has_overload = false;
    bool has_launcher = false;
  };

  bool ReadTemplateHead(Kernel& kernel) const;
  Parameter ReadParameter(const Declarator& declarator, bool in_template) const;

  static std::string Overload(const Kernel& kernel);
  static std::string LauncherSignature(const Kernel& kernel);
  static std::string LauncherBody(const Kernel& kernel);
  static std::string CallOfKernel(const Kernel& kernel, std::string_view unwrap);
  static std::string WorkspacePrologue(const Kernel& kernel);

  const Tokens& tokens_;
  std::unordered_set<std::string_view> structs_;
  std::vector<Kernel> kernels_;
};

}  // namespace foothill::driver
