// Compiles operators' kernels.
#pragma once

#include <string>
#include <vector>

#include "tiling/opbuild/kernel_job.h"

namespace foothill::opbuild {

// Writes one object, in which only the tables of kernels are visible, and its dependency file.
// The translation units are kept in `directory`.
void CompileKernels(const std::vector<KernelJob>& jobs, const std::string& directory,
                    const std::string& object);

}  // namespace foothill::opbuild
