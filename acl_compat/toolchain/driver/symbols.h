// Reads the names in a relocatable x86-64 ELF file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace foothill::driver {

inline bool HoldsVariables(std::string_view section) {
  return section.starts_with(".bss") ||
         (section.starts_with(".data") && !section.starts_with(".data.rel.ro"));
}

struct Symbol {
  std::string name;
  bool defined;
  bool weak;
  bool is_data;
  bool is_device;       // Has the rewriter's device attribute.
  std::string section;  // Empty if it has none, or one past the 65,000th.
  size_t offset;

  // Whether it is data that the program may change.
  bool is_variable() const { return is_data && HoldsVariables(section); }
};

struct ObjectNames {
  std::vector<Symbol> symbols;  // All but the local ones.
  std::vector<Symbol> private_variables;
  std::vector<std::string> sections;
};

// Throws Error if the file is not such an object.
ObjectNames ReadObjectNames(const std::string& path);

}  // namespace foothill::driver
