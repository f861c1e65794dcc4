// Compiles a variant's checked twin: its device code again, with every plain load and store shown
// to the runtime.
#pragma once

#include <optional>
#include <string>

#include "acl_compat/toolchain/driver/kernel_file.h"
#include "acl_compat/toolchain/driver/rewriter/source.h"

namespace foothill::driver {

class Twin {
 public:
  // Starts the compiler.
  Twin(const Toolchain& toolchain, const Source& source, Variant plain);

  // Returns the path of the object. Call it once the plain variant has compiled, since the twin's
  // own errors are not shown: it only warns that `file` goes without, and returns an empty string.
  std::string Finish(const std::string& file);

 private:
  void StartCompiler(bool prune);
  std::string Assemble();

  const Toolchain& toolchain_;
  const std::string text_;
  const std::string assembly_;
  const std::string log_;
  std::optional<Process> compiler_;
};

}  // namespace foothill::driver
