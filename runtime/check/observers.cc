#include "runtime/check/observers.h"

#include "runtime/base/settings.h"
#include "runtime/check/buffer_misuse.h"
#include "runtime/check/races/race_observer.h"
#include "runtime/check/uninitialized/tracker.h"
#include "runtime/check/unpaired_flags.h"

namespace foothill::check {

Observers MakeObservers() {
  Observers observers;
  if (GetSettings().check != CheckMode::kOff) {
    observers.push_back(MakeRaceObserver());
    observers.push_back(MakeUnpairedFlagObserver());
    observers.push_back(MakeBufferMisuseObserver());
    observers.push_back(MakeUninitializedObserver());
  }
  return observers;
}

}  // namespace foothill::check
