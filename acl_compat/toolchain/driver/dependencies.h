// Dependency files, as -MD writes them.
#pragma once

#include <string>
#include <vector>

namespace foothill::driver {

// Joins the files of a source's variants, which name the same targets. The result has one rule for
// them, because Make, as CMake drives it, overlooks a second.
std::string MergeDependencyFiles(const std::vector<std::string>& files);

}  // namespace foothill::driver
