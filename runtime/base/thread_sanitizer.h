// Shows a program's ThreadSanitizer the order that this library makes with atomics. An ordinary
// build of the library is not instrumented, but the sanitizer still sees its calls of memcpy and
// malloc, and all that kernels do.
#pragma once

// Weak: they exist only in a program that is built with the sanitizer.
#pragma GCC visibility push(default)
extern "C" {
[[gnu::weak]] void __tsan_acquire(void* address);
[[gnu::weak]] void __tsan_release(void* address);
[[gnu::weak]] void AnnotateIgnoreWritesBegin(const char* file, int line);
[[gnu::weak]] void AnnotateIgnoreWritesEnd(const char* file, int line);
}
#pragma GCC visibility pop

namespace foothill::tsan {

inline bool IsPresent() { return __tsan_acquire != nullptr; }

// Call before a store to `atomic` that hands this thread's work over.
inline void Release(const void* atomic) {
  if (IsPresent()) [[unlikely]] {
    __tsan_release(const_cast<void*>(atomic));
  }
}

// Call after a load of `atomic` that saw such a store.
inline void Acquire(const void* atomic) {
  if (IsPresent()) [[unlikely]] {
    __tsan_acquire(const_cast<void*>(atomic));
  }
}

// Returns `seen`, a condition on `atomic`, and acquires if it holds.
inline bool AcquireIf(bool seen, const void* atomic) {
  if (seen) Acquire(atomic);
  return seen;
}

// Hides this thread's accesses while it lives, for calls of a library that cannot be annotated.
class Blindfold {
 public:
  Blindfold() {
    if (IsPresent()) AnnotateIgnoreWritesBegin(__FILE__, __LINE__);
  }
  Blindfold(const Blindfold&) = delete;
  Blindfold& operator=(const Blindfold&) = delete;
  ~Blindfold() {
    if (IsPresent()) AnnotateIgnoreWritesEnd(__FILE__, __LINE__);
  }
};

}  // namespace foothill::tsan
