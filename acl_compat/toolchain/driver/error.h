// How the driver gives up.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace foothill::driver {

// Caught in main, which prints "WHERE: error: MESSAGE" as compilers do.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, const std::string& where = "foothill-cc")
      : std::runtime_error(where + ": error: " + message) {}
};

}  // namespace foothill::driver
