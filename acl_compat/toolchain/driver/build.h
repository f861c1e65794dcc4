// Carries out a command line: kernel files go through the pipeline, and the rest to the host
// compiler.
#pragma once

#include "acl_compat/toolchain/driver/kernel_file.h"

namespace foothill::driver {

// Throws Error or CommandFailed.
void Build(const Toolchain& toolchain);

}  // namespace foothill::driver
