// Makes one object of a file's variants, in which each kind of core reaches only its own code.
//
// - A device function's symbol gets the suffix ".cube" in the cube variant.
// - Without -dc, a file calls its own device functions even if other files use their names, as on
//   the device. A weak symbol still serves the files that only declare one.
// - All else in a variant other than the primary is hidden, and its initializers never run, but it
//   shares the primary's global variables.
// - A checked twin offers its device functions under names of their own (hooks.h), and shares every
//   variable with the plain variant for its core.
#pragma once

#include <string>
#include <vector>

#include "acl_compat/toolchain/driver/rewriter/stubs.h"
#include "acl_compat/toolchain/driver/system.h"

namespace foothill::driver {

struct VariantObject {
  Variant variant;
  std::string path;
  std::string twin_path = {};  // Empty if it has no checked twin.
};

void JoinVariants(const std::vector<VariantObject>& objects, bool separate_compilation,
                  const std::string& output, Scratch& scratch);

}  // namespace foothill::driver
