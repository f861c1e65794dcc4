// What the kernel build needs to know of an operator.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "acl_compat/toolchain/driver/system.h"
#include "tiling/opbuild/type_row.h"

namespace foothill::opbuild {

struct KernelJob {
  std::string type;
  // The name of the __global__ function, and the file that holds it.
  std::string entry;
  std::string source;
  // The driver, with all of its options but those of a type row.
  driver::Command driver;
  bool has_cube = false;
  std::vector<TypeRow> rows;

  // The kernel's definitions of the host's tiling structs, and which of them GET_TILING_DATA reads.
  std::string tiling_structs;
  std::string default_struct;
  std::map<uint64_t, std::string> struct_by_key;
};

// The symbol of an operator's first aclnn::KernelTable.
inline std::string TableSymbol(const std::string& type) { return "foothill_kernels_of_" + type; }

}  // namespace foothill::opbuild
