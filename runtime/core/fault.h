// How the runtime ends a kernel from inside one of its calls.
#pragma once

#include <string>

#include "absl/strings/str_format.h"
#include "runtime/abi/machine.h"

namespace foothill {

// Thrown by Fail and caught by Enter, so it unwinds the runtime's frames and never the kernel's.
struct KernelFault {
  abi::Fault kind;
  std::string message;
};

// The finding puts the user's call in front of the message, which names the value and the limit.
template <class... Args>
[[noreturn, gnu::cold, gnu::noinline]] void Fail(abi::Fault kind,
                                                 const absl::FormatSpec<Args...>& format,
                                                 const Args&... args) {
  throw KernelFault{kind, absl::StrFormat(format, args...)};
}

}  // namespace foothill
