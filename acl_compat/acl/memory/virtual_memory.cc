#include "acl_compat/acl/memory/virtual_memory.h"

#include <sys/mman.h>

#include <atomic>
#include <cerrno>
#include <cstring>
#include <map>
#include <set>
#include <span>

#include "acl_compat/acl/contexts.h"
#include "runtime/base/locks.h"
#include "runtime/memory/blocks.h"
#include "runtime/memory/heap.h"

namespace foothill::acl {
namespace {

using memory::Location;

constexpr uint64_t kGiB = uint64_t{1} << 30;
constexpr int64_t kMostReservedBytes = int64_t{8} << 40;
constexpr int kHost = -1;  // In place of a device's id.
constexpr int kUnbacked = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

void* Pointer(uint64_t address) { return reinterpret_cast<void*>(address); }

// Shared pages, which can appear at any number of addresses.
struct Physical {
  ~Physical() {
    if (pages != MAP_FAILED) munmap(pages, bytes);
    memory::Free(claim, location);
  }

  const aclrtPhysicalMemProp properties;
  const uint64_t bytes;
  const Location location;
  const int device;
  // Never touched: it only counts against the memory of the device or the host.
  void* const claim = memory::Allocate(bytes, 0, location, device);
  void* const pages = claim == nullptr ? MAP_FAILED
                                       : mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                                              MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  const aclrtDrvMemHandle handle = NewHandle();

  int references = 1;  // The user's. Under Lock::kInterface.
};

struct Mapping {
  std::shared_ptr<Physical> physical;
  std::set<int> accessors = {};  // While there are any, the mapping is a registered block.
};

struct AddressSpace {
  std::map<uint64_t, uint64_t> reservations;  // From the end of each to its start.
  std::map<uint64_t, Mapping> mappings;
};

// Under Lock::kInterface.
AddressSpace& TheAddressSpace() {
  static AddressSpace& state = *new AddressSpace;
  return state;
}

std::atomic<bool> ever_reserved = false;

constexpr HandleTable<Physical> kPhysicals("physical memory handle");

int AccessorAt(const aclrtMemLocation& location) {
  if (location.type == ACL_MEM_LOCATION_TYPE_DEVICE) return DeviceAt(location.id).id;
  if (location.type != ACL_MEM_LOCATION_TYPE_HOST &&
      location.type != ACL_MEM_LOCATION_TYPE_HOST_NUMA) {
    Refuse(ACL_ERROR_INVALID_PARAM, "the location's type is %d, neither host nor device",
           location.type);
  }
  return kHost;
}

uint64_t GranularityOf(const aclrtPhysicalMemProp* properties) {
  const aclrtMemAttr kind = NonNull(properties, "prop")->memAttr;
  CheckRange("handleType", properties->handleType, 0, 0, ACL_ERROR_INVALID_PARAM);
  CheckRange("allocationType", properties->allocationType, 0, 0, ACL_ERROR_INVALID_PARAM);
  CheckRange("memAttr", kind, ACL_DDR_MEM_HUGE, ACL_MEM_P2P_HUGE1G, ACL_ERROR_INVALID_PARAM);
  const auto is_one_of = [&](auto... kinds) { return ((kind == kinds) || ...); };
  const bool giant =
      is_one_of(ACL_HBM_MEM_HUGE1G, ACL_HBM_MEM_P2P_HUGE1G, ACL_MEM_HUGE1G, ACL_MEM_P2P_HUGE1G);
  const bool ddr =
      is_one_of(ACL_DDR_MEM_HUGE, ACL_DDR_MEM_NORMAL, ACL_DDR_MEM_P2P_HUGE, ACL_DDR_MEM_P2P_NORMAL);
  if (AccessorAt(properties->location) == kHost ? giant : ddr) {
    Refuse(ACL_ERROR_INVALID_PARAM, "memAttr is %d, which that location does not have", kind);
  }
  return giant ? kGiB : kHugePageBytes;
}

uint64_t Reserve(uint64_t bytes, void* expected) {
  const uint64_t alignment = bytes < kGiB ? kHugePageBytes : kGiB;
  const uint64_t slack = expected != nullptr ? 0 : alignment;
  void* area = mmap(expected, bytes + slack, PROT_NONE,
                    kUnbacked | (slack == 0 ? MAP_FIXED_NOREPLACE : 0), -1, 0);
  if (area == MAP_FAILED) {
    Refuse(errno == ENOMEM ? ACL_ERROR_RT_MEMORY_ALLOCATION : ACL_ERROR_RT_PARAM_INVALID,
           "cannot reserve %d bytes at %p: %s", bytes, expected, std::strerror(errno));
  }
  const auto start = reinterpret_cast<uint64_t>(area);
  if (slack == 0) return start;
  const uint64_t begin = memory::RoundUp(start, alignment);
  if (begin > start) munmap(area, begin - start);
  munmap(Pointer(begin + bytes), start + slack - begin);
  return begin;
}

// The rest of these are called with Lock::kInterface.

bool HasMappingIn(uint64_t begin, uint64_t end) {
  const auto after = TheAddressSpace().mappings.lower_bound(end);
  if (after == TheAddressSpace().mappings.begin()) return false;
  const auto& [start, mapping] = *std::prev(after);
  return start + mapping.physical->bytes > begin;
}

Mapping& MappingAt(const void* pointer) {
  const auto entry =
      TheAddressSpace().mappings.find(reinterpret_cast<uint64_t>(NonNull(pointer, "virPtr")));
  if (entry == TheAddressSpace().mappings.end()) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "%p is not the start of a mapping", pointer);
  }
  return entry->second;
}

