// The known hazards that a user has asked not to hear of.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace foothill {

struct Suppression {
  std::string kind;  // Empty for every kind of hazard.
  std::string file;  // The end of a path, from a folder or file name on.
  int line = 0;      // 0 for the whole file.

  // `location` is "path:line", as a finding prints it.
  bool Covers(std::string_view hazard, std::string_view location) const;
};

// Each line is `KIND FILE[:LINE]`, a `#` comment, or both. Sets `problem` at the first other one.
std::vector<Suppression> ParseSuppressions(std::string_view text, std::string& problem);

}  // namespace foothill
