// The hazard `unpaired-flag` between the pipes of a core: a flag is one bit, which outlives the
// kernel.
#pragma once

#include "runtime/core/observer.h"

namespace foothill::check {

std::unique_ptr<Observer> MakeUnpairedFlagObserver();

}  // namespace foothill::check
