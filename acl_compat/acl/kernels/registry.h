// The compiled kernels of this process, as their modules have registered them.
#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "foothill/cce/registry.h"

namespace foothill::acl {

struct KernelCode {
  explicit KernelCode(const cce::KernelRecord& record);

  const std::string name;
  const void* const host_function;
  abi::Kernel (*const describe)();
  const std::vector<cce::Parameter> parameters;
  const uint32_t argument_bytes;

  // Zero once the module has been unloaded, when `describe` must no longer be called.
  std::atomic<int> registrations = 0;
};

using KernelCodePtr = std::shared_ptr<const KernelCode>;

// Null unless `host_function` is a kernel.
KernelCodePtr FindKernel(const void* host_function);

std::vector<KernelCodePtr> AllKernels();

}  // namespace foothill::acl
