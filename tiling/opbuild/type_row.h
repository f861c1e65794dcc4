// One of the combinations of element types and formats that an operator supports.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace foothill::opbuild {

struct TypedParameter {
  std::string name;
  uint64_t type;    // A ge::DataType.
  uint64_t format;  // A ge::Format.
};

struct TypeRow {
  std::vector<TypedParameter> inputs;
  std::vector<TypedParameter> outputs;
};

// How a kernel spells the element type. For one that kernels lack, a name that says so to whoever
// reads the compiler's message.
std::string KernelTypeName(uint64_t type);

// The compiler's options that define DTYPE_*, ORIG_DTYPE_* and FORMAT_*.
std::vector<std::string> TypeDefinitions(const TypeRow& row);

}  // namespace foothill::opbuild
