#include "runtime/check/observers.h"

#include "runtime/base/settings.h"
#include "runtime/check/pipe_races.h"

namespace foothill::check {

Observers MakeObservers() {
  Observers observers;
  if (GetSettings().check != CheckMode::kOff) observers.push_back(MakePipeRaceObserver());
  return observers;
}

}  // namespace foothill::check
