// The headers that declare a kernel file's launchers to host code.
#pragma once

#include <string>
#include <vector>

#include "acl_compat/toolchain/driver/rewriter/launchers.h"

namespace foothill::driver {

// Writes a NAME.h for each launcher, beside the file `summary`. A build system cannot know those
// names in advance, so each header also includes the summary, which changes whenever one of them
// does. A file that is up to date is left alone.
void WriteLauncherHeaders(const std::vector<LauncherDeclaration>& launchers,
                          const std::string& summary);

}  // namespace foothill::driver
