// Makes one object of a file's variants, in which each kind of core reaches only its own code.
//
// - A device function that other files may call keeps its symbol in the vector variant, and gets
//   the suffix ".cube" in the cube variant.
// - An inline device function is private to its file, as on the device, unless -dc was given.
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
