// The operators that the host code linked into this program defines.
#pragma once

#include <string>
#include <vector>

#include "foothill/gert/op_def.h"
#include "tiling/opbuild/kernel_job.h"

namespace foothill::opbuild {

struct Description {
  const ops::OpDef* definition;
  // 2201 or 3510, and the name under which the definition has that chip.
  int arch;
  std::string soc;
  tiling::Signature signature;

  std::string type() const { return definition->type(); }
};

// With `arch` 0, each is built for the first modelled chip that its definition names. Throws
// driver::Error for a definition that cannot be built.
std::vector<Description> DescribeOperators(int arch);

// All of the job but the options of its driver. `kernel_directory` is the op_kernel folder.
KernelJob MakeKernelJob(const Description& description, const std::string& kernel_directory);

// AddRMSNorm becomes add_rms_norm.
std::string SnakeCase(const std::string& type);

}  // namespace foothill::opbuild
