// Device memory and pinned host memory.
#include <sys/mman.h>

#include <cstring>
#include <span>

#include "acl_compat/acl/contexts.h"
#include "acl_compat/acl/memory/virtual_memory.h"
#include "acl_compat/acl/operands.h"
#include "runtime/abi/machine.h"
#include "runtime/check/pending_copies.h"
#include "runtime/check/races/stream_order.h"

namespace foothill::acl {
namespace {

using memory::Location;

constexpr uint64_t kPageBytes = 4096;
constexpr uint32_t kPagePolicyMask = 0xFF;

const char* NameOf(Location location) {
  if (location == Location::kManaged) return "managed";
  return location == Location::kDevice ? "device" : "pinned host";
}

// The system checks the range without touching it.
bool IsMapped(uint64_t address, uint64_t bytes) {
  const uint64_t offset = address % kPageBytes;
  return bytes < UINT64_MAX / 2 &&
         msync(reinterpret_cast<void*>(address - offset), offset + bytes, MS_ASYNC) == 0;
}

void Allocate(void** result, uint64_t bytes, uint64_t spare_bytes, Location location,
              const aclrtMallocConfig* config) {
  NonNull(result, "the pointer to the result");
  if (bytes == 0) Refuse(ACL_ERROR_INVALID_PARAM, "size is 0");
  int device = CurrentContext()->device.id;
  if (config != nullptr && config->numAttrs > 0) {
    for (const auto& [kind, value] : std::span(NonNull(config->attrs, "attrs"), config->numAttrs)) {
      CheckRange("an attribute's type", kind, ACL_RT_MEM_ATTR_RSV, ACL_RT_MEM_ATTR_VA_FLAG);
      if (kind == ACL_RT_MEM_ATTR_DEVICE_ID) device = DeviceAt(value.deviceId).id;
    }
  }
  void* block = memory::Allocate(bytes, -bytes % abi::kBlockBytes + spare_bytes, location, device);
  if (block != nullptr) {
    *result = block;
  } else if (location == Location::kDevice) {
    Refuse(ACL_ERROR_RT_MEMORY_ALLOCATION,
           "out of memory: %d bytes were asked of device %d, where %d of %d are in use", bytes,
           device, memory::DeviceUsage(device).bytes, memory::DeviceCapacity());
  } else {
    Refuse(ACL_ERROR_RT_MEMORY_ALLOCATION, "out of memory: the host cannot pin %d bytes", bytes);
  }
}

void AllocateOnDevice(void** result, uint64_t bytes, aclrtMemMallocPolicy policy,
                      const aclrtMallocConfig* config = nullptr) {
  const uint32_t pages = policy & kPagePolicyMask;
  const bool spare = abi::ReportedChip().arch == abi::Arch::kDav2201 &&
                     pages != ACL_MEM_MALLOC_HUGE1G_ONLY && pages != ACL_MEM_MALLOC_HUGE1G_ONLY_P2P;
  Allocate(result, bytes, spare ? abi::kBlockBytes : 0, Location::kDevice, config);
}

void Free(void* pointer, Location location) {
  if (location != Location::kHost || !check::NoteHostFree(CurrentCall(), pointer)) {
    check::NoteFree(CurrentCall(), pointer);
  }
  if (memory::Free(NonNull(pointer, "the pointer"), location)) return;
  if (location == Location::kDevice && memory::Free(pointer, Location::kManaged)) return;
  const auto address = reinterpret_cast<uint64_t>(pointer);
  const std::optional<memory::Block> block = memory::FindBlock(address);
  if (!memory::IsInHeap(address)) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "%p was not allocated as %s memory", pointer,
           NameOf(location));
  }
  if (!block) Refuse(ACL_ERROR_RT_PARAM_INVALID, "%p has been freed already", pointer);
  if (block->region.begin != address) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "%p is %d bytes inside an allocation, not its start",
           pointer, address - block->region.begin);
  }
  Refuse(ACL_ERROR_RT_PARAM_INVALID, "%p is %s memory, not %s memory", pointer,
         NameOf(block->location), NameOf(location));
}

void FreeAfterSynchronize(void* pointer, Location location) {
  NonNull(pointer, "the pointer");
  SynchronizeContext(*CurrentContext());
  Free(pointer, location);
}

// The simulated devices share the host's caches, so there is nothing to do but check.
void MaintainCache(void* pointer, size_t bytes) {
  if (bytes == 0) Refuse(ACL_ERROR_INVALID_PARAM, "size is 0");
  DeviceOperand("devPtr", pointer, bytes);
}

}  // namespace

