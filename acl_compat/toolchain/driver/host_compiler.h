// The compiler behind the driver, and the flags that kernels need of it.
#pragma once

#include <string>

#include "acl_compat/toolchain/driver/options.h"

namespace foothill::driver {

struct HostCompiler {
  Command command;
  bool is_clang = false;
  int version = 0;
};

// FOOTHILL_CXX, else Clang 16 or later, else GCC 12 or later. Throws Error if there is none.
HostCompiler FindHostCompiler(Scratch& scratch);

// The last of the user's flags that starts with `prefix`, else an empty string.
std::string_view LastFlag(const Options& options, std::string_view prefix);

// The start of a command that compiles host code or links.
Command HostCommand(const HostCompiler& compiler, const Options& options);

// The start of a command that preprocesses or compiles a kernel file.
Command KernelCommand(const HostCompiler& compiler, const Options& options);

}  // namespace foothill::driver
