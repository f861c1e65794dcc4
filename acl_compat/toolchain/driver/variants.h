// Makes one object of a file's variants, in which each kind of core reaches only its own code.
//
// - A device function's symbol gets the suffix ".cube" in the cube variant.
// - Without -dc, a file calls its own device functions even if other files use their names, as on
//   the device. A weak symbol still serves the files that only declare one.
// - All else in a variant other than the primary is hidden, and its initializers never run, but it
//   shares the primary's global variables.
#pragma once

#include <string>
#include <vector>

#include "acl_compat/toolchain/driver/rewriter/stubs.h"
#include "acl_compat/toolchain/driver/system.h"

namespace foothill::driver {

struct VariantObject {
  Variant variant;
  std::string path;
};

void JoinVariants(const std::vector<VariantObject>& objects, bool separate_compilation,
                  const std::string& output, Scratch& scratch);

}  // namespace foothill::driver
