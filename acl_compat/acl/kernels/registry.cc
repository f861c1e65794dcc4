#include "acl_compat/acl/kernels/registry.h"

#include <map>

#include "runtime/base/locks.h"

namespace foothill::acl {
namespace {

// By host function. Under Lock::kHandles.
std::map<const void*, std::shared_ptr<KernelCode>>& Kernels() {
  static auto& kernels = *new std::map<const void*, std::shared_ptr<KernelCode>>;
  return kernels;
}

}  // namespace

KernelCode::KernelCode(const cce::KernelRecord& record)
    : name(record.name),
      host_function(record.function),
      describe(record.describe),
      parameters(record.parameters, record.parameters + record.parameter_count),
      argument_bytes(record.argument_bytes) {}

KernelCodePtr FindKernel(const void* host_function) {
  const auto lock = Hold(Lock::kHandles);
  const auto entry = Kernels().find(host_function);
  return entry == Kernels().end() ? nullptr : entry->second;
}

std::vector<KernelCodePtr> AllKernels() {
  const auto lock = Hold(Lock::kHandles);
  std::vector<KernelCodePtr> kernels;
  kernels.reserve(Kernels().size());
  for (const auto& [function, kernel] : Kernels()) kernels.push_back(kernel);
  return kernels;
}

}  // namespace foothill::acl

namespace foothill::cce {

void RegisterKernel(const KernelRecord& record) {
  const auto lock = Hold(Lock::kHandles);
  std::shared_ptr<acl::KernelCode>& kernel = acl::Kernels()[record.function];
  if (kernel == nullptr) kernel = std::make_shared<acl::KernelCode>(record);
  ++kernel->registrations;
}

void UnregisterKernel(const void* function) {
  const auto lock = Hold(Lock::kHandles);
  const auto entry = acl::Kernels().find(function);
  if (entry != acl::Kernels().end() && --entry->second->registrations == 0) {
    acl::Kernels().erase(entry);
  }
}

}  // namespace foothill::cce
