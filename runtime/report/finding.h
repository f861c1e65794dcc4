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
};

namespace report {

// Prints the findings of one launch to stderr, except those whose kind and lines have been printed
// before: these are counted, and the totals follow at exit. Returns the first as one line.
std::string Publish(const abi::Kernel& kernel, const std::vector<Finding>& findings);

}  // namespace report
}  // namespace foothill
