#pragma once

#include <memory>

#include "runtime/core/observer.h"

namespace foothill::check {

// Reports `race` among a core's pipes, and shows the launch's CoreRaces what the core does to
// global memory and how it is ordered with the others.
std::unique_ptr<Observer> MakeRaceObserver();

}  // namespace foothill::check