void Grant(uint64_t address, Mapping& mapping, int accessor) {
  const Physical& physical = *mapping.physical;
  if (!mapping.accessors.insert(accessor).second) return;
  const bool reachable = *mapping.accessors.rbegin() != kHost;
  if (mapping.accessors.size() > 1) {
    if (memory::FindRegion(address)) return;
    memory::Unregister(address);
  }
  mprotect(Pointer(address), physical.bytes, PROT_READ | PROT_WRITE);
  memory::Register({{address, physical.bytes, address + physical.bytes},
                    physical.location,
                    physical.device,
                    reachable});
}

void Map(void* pointer, size_t bytes, size_t offset, aclrtDrvMemHandle handle, uint64_t flags,
         bool accessible) {
  const auto address = reinterpret_cast<uint64_t>(NonNull(pointer, "virPtr"));
  const std::shared_ptr<Physical> physical = kPhysicals.Get(handle);
  CheckRange("flags", flags, 0, 0, ACL_ERROR_INVALID_PARAM);
  CheckRange("offset", offset, 0, 0);
  if (bytes != physical->bytes || address % kHugePageBytes != 0) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID,
           "%d bytes at %p: a mapping starts on 2 MiB, and has the physical memory's size, %d",
           bytes, pointer, physical->bytes);
  }
  const auto lock = Hold(Lock::kInterface);
  AddressSpace& state = TheAddressSpace();
  const auto reservation = state.reservations.upper_bound(address);
  if (reservation == state.reservations.end() || reservation->second > address ||
      bytes > reservation->first - address) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "the %d bytes at %p are not within one reservation", bytes,
           pointer);
  }
  if (HasMappingIn(address, address + bytes)) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "a part of the %d bytes at %p is mapped already", bytes,
           pointer);
  }
  // With an old size of 0, this leaves the pages where they are too.
  if (mremap(physical->pages, 0, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, pointer) == MAP_FAILED) {
    Refuse(ACL_ERROR_RT_MEMORY_ALLOCATION, "the system refused the mapping: %s",
           std::strerror(errno));
  }
  mprotect(pointer, bytes, PROT_NONE);
  Mapping& mapping = state.mappings[address] = {physical};
  if (accessible)
    Grant(address, mapping, physical->location == Location::kHost ? kHost : physical->device);
}

}  // namespace

