#pragma once

#include <memory>

#include "runtime/core/observer.h"

namespace foothill::check {

// Reports `race`: two of MTE2, V and MTE3 touch the same bytes of UB, at least one of them writes,
// and no chain of flags and barriers orders them.
std::unique_ptr<Observer> MakePipeRaceObserver();

}  // namespace foothill::check
