// What can be asked about an address.
#include <algorithm>
#include <span>

#include "acl_compat/acl/contexts.h"
#include "acl_compat/acl/memory/virtual_memory.h"
#include "acl_compat/acl/operands.h"
#include "runtime/base/locks.h"
#include "runtime/memory/heap.h"

namespace foothill::acl {
namespace {

using memory::Location;

uint32_t TypeOf(const void* pointer, int device) {
  const auto address = reinterpret_cast<uint64_t>(pointer);
  if (IsReserved(address)) return ACL_RT_MEM_TYPE_RSVD;
  const std::optional<memory::Block> block = memory::FindBlock(address);
  return block && block->location == Location::kDevice && block->device == device
             ? ACL_RT_MEM_TYPE_DEV
             : 0;
}

aclrtPtrAttributes AttributesOf(const void* pointer) {
  const std::optional<memory::Block> block = memory::FindBlock(reinterpret_cast<uint64_t>(pointer));
  if (!block) return {{0, ACL_MEM_LOCATION_TYPE_UNREGISTERED}, 0, {}};
  if (block->location == Location::kHost)
    return {{0, ACL_MEM_LOCATION_TYPE_HOST}, memory::Heap::kPageBytes, {}};
  if (block->location == Location::kManaged)
    return {{0, ACL_MEM_LOCATION_TYPE_MANAGED}, kHugePageBytes, {}};
  // As under ACL_MEM_MALLOC_HUGE_FIRST.
  const bool huge = block->region.requested_bytes > kHugePageBytes / 2;
  return {{static_cast<uint32_t>(block->device), ACL_MEM_LOCATION_TYPE_DEVICE},
          static_cast<uint32_t>(huge ? kHugePageBytes : memory::Heap::kPageBytes),
          {}};
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtPointerGetAttributes(const void* ptr, aclrtPtrAttributes* attributes) {
  return Call(__func__,
              [&] { *NonNull(attributes, "attributes") = AttributesOf(NonNull(ptr, "ptr")); });
}

aclError aclrtMemGetAddressRange(void* ptr, void** pbase, size_t* psize) {
  return Call(__func__, [&] {
    const std::optional<memory::Block> block = InspectOperand("ptr", ptr, 1);
    if (psize == nullptr) NonNull(pbase, "pbase, like psize,");
    if (!block) Refuse(ACL_ERROR_RT_PARAM_INVALID, "%p is not in memory that ACL knows", ptr);
    if (pbase != nullptr) *pbase = reinterpret_cast<void*>(block->region.begin);
    if (psize != nullptr) *psize = block->region.requested_bytes;
  });
}

aclError aclrtCheckMemType(void** addrList, uint32_t size, uint32_t memType, uint32_t* checkResult,
                           uint32_t reserve) {
  return Call(__func__, [&] {
    CheckRange("size", size, 1, UINT32_MAX);
    CheckRange("reserve", reserve, 0, 0);
    if (memType == 0 ||
        (memType & ~(ACL_RT_MEM_TYPE_DEV | ACL_RT_MEM_TYPE_DVPP | ACL_RT_MEM_TYPE_RSVD)) != 0) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "memType is %#x, not a set of ACL_RT_MEM_TYPE_ flags",
             memType);
    }
    const int device = CurrentContext()->device.id;
    *NonNull(checkResult, "checkResult") = std::ranges::all_of(
        std::span(NonNull(addrList, "addrList"), size),
        [&](void* pointer) { return (TypeOf(pointer, device) & memType) != 0; });
  });
}

// Devices share one address space, so there is only the permission to check.
aclError aclrtMemP2PMap(void* devPtr, size_t size, int32_t dstDevId, uint64_t flags) {
  return Call(__func__, [&] {
    CheckRange("size", size, 1, INT64_MAX, ACL_ERROR_INVALID_PARAM);
    CheckRange("flags", flags, 0, 0, ACL_ERROR_INVALID_PARAM);
    const Device& owner = DeviceAt(DeviceOperand("devPtr", devPtr, size).device);
    const Device& user = DeviceAt(dstDevId);
    const auto lock = Hold(Lock::kInterface);
    if (!owner.peers[user.id] && !user.peers[owner.id]) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "devices %d and %d need aclrtDeviceEnablePeerAccess",
             owner.id, user.id);
    }
  });
}
