// The source of operators' aclnn entries.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tiling/opbuild/description.h"

namespace foothill::opbuild {

struct Entries {
  std::string source;
  // By file name.
  std::map<std::string, std::string> headers;
};

// `inner` names them aclnnInner*, and keeps them within their library.
Entries WriteEntries(const std::vector<Description>& operators, bool inner);

}  // namespace foothill::opbuild
