// The way into the runtime from kernel code.
#pragma once

#include "absl/cleanup/cleanup.h"
#include "runtime/core/core.h"

namespace foothill {

[[noreturn]] void DieOutsideKernel(const char* call);

// Runs `body(core)` for the user's `call`, and returns its result. A Fail inside it ends the
// kernel. It must be called straight from the exported function, whose frame locates the user's
// code.
template <class Body>
[[gnu::always_inline]] inline auto Enter(const char* call, Body body) {
  Core* core = Core::Current();
  if (core == nullptr) [[unlikely]] {
    DieOutsideKernel(call);
  }
  core->BeginCall(call, __builtin_frame_address(0));
  const absl::Cleanup leave = [core] { core->set_in_kernel_code(true); };
  try {
    return body(*core);
  } catch (const KernelFault& fault) {
    core->RecordFault(fault);
  }
  core->Abandon();
}

}  // namespace foothill
