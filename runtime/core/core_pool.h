// Cores that no launch is using. Making one costs several system calls, and the one used last is
// warm.
#pragma once

#include <memory>

#include "runtime/core/core.h"

namespace foothill {

std::unique_ptr<Core> AcquireCore(const abi::Chip& chip, abi::CoreKind kind,
                                  ObserverFactory observers);

// The core may be suspended in the middle of a block. It must have been assigned one.
void ReleaseCore(std::unique_ptr<Core> core);

}  // namespace foothill
