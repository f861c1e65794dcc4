// The hazard `buffer-misuse`: holds on-chip accesses to the tensors that abi/buffers.h announces.
#pragma once

#include "runtime/core/observer.h"

namespace foothill::check {

std::unique_ptr<Observer> MakeBufferMisuseObserver();

}  // namespace foothill::check
