// Work that a kernel file does when it is loaded, in every one of its variants.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::cce {

// Naming kAtLoad<f> anywhere, even in a class or a constant expression, has `f` called before the
// program's own initializers. The driver drops those from all variants but the primary.
template <void (*kFunction)()>
struct AtLoad {
  // In a template, Clang honours a priority only on a function, and GCC only on a variable.
#ifdef __clang__
  __attribute__((constructor(101))) static void Call() { kFunction(); }
  static constexpr auto kAnchor = &Call;
#else
  struct Call {
    Call() { kFunction(); }
  };
  __attribute__((init_priority(101))) static inline const Call call;
  static constexpr auto kAnchor = &call;
#endif
};

template <void (*kFunction)()>
inline constexpr bool kAtLoad = (static_cast<void>(AtLoad<kFunction>::kAnchor), true);

// Makes a variable global memory for as long as this object lives, so that instructions reach it.
class FOOTHILL_API GlobalVariable {
 public:
  GlobalVariable(const volatile void* address, size_t bytes);
  GlobalVariable(const GlobalVariable&) = delete;
  GlobalVariable& operator=(const GlobalVariable&) = delete;
  ~GlobalVariable();

 private:
  uint64_t address_;
  bool registered_;
};

// For each variable that is declared __gm__.
template <auto* kVariable>
void ExposeVariable() {
  static const GlobalVariable exposed(kVariable, sizeof(*kVariable));
}

}  // namespace foothill::cce