bool IsReserved(uint64_t address, uint64_t bytes) {
  if (!ever_reserved) return false;
  const auto lock = Hold(Lock::kInterface);
  const auto next = TheAddressSpace().reservations.upper_bound(address);
  return next != TheAddressSpace().reservations.end() &&
         (next->second <= address || next->second - address < bytes);
}

}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtMemGetAllocationGranularity(aclrtPhysicalMemProp* prop,
                                          aclrtMemGranularityOptions option, size_t* granularity) {
  return Call(__func__, [&] {
    CheckRange("option", option, ACL_RT_MEM_ALLOC_GRANULARITY_MINIMUM,
               ACL_RT_MEM_ALLOC_GRANULARITY_RECOMMENDED);
    *NonNull(granularity, "granularity") = GranularityOf(prop);
  });
}

aclError aclrtMallocPhysical(aclrtDrvMemHandle* handle, size_t size,
                             const aclrtPhysicalMemProp* prop, uint64_t flags) {
  return Call(__func__, [&] {
    NonNull(handle, "handle");
    if (size == 0) Refuse(ACL_ERROR_INVALID_PARAM, "size is 0");
    CheckRange("flags", flags, 0, 0, ACL_ERROR_INVALID_PARAM);
    const uint64_t bytes =
        memory::RoundUp(std::min<uint64_t>(size, INT64_MAX), GranularityOf(prop));
    const int owner = AccessorAt(prop->location);
    const std::shared_ptr<Physical> physical(new Physical{
        *prop, bytes, owner == kHost ? Location::kHost : Location::kDevice, std::max(owner, 0)});
    if (physical->pages == MAP_FAILED) {
      Refuse(ACL_ERROR_RT_MEMORY_ALLOCATION, "out of memory: %d bytes were asked for", size);
    }
    *handle = kPhysicals.Add(physical, physical->handle);
  });
}

aclError aclrtFreePhysical(aclrtDrvMemHandle handle) {
  return Call(__func__, [&] {
    const auto lock = Hold(Lock::kInterface);
    if (--kPhysicals.Get(handle)->references == 0) kPhysicals.Remove(handle);
  });
}

aclError aclrtMemRetainAllocationHandle(void* virPtr, aclrtDrvMemHandle* handle) {
  return Call(__func__, [&] {
    NonNull(handle, "handle");
    const auto lock = Hold(Lock::kInterface);
    const std::shared_ptr<Physical>& physical = MappingAt(virPtr).physical;
    if (physical->references++ == 0) kPhysicals.Add(physical, physical->handle);
    *handle = physical->handle;
  });
}

aclError aclrtMemGetAllocationPropertiesFromHandle(aclrtDrvMemHandle handle,
                                                   aclrtPhysicalMemProp* prop) {
  return Call(__func__, [&] { *NonNull(prop, "prop") = kPhysicals.Get(handle)->properties; });
}

// `flags` chooses the size of pages, which makes no difference here.
aclError aclrtReserveMemAddress(void** virPtr, size_t size, size_t alignment, void* expectPtr,
                                uint64_t flags) {
  return Call(__func__, [&] {
    NonNull(virPtr, "virPtr");
    if (size == 0) Refuse(ACL_ERROR_INVALID_PARAM, "size is 0");
    CheckRange("size", size, 1, kMostReservedBytes, ACL_ERROR_RT_MEMORY_ALLOCATION);
    CheckRange("flags", flags, 0, 1, ACL_ERROR_INVALID_PARAM);
    if ((alignment != 0 && kHugePageBytes % alignment != 0) ||
        reinterpret_cast<uint64_t>(expectPtr) % kHugePageBytes != 0) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID,
             "alignment is %d and expectPtr %p; reservations start on 2 MiB", alignment, expectPtr);
    }
    const uint64_t bytes = memory::RoundUp(size, kHugePageBytes);
    const uint64_t begin = Reserve(bytes, expectPtr);
    const auto lock = Hold(Lock::kInterface);
    TheAddressSpace().reservations[begin + bytes] = begin;
    ever_reserved = true;
    *virPtr = Pointer(begin);
  });
}

