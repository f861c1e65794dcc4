#pragma once

extern "C" __attribute__((weak)) void __tsan_init();

namespace foothill::testing {

// ThreadSanitizer takes over signals: it neither lets a handler redirect a crash nor preempts a
// loop.
inline bool UnderThreadSanitizer() { return __tsan_init != nullptr; }

}  // namespace foothill::testing