std::optional<memory::Block> InspectOperand(const char* name, const void* pointer, uint64_t bytes) {
  const auto address = reinterpret_cast<uint64_t>(NonNull(pointer, name));
  const std::optional<memory::Block> block = memory::FindBlock(address);
  if (block) {
    if (bytes > block->region.end - address && !memory::Covers(address, bytes)) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID,
             "%s: %d bytes at offset %d run past the end of a %s allocation of %d bytes", name,
             bytes, address - block->region.begin, NameOf(block->location),
             block->region.requested_bytes);
    }
  } else if (memory::IsInHeap(address)) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "%s: %p has been freed, or lies outside any allocation",
           name, pointer);
  } else if (IsReserved(address, bytes)) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "%s: %p is reserved, but not mapped and accessible", name,
           pointer);
  } else if (!IsMapped(address, bytes)) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "%s: the %d bytes at %p are not all mapped", name, bytes,
           pointer);
  }
  return block;
}

memory::Block DeviceOperand(const char* name, const void* pointer, uint64_t bytes,
                            uint64_t alignment) {
  const std::optional<memory::Block> block = InspectOperand(name, pointer, bytes);
  const auto address = reinterpret_cast<uint64_t>(pointer);
  if (!block || !memory::FindRegion(address)) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "%s: %p is not device memory", name, pointer);
  }
  if (address % alignment != 0) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "%s: %p is not aligned to %d bytes", name, pointer,
           alignment);
  }
  return *block;
}

}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtMalloc(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
  return Call(__func__, [&] { AllocateOnDevice(devPtr, size, policy); });
}

aclError aclrtMallocCached(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
  return Call(__func__, [&] { AllocateOnDevice(devPtr, size, policy); });
}

aclError aclrtMallocAlign32(void** devPtr, size_t size, aclrtMemMallocPolicy) {
  return Call(__func__, [&] { Allocate(devPtr, size, 0, Location::kDevice, nullptr); });
}

aclError aclrtMallocWithCfg(void** devPtr, size_t size, aclrtMemMallocPolicy policy,
                            aclrtMallocConfig* cfg) {
  return Call(__func__, [&] { AllocateOnDevice(devPtr, size, policy, cfg); });
}

aclError aclrtMallocForTaskScheduler(void** devPtr, size_t size, aclrtMemMallocPolicy policy,
                                     aclrtMallocConfig* cfg) {
  return Call(__func__, [&] { AllocateOnDevice(devPtr, size, policy, cfg); });
}

aclError aclrtMallocHost(void** hostPtr, size_t size) {
  return Call(__func__, [&] { Allocate(hostPtr, size, 0, Location::kHost, nullptr); });
}

aclError aclrtMallocHostWithCfg(void** ptr, uint64_t size, aclrtMallocConfig* cfg) {
  return Call(__func__, [&] { Allocate(ptr, size, 0, Location::kHost, cfg); });
}

aclError aclrtFree(void* devPtr) {
  return Call(__func__, [&] { Free(devPtr, Location::kDevice); });
}

aclError aclrtFreeHost(void* hostPtr) {
  return Call(__func__, [&] { Free(hostPtr, Location::kHost); });
}

aclError aclrtFreeWithDevSync(void* devPtr) {
  return Call(__func__, [&] { FreeAfterSynchronize(devPtr, Location::kDevice); });
}

aclError aclrtFreeHostWithDevSync(void* hostPtr) {
  return Call(__func__, [&] { FreeAfterSynchronize(hostPtr, Location::kHost); });
}

aclError aclrtMemFlush(void* devPtr, size_t size) {
  return Call(__func__, [&] { MaintainCache(devPtr, size); });
}

aclError aclrtMemInvalidate(void* devPtr, size_t size) {
  return Call(__func__, [&] { MaintainCache(devPtr, size); });
}

aclError aclrtGetMemInfo(aclrtMemAttr attr, size_t* free, size_t* total) {
  return Call(__func__, [&] {
    NonNull(free, "free");
    NonNull(total, "total");
    CheckRange("attr", attr, ACL_DDR_MEM, ACL_MEM_P2P_HUGE1G);
    // The chips have HBM and no DDR.
    const bool ddr = attr == ACL_DDR_MEM || attr == ACL_DDR_MEM_HUGE ||
                     attr == ACL_DDR_MEM_NORMAL || attr == ACL_DDR_MEM_P2P_HUGE ||
                     attr == ACL_DDR_MEM_P2P_NORMAL;
    const uint64_t used = memory::DeviceUsage(CurrentContext()->device.id).bytes;
    *total = ddr ? 0 : memory::DeviceCapacity();
    *free = ddr ? 0 : *total - used;
  });
}

// All memory is the application's: the runtime has no components that allocate.
aclError aclrtGetMemUsageInfo(int32_t deviceId, aclrtMemUsageInfo* memUsageInfo, size_t inputNum,
                              size_t* outputNum) {
  return Call(__func__, [&] {
    NonNull(memUsageInfo, "memUsageInfo");
    NonNull(outputNum, "outputNum");
    if (inputNum == 0) Refuse(ACL_ERROR_INVALID_PARAM, "inputNum is 0");
    const memory::Usage usage = memory::DeviceUsage(DeviceAt(deviceId).id);
    *memUsageInfo = {"APP", usage.bytes, usage.peak_bytes, {}};
    *outputNum = 1;
  });
}