aclError aclrtReleaseMemAddress(void* virPtr) {
  return Call(__func__, [&] {
    const auto begin = reinterpret_cast<uint64_t>(NonNull(virPtr, "virPtr"));
    const auto lock = Hold(Lock::kInterface);
    const auto reservation = TheAddressSpace().reservations.upper_bound(begin);
    if (reservation == TheAddressSpace().reservations.end() || reservation->second != begin) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "%p is not the start of a reservation", virPtr);
    }
    if (HasMappingIn(begin, reservation->first)) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "the reservation at %p still holds a mapping", virPtr);
    }
    munmap(virPtr, reservation->first - begin);
    TheAddressSpace().reservations.erase(reservation);
  });
}

aclError aclrtMapMem(void* virPtr, size_t size, size_t offset, aclrtDrvMemHandle handle,
                     uint64_t flags) {
  return Call(__func__, [&] { Map(virPtr, size, offset, handle, flags, /*accessible=*/true); });
}

aclError aclrtMemMapNoAccess(void* virPtr, size_t size, size_t offset, aclrtDrvMemHandle handle,
                             uint64_t flags) {
  return Call(__func__, [&] { Map(virPtr, size, offset, handle, flags, /*accessible=*/false); });
}

aclError aclrtUnmapMem(void* virPtr) {
  return Call(__func__, [&] {
    const auto address = reinterpret_cast<uint64_t>(virPtr);
    const auto lock = Hold(Lock::kInterface);
    const uint64_t bytes = MappingAt(virPtr).physical->bytes;
    memory::Unregister(address);
    // Still writable, as freed memory is: a copy that is under way must not crash the process.
    if (mmap(virPtr, bytes, PROT_READ | PROT_WRITE, kUnbacked | MAP_FIXED, -1, 0) == MAP_FAILED) {
      Refuse(ACL_ERROR_RT_MEMORY_FREE, "the system refused to unmap: %s", std::strerror(errno));
    }
    TheAddressSpace().mappings.erase(address);
  });
}

// The range may span several mappings, if it covers them whole.
aclError aclrtMemSetAccess(void* virPtr, size_t size, aclrtMemAccessDesc* desc, size_t count) {
  return Call(__func__, [&] {
    CheckRange("size", size, 1, kMostReservedBytes, ACL_ERROR_INVALID_PARAM);
    CheckRange("count", count, 1, INT32_MAX, ACL_ERROR_INVALID_PARAM);
    std::set<int> accessors;
    for (const aclrtMemAccessDesc& access : std::span(NonNull(desc, "desc"), count)) {
      if (access.flags != ACL_RT_MEM_ACCESS_FLAGS_READWRITE) {
        Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
               "the only access is ACL_RT_MEM_ACCESS_FLAGS_READWRITE");
      }
      accessors.insert(AccessorAt(access.location));
    }
    const auto begin = reinterpret_cast<uint64_t>(virPtr);
    const auto lock = Hold(Lock::kInterface);
    std::vector<uint64_t> starts;
    uint64_t end = begin;
    for (; end - begin < size; end += MappingAt(Pointer(end)).physical->bytes)
      starts.push_back(end);
    if (end - begin != size)
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "size is %d, which ends inside a mapping", size);
    for (const uint64_t start : starts) {
      for (const int accessor : accessors) Grant(start, MappingAt(Pointer(start)), accessor);
    }
  });
}

aclError aclrtMemGetAccess(void* virPtr, aclrtMemLocation* location, uint64_t* flag) {
  return Call(__func__, [&] {
    const int accessor = AccessorAt(*NonNull(location, "location"));
    const auto lock = Hold(Lock::kInterface);
    *NonNull(flag, "flag") = MappingAt(virPtr).accessors.contains(accessor)
                                 ? ACL_RT_MEM_ACCESS_FLAGS_READWRITE
                                 : ACL_RT_MEM_ACCESS_FLAGS_NONE;
  });
}
