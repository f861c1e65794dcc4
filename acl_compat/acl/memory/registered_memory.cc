// Host memory that the user pins, or maps for kernels. Its device address is its host address.
#include "acl_compat/acl/contexts.h"
#include "acl_compat/acl/memory/virtual_memory.h"
#include "acl_compat/acl/operands.h"
#include "runtime/memory/heap.h"

namespace foothill::acl {
namespace {

using memory::Location;

constexpr uint32_t kReservedFlags = ACL_HOST_REG_IOMEMORY | ACL_HOST_REG_READONLY;
constexpr uint32_t kAllFlags = ACL_HOST_REG_MAPPED | ACL_HOST_REG_PINNED | kReservedFlags;

void Register(void* pointer, uint64_t bytes, uint32_t flags) {
  if (bytes == 0) Refuse(ACL_ERROR_INVALID_PARAM, "size is 0");
  if (flags == 0 || (flags & ~kAllFlags) != 0) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "flag is %#x, not a set of ACL_HOST_REG_ flags", flags);
  }
  if ((flags & kReservedFlags) != 0) {
    Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "I/O memory and read-only mappings are reserved");
  }
  const int device = CurrentContext()->device.id;
  const auto address = reinterpret_cast<uint64_t>(NonNull(pointer, "ptr"));
  if (address % memory::Heap::kPageBytes != 0) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "%p is not aligned to 4096 bytes", pointer);
  }
  const std::optional<memory::Block> block = memory::FindBlock(address);
  if (block && block->location != Location::kHost) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "%p is not host memory", pointer);
  }
  const bool is_registered = block && !memory::IsInHeap(address);
  if (!is_registered) InspectOperand("ptr", pointer, bytes);
  if (is_registered || (block && (flags & ACL_HOST_REG_PINNED) != 0) ||
      !memory::Register({{address, bytes, address + bytes},
                         Location::kHost,
                         device,
                         (flags & ACL_HOST_REG_MAPPED) != 0})) {
    Refuse(ACL_ERROR_HOST_MEMORY_ALREADY_REGISTERED,
           "the memory at %p is pinned or registered already", pointer);
  }
}

bool IsHostMemory(uint64_t address) {
  const std::optional<memory::Block> block = memory::FindBlock(address);
  return block && block->location == Location::kHost && !IsReserved(address);
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtHostRegister(void* ptr, uint64_t size, aclrtHostRegisterType type, void** devPtr) {
  return Call(__func__, [&] {
    NonNull(devPtr, "devPtr");
    Register(ptr, size, ACL_HOST_REG_MAPPED | type);
    *devPtr = ptr;
  });
}

aclError aclrtHostRegisterV2(void* ptr, uint64_t size, uint32_t flag) {
  return Call(__func__, [&] { Register(ptr, size, flag); });
}

aclError aclrtHostUnregister(void* ptr) {
  return Call(__func__, [&] {
    const auto address = reinterpret_cast<uint64_t>(NonNull(ptr, "ptr"));
    if (!IsHostMemory(address) || !memory::Unregister(address)) {
      Refuse(ACL_ERROR_HOST_MEMORY_NOT_REGISTERED, "%p is not the start of registered memory", ptr);
    }
  });
}

aclError aclrtHostGetDevicePointer(void* pHost, void** pDevice, uint32_t flag) {
  return Call(__func__, [&] {
    const auto address = reinterpret_cast<uint64_t>(NonNull(pHost, "pHost"));
    NonNull(pDevice, "pDevice");
    CheckRange("flag", flag, 0, 0, ACL_ERROR_INVALID_PARAM);
    if (!IsHostMemory(address) || !memory::FindRegion(address)) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "%p was not registered with ACL_HOST_REG_MAPPED", pHost);
    }
    *pDevice = pHost;
  });
}

aclError aclrtHostMemMapCapabilities(uint32_t deviceId, aclrtHacType hacType,
                                     aclrtHostMemMapCapability* capabilities) {
  return Call(__func__, [&] {
    DeviceAt(deviceId);
    CheckRange("hacType", hacType, ACL_RT_HAC_TYPE_STARS, ACL_RT_HAC_TYPE_CCU);
    const bool modelled = hacType == ACL_RT_HAC_TYPE_STARS || hacType == ACL_RT_HAC_TYPE_AIC ||
                          hacType == ACL_RT_HAC_TYPE_AIV || hacType == ACL_RT_HAC_TYPE_PCIEDMA ||
                          hacType == ACL_RT_HAC_TYPE_SDMA;
    *NonNull(capabilities, "capabilities") =
        modelled ? ACL_RT_HOST_MEM_MAP_SUPPORTED : ACL_RT_HOST_MEM_MAP_NOT_SUPPORTED;
  });
}
