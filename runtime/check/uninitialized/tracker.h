// The `uninitialized` hazard, for one core. docs/uninitialized.md says how data is followed.
#pragma once

#include <memory>

#include "runtime/core/observer.h"

namespace foothill::check {

std::unique_ptr<Observer> MakeUninitializedObserver();

}  // namespace foothill::check
