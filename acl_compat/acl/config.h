// The JSON file that aclInit takes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace foothill::acl {

struct Config {
  std::string text;       // As in the file.
  std::string canonical;  // Equal for files that differ only in layout; empty for no settings.
  bool shares_error_messages = false;
  std::optional<int32_t> default_device;
  std::optional<uint64_t> stack_bytes;
  std::optional<uint64_t> printf_bytes;
};

// A null or empty path gives the defaults. Refuses a file that is unreadable, too large, too deeply
// nested or malformed.
Config ReadConfig(const char* path);

}  // namespace foothill::acl
