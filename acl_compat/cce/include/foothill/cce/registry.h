// How compiled kernels make themselves known, so that a host can find them by name or address and
// launch them with packed arguments.
#pragma once

#include "runtime/abi/launch.h"

namespace foothill::cce {

struct Parameter {
  uint32_t offset;  // In the block that the kernel's entries read.
  uint32_t bytes;
  uint32_t alignment;
};

struct KernelRecord {
  // As written in the source, without namespace or template arguments.
  const char* name;
  // The function that `<<<>>>` calls.
  const void* function;
  // Called only after the module's initialisers have run.
  abi::Kernel (*describe)();
  const Parameter* parameters;
  uint32_t parameter_count;
  uint32_t argument_bytes;
};

// Both may be called before and after main. The record is copied. A function may be registered more
// than once, and is known until it has been unregistered as often.
FOOTHILL_API void RegisterKernel(const KernelRecord& record);
FOOTHILL_API void UnregisterKernel(const void* function);

}  // namespace foothill::cce
