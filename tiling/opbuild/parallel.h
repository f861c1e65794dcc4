#pragma once

#include <vector>

#include "acl_compat/toolchain/driver/system.h"

namespace foothill::opbuild {

// Runs as many at once as there are CPUs. Throws driver::CommandFailed once one has failed.
void RunInParallel(const std::vector<driver::Command>& commands);

}  // namespace foothill::opbuild
