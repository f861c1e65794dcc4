// Takes one file in the kernel language through the pipeline: preprocess and rewrite it for each
// kind of core that it needs, compile those variants side by side, and join them.
#pragma once

#include <string>

#include "acl_compat/toolchain/driver/host_compiler.h"

namespace foothill::driver {

// What every step of one run of the driver works with.
struct Toolchain {
  const Options& options;
  const HostCompiler& compiler;
  Scratch& scratch;

  // The user's preprocessor flags, and those that give any source the toolkit's headers.
  Command PreprocessorFlags() const;
  // The user's dependency flags, but for -MF.
  Command DependencyFlags() const;
};

struct KernelFileJob {
  std::string source;
  Action action;       // From kPreprocess to kObject.
  std::string output;  // "-" for the standard output.
  // The object that dependency and coverage files are named after, which need not be written.
  std::string nominal_object;
};

void BuildKernelFile(const Toolchain& toolchain, const KernelFileJob& job);

}  // namespace foothill::driver
