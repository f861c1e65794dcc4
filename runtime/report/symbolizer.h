// Turns code addresses into the user's names and lines, from the program's own DWARF.
#pragma once

#include <string>
#include <vector>

#include "runtime/report/call_site.h"

namespace foothill::report {

// "file:line" for each frame in the user's own code, innermost first, inlined ones included. Frames
// in the toolkit's and the system's headers are left out. Without line tables, the one entry is
// "function+offset".
std::vector<std::string> UserLocations(const CallSite& site);

// The demangled name of the function at `address`, without its return type and parameters.
std::string FunctionName(const void* address);

}  // namespace foothill::report
