#pragma once

#include "runtime/core/observer.h"

namespace foothill::check {

// The checkers that FOOTHILL_CHECK asks for, for one core.
Observers MakeObservers();

}  // namespace foothill::check
