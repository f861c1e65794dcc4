#include "acl_compat/toolchain/driver/dependencies.h"

#include <algorithm>

namespace foothill::driver {

std::string MergeDependencyFiles(const std::vector<std::string>& files) {
  std::string rule;
  std::string phony_rules;
  for (const std::string& file : files) {
    size_t end = file.find('\n');
    while (end != file.npos && end > 0 && file[end - 1] == '\\') end = file.find('\n', end + 1);
    end = std::min(end, file.size());
    // A blank within a target is escaped, so the colon before a bare one ends the targets.
    const size_t begin = rule.empty() ? 0 : std::min(file.find(": "), end - 1) + 1;
    rule.append(file, begin, end - begin);
    phony_rules.append(file, std::min(end + 1, file.size()));
  }
  return rule + "\n" + phony_rules;
}

}  // namespace foothill::driver
