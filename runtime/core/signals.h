// Signals on a core's fiber: a crash ends the kernel alone, and the ticker's signal preempts it.
// Anywhere else, a signal goes to whatever handled it before.
#pragma once

namespace foothill {

// Installs the handlers, and gives this thread a stack for them. Cheap after the first call.
void PrepareThreadForKernels();

}  // namespace foothill
