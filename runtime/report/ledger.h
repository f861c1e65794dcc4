// What this process has found: prints each location once, and the totals at exit.
#pragma once

#include <cstdint>
#include <string>

namespace foothill::report {

// A finding with its addresses resolved.
struct Resolved {
  const char* kind;
  bool is_fault;
  bool suppressed;
  uint64_t count;
  std::string identity;  // The kind and the lines.
  std::string one_line;
  std::string text;
};

// One indented line of a finding.
std::string Row(const std::string& label, const std::string& text);

// Thread-safe.
void Record(const Resolved& finding);

}  // namespace foothill::report
