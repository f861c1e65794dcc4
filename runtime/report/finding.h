// What Foothill tells the user about a kernel.
#pragma once

#include <string>
#include <vector>

#include "runtime/abi/launch.h"
#include "runtime/report/call_site.h"

namespace foothill {

struct CoreId {
  uint32_t index;  // In the launch: by block, and within one the cube core first.
  uint32_t block;
  abi::CoreKind kind;
  uint8_t sub_block;
  uint8_t sub_blocks;
};

struct Finding {
  struct Place {
    std::string role;  // "read", "write", "at".
    CallSite site;
    std::string note = {};
  };

  bool is_fault;
  const char* kind;
  std::string headline;
  CoreId core;
  std::vector<Place> places;  // The first is where it happened.
  std::string fix = {};
  uint64_t count = 1;
  // For a finding on the host, in place of the kernel and the core: "stream 3". May be empty.
  std::string where = {};
};

namespace report {

std::string NameOf(const abi::Kernel& kernel);
// "block 3, vector core 1".
std::string Describe(const CoreId& core);

// Prints the findings of one launch to stderr, except those whose kind and lines have been printed
// before: these are counted, and the totals follow at exit. Returns the first as one line, or
// nothing if all are suppressed.
std::string Publish(const abi::Kernel& kernel, const std::vector<Finding>& findings);

// The same for a finding that belongs to no launch.
std::string Publish(const Finding& finding);

}  // namespace report
}  // namespace foothill
