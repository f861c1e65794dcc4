// How a launch ended.
#pragma once

#include <string>

#include "runtime/abi/machine.h"

namespace foothill {

struct Outcome {
  enum class Status {
    kFinished,
    kFaulted,
    kHazard,  // It ran to its end, but FOOTHILL_CHECK=error makes a hazard a failure.
    kAborted,
  };

  Status status = Status::kFinished;
  // For kFaulted. The finding has already been printed.
  abi::Fault fault = abi::Fault::kCrash;
  // For kFaulted and kHazard: where, and one line that names the kernel and the cause.
  abi::CoreKind core = abi::CoreKind::kVector;
  std::string message;
};

}  // namespace foothill
