// What this process has found: prints each location once, and the totals at exit.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/hash/hash.h"
#include "runtime/report/finding.h"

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
  size_t origin;  // OriginOf its first place.
  std::chrono::steady_clock::time_point time = std::chrono::steady_clock::now();
};

inline size_t OriginOf(const CoreId& core, const CallSite& site) {
  return absl::HashOf(core.index, site);
}

// One indented line of a finding.
std::string Row(const std::string& label, const std::string& text);

// Both are thread-safe.
void Record(const Resolved& finding);
std::vector<Resolved> Printed();

}  // namespace foothill::report
