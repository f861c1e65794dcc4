// The kernels that a unit defines.
#pragma once

#include <optional>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "acl_compat/toolchain/driver/rewriter/outline.h"
#include "acl_compat/toolchain/driver/rewriter/parameters.h"

namespace foothill::driver {

// The cores in each block of a launch.
struct Cores {
  int cube = 0;
  int vector = 0;

  bool operator==(const Cores&) const = default;
};

// Nothing for a name that is not a KERNEL_TYPE_ of the modelled chips.
std::optional<Cores> CoresOfKernelType(std::string_view type);

struct KernelDefinition {
  Declaration declaration;
  std::vector<Declarator> parameters;
  // What lies between the angle brackets, if the kernel is a template or specialises one.
  std::optional<Range> template_head;
  // Empty where the source does not say.
  std::optional<Cores> cores;
};

struct Kernels {
  std::vector<KernelDefinition> definitions;
  // Of those that are only declared, too.
  std::unordered_set<std::string_view> names;
  // The user's functions that are defined here and share no name with a kernel.
  std::unordered_set<std::string_view> other_functions;
};

bool IsKernel(const Tokens& tokens, const Declaration& declaration);

// Reads all but the cores, also of a kernel that is only declared.
KernelDefinition ReadKernel(const Tokens& tokens, const Declaration& declaration);

// Throws Error for a kernel that the vendor's compiler would refuse, or that Foothill cannot run.
Kernels FindKernels(const Tokens& tokens, const Outline& outline);

}  // namespace foothill::driver
