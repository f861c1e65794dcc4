#include "mki/bin_handle.h"

#include <algorithm>
#include <atomic>

#include "acl_compat/acl/kernels/binaries.h"
#include "mki/utils/platform/platform_info.h"

namespace Mki {
namespace {

namespace acl = foothill::acl;

bool IsForThisChip(const BinHandle::Code& code) {
  return code.soc == PlatformInfo::Instance().GetPlatformName();
}

bool Serves(const BinHandle::Code& code, uint64_t tiling_id) {
  return code.tiling_ids.empty() || std::ranges::count(code.tiling_ids, tiling_id) > 0;
}

foothill::abi::Kernel Describe(const void* function) {
  foothill::abi::Kernel kernel{.cube_cores = 0, .vector_cores = 0};
  if (function != nullptr) {
    acl::Call("BinHandle", [&] { kernel = acl::GetFunction(function)->Describe(); });
  }
  return kernel;
}

}  // namespace

void BinHandle::Add(const Code& code) { entries_.push_back({code}); }

const void* BinHandle::FunctionFor(uint64_t tiling_id) const {
  const auto entry = std::ranges::find_if(entries_, [&](const Entry& candidate) {
    return IsForThisChip(candidate.code) && Serves(candidate.code, tiling_id);
  });
  if (entry == entries_.end()) {
    acl::RecordError("BinHandle", ACL_ERROR_RT_KERNEL_LOOKUP,
                     absl::StrFormat("no device code is registered for tiling id %d on %s",
                                     tiling_id, PlatformInfo::Instance().GetPlatformName()));
    return nullptr;
  }
  if (entry->code.function != nullptr) return entry->code.function;
  aclrtFuncHandle function = nullptr;
  if (void* binary = Load(*entry)) aclrtBinaryGetFunctionByEntry(binary, tiling_id, &function);
  return function;
}

uint32_t BinHandle::GetCubeRatio() const { return Describe(AnyFunction()).cube_cores; }
uint32_t BinHandle::GetVectorRatio() const { return Describe(AnyFunction()).vector_cores; }

// Threads that come at once each load the image, and all but one unload it again.
void* BinHandle::Load(const Entry& entry) {
  const std::atomic_ref loaded(entry.loaded);
  void* binary = loaded;
  if (binary != nullptr) return binary;
  aclrtBinaryLoadFromData(entry.code.image, entry.code.image_bytes, nullptr, &binary);
  void* first = nullptr;
  if (binary != nullptr && !loaded.compare_exchange_strong(first, binary))
    aclrtBinaryUnLoad(binary);
  return loaded;
}

const void* BinHandle::AnyFunction() const {
  const auto entry = std::ranges::find_if(entries_, IsForThisChip, &Entry::code);
  if (entry == entries_.end()) return nullptr;
  if (entry->code.function != nullptr) return entry->code.function;
  const auto binary = acl::kBinaries.Find(Load(*entry));
  for (const acl::KernelCodePtr& kernel : acl::AllKernels()) {
    if (binary != nullptr && binary->module.Contains(kernel->host_function)) {
      return kernel->host_function;
    }
  }
  return nullptr;
}

}  // namespace Mki
