// Reads the names in a relocatable x86-64 ELF file.
#pragma once

#include <string>
#include <vector>

namespace foothill::driver {

struct Symbol {
  std::string name;
  bool defined;
  bool weak;
  bool is_data;
  bool is_device;       // Has the rewriter's device attribute.
  std::string section;  // Empty if it has none, or one past the 65,000th.
  size_t offset;
};

struct ObjectNames {
  std::vector<Symbol> symbols;  // All but the local ones.
  std::vector<std::string> sections;
};

// Throws Error if the file is not such an object.
ObjectNames ReadObjectNames(const std::string& path);

}  // namespace foothill::driver
