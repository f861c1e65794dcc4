// The FOOTHILL_* environment variables.
#pragma once

#include <string>
#include <vector>

#include "runtime/abi/machine.h"
#include "runtime/base/suppressions.h"

namespace foothill {

enum class CheckMode { kOff, kWarn, kError };

// What unwritten global memory holds. kAuto is poison for kernels, and at times zeros for the host.
enum class FillMode { kAuto, kPoison, kZero };

struct Settings {
  int threads;
  int devices;
  CheckMode check;
  FillMode fill;
  const abi::Chip* chip;  // Null unless FOOTHILL_SOC names one.
  std::vector<Suppression> suppressions;
  std::string trace;  // An absolute path that can be written, or empty.
};

// Read on first use. A value that makes no sense ends the process with a message: carrying on with
// a default would let a misspelt FOOTHILL_CHECK=error pass a CI job.
const Settings& GetSettings();

}  // namespace foothill
