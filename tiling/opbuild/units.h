// Divides an operator's kernels, one for each type row and tiling key, among as few translation
// units as its source allows.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tiling/opbuild/kernel_job.h"

namespace foothill::opbuild {

struct Unit {
  std::string source;
  driver::Command options;
  // Of its aclnn::KernelTable, which leads to that of the next unit.
  std::string symbol;
};

// The source that gives a kernel the host's tiling structs. `key` is the unit's, if it has only
// one.
std::string TilingDefinitions(const KernelJob& job, std::optional<uint64_t> key);

// Preprocesses the kernel for each row. Throws driver::Error or driver::CommandFailed.
std::vector<Unit> PlanUnits(const KernelJob& job, driver::Scratch& scratch);

}  // namespace foothill::opbuild
