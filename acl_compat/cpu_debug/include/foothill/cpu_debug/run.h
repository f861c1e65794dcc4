// What tikicpulib.h's macros call.
#pragma once

#include <type_traits>

#include "foothill/cce/target.h"
#include "runtime/abi/launch.h"

enum class KernelMode { MIX_MODE, AIC_MODE, AIV_MODE, MIX_AIC_1_1 };

namespace AscendC {

// Global memory, zeroed like the vendor's, that the host reads and writes directly. Null, with a
// message, if there is not enough.
FOOTHILL_API void* GmAlloc(size_t size);
FOOTHILL_API void GmFree(void* pointer);

// For the runs that follow. It starts as MIX_MODE.
FOOTHILL_API void SetKernelMode(KernelMode mode);

}  // namespace AscendC

namespace foothill::cpu_debug {

// The target tikicpulib::CHIP names the chip that the program is for.
#ifdef FOOTHILL_CHIP
inline const bool chip_is_preferred = abi::PreferChip(FOOTHILL_CHIP);
#endif

FOOTHILL_API void SetTilingKey(uint64_t key);

// Adds the mode, the tiling key and a fresh system workspace to the request, and runs it to its
// end.
FOOTHILL_API void Complete(abi::LaunchRequest request);

// `kernel` is a function, a pointer to one or a lambda. Each core gets its own copy of the
// arguments.
template <abi::Arch kArch = cce::kTargetArch, class Kernel, class... Args>
void Run(const char* text, Kernel kernel, uint32_t blocks, Args... arguments) {
  const auto call = [&] { [&](Args... own) { kernel(own...); }(arguments...); };
  using Call = decltype(call);
  Call* const address = &call;
  abi::LaunchRequest request;
  if constexpr (std::is_pointer_v<Kernel>) {
    request.kernel.function = reinterpret_cast<const void*>(kernel);
  } else {
    request.kernel.name = text;
  }
  request.kernel.cube_entry = request.kernel.vector_entry = [](const void* copied) {
    (**static_cast<Call* const*>(copied))();
  };
  request.kernel.arch = kArch;
  request.blocks = blocks;
  request.arguments = &address;
  request.argument_bytes = sizeof(void*);
  Complete(request);
}

}  // namespace foothill::cpu_debug
