// Memory that the host and every device can use. Nothing ever migrates, so advice and prefetches
// are only checked and remembered.
#include <sched.h>

#include <map>
#include <set>
#include <span>

#include "acl_compat/acl/memory/virtual_memory.h"
#include "acl_compat/acl/operands.h"
#include "acl_compat/acl/streams.h"
#include "runtime/base/locks.h"

namespace foothill::acl {
namespace {

constexpr int32_t kHostId = -1;
constexpr int32_t kNoId = -2;

struct Place {
  aclrtMemManagedLocationType type = ACL_MEM_LOCATIONTYPE_INVALID;
  int32_t id = kNoId;

  friend auto operator<=>(const Place&, const Place&) = default;
};

struct Advice {
  bool read_mostly = false;
  Place preferred;
  Place prefetched;
  std::set<Place> accessors;
};

// By the start of each huge page. Under Lock::kInterface.
std::map<uint64_t, Advice>& AllAdvice() {
  static auto& advice = *new std::map<uint64_t, Advice>;
  return advice;
}

Place PlaceOf(const aclrtMemManagedLocation& location) {
  switch (location.type) {
    case ACL_MEM_LOCATIONTYPE_DEVICE:
      return {location.type, DeviceAt(location.id).id};
    case ACL_MEM_LOCATIONTYPE_HOST:
      return {location.type, kHostId};
    case ACL_MEM_LOCATIONTYPE_HOST_NUMA:
      CheckRange("the NUMA node", location.id, 0, INT32_MAX);
      return {location.type, location.id};
    case ACL_MEM_LOCATIONTYPE_HOST_NUMA_CURRENT: {
      unsigned node = 0;
      getcpu(nullptr, &node);
      return {ACL_MEM_LOCATIONTYPE_HOST_NUMA, static_cast<int32_t>(node)};
    }
    default:
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "the location's type is %d, which names no place",
             location.type);
  }
}

// The starts of the huge pages that the range meets, counted from the start of its allocation.
std::vector<uint64_t> PagesOf(const void* pointer, uint64_t bytes) {
  if (bytes == 0) Refuse(ACL_ERROR_INVALID_PARAM, "size is 0");
  const std::optional<memory::Block> block = InspectOperand("ptr", pointer, bytes);
  if (!block || block->location != memory::Location::kManaged) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "%p is not from aclrtMemAllocManaged", pointer);
  }
  const auto address = reinterpret_cast<uint64_t>(pointer);
  std::vector<uint64_t> pages;
  for (uint64_t page = address - (address - block->region.begin) % kHugePageBytes;
       page < address + bytes; page += kHugePageBytes) {
    pages.push_back(page);
  }
  return pages;
}

void Change(const std::vector<uint64_t>& pages, absl::FunctionRef<void(Advice&)> change) {
  const auto lock = Hold(Lock::kInterface);
  for (const uint64_t page : pages) change(AllAdvice()[page]);
}

// What holds for all of the pages.
Advice CommonAdvice(const std::vector<uint64_t>& pages) {
  std::optional<Advice> common;
  Change(pages, [&](const Advice& advice) {
    if (!common) common = advice;
    common->read_mostly &= advice.read_mostly;
    if (common->preferred != advice.preferred) common->preferred = {};
    if (common->prefetched != advice.prefetched) common->prefetched = {};
    std::erase_if(common->accessors,
                  [&](Place place) { return !advice.accessors.contains(place); });
  });
  return *common;
}

int32_t NumberOf(const Advice& advice, aclrtMemManagedRangeAttribute attribute) {
  switch (attribute) {
    case ACL_MEM_RANGE_ATTRIBUTE_READ_MOSTLY:
      return advice.read_mostly;
    case ACL_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION:
    case ACL_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION_ID:
      return advice.preferred.id;
    case ACL_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION_TYPE:
      return advice.preferred.type;
    case ACL_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION:
    case ACL_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION_ID:
      return advice.prefetched.id;
    case ACL_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION_TYPE:
      return advice.prefetched.type;
    default:
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "%d is not an attribute of managed memory", attribute);
  }
}

void Report(const Advice& advice, aclrtMemManagedRangeAttribute attribute, void* data,
            size_t bytes) {
  const std::span numbers(static_cast<int32_t*>(NonNull(data, "data")), bytes / sizeof(int32_t));
  const bool is_list = attribute == ACL_MEM_RANGE_ATTRIBUTE_ACCESSED_BY;
  if (bytes != numbers.size_bytes() || numbers.empty() || (numbers.size() > 1 && !is_list)) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "dataSize is %d, not %s4", bytes,
           is_list ? "a multiple of " : "");
  }
  if (!is_list) {
    numbers[0] = NumberOf(advice, attribute);
    return;
  }
  auto accessor = advice.accessors.begin();
  for (int32_t& number : numbers)
    number = accessor != advice.accessors.end() ? (accessor++)->id : kNoId;
}

void Prefetch(const std::vector<uint64_t>& pages, Place place, Stream& stream) {
  Submit(stream, stream::MakeTask([](stream::Execution&) { return true; }));
  Change(pages, [&](Advice& advice) { advice.prefetched = place; });
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtMemAllocManaged(void** ptr, uint64_t size, uint32_t flag) {
  return Call(__func__, [&] {
    NonNull(ptr, "ptr");
    if (size == 0) Refuse(ACL_ERROR_INVALID_PARAM, "size is 0");
    CheckRange("flag", flag, ACL_RT_MEM_ATTACH_GLOBAL, ACL_RT_MEM_ATTACH_GLOBAL,
               ACL_ERROR_INVALID_PARAM);
    const uint64_t padding = -size % kHugePageBytes;
    void* block =
        memory::Allocate(size, padding, memory::Location::kManaged, CurrentContext()->device.id);
    if (block == nullptr)
      Refuse(ACL_ERROR_RT_MEMORY_ALLOCATION, "out of memory: the host cannot give %d bytes", size);
    // An earlier allocation may have had these addresses.
    const auto begin = reinterpret_cast<uint64_t>(block);
    const auto lock = Hold(Lock::kInterface);
    AllAdvice().erase(AllAdvice().lower_bound(begin),
                      AllAdvice().lower_bound(begin + size + padding));
    *ptr = block;
  });
}

aclError aclrtMemManagedAdvise(const void* ptr, uint64_t size, aclrtMemManagedAdviseType advise,
                               aclrtMemManagedLocation location) {
  return Call(__func__, [&] {
    CheckRange("advise", advise, ACL_MEM_ADVISE_SET_READ_MOSTLY, ACL_MEM_ADVISE_UNSET_ACCESSED_BY);
    const bool needs_place =
        advise == ACL_MEM_ADVISE_SET_PREFERRED_LOCATION || advise >= ACL_MEM_ADVISE_SET_ACCESSED_BY;
    const Place place = needs_place ? PlaceOf(location) : Place{};
    Change(PagesOf(ptr, size), [&](Advice& advice) {
      if (advise <= ACL_MEM_ADVISE_UNSET_READ_MOSTLY) {
        advice.read_mostly = advise == ACL_MEM_ADVISE_SET_READ_MOSTLY;
      } else if (advise <= ACL_MEM_ADVISE_UNSET_PREFERRED_LOCATION) {
        advice.preferred = place;
      } else if (advise == ACL_MEM_ADVISE_SET_ACCESSED_BY) {
        advice.accessors.insert(place);
      } else {
        advice.accessors.erase(place);
      }
    });
  });
}

aclError aclrtMemManagedGetAttr(aclrtMemManagedRangeAttribute attribute, const void* ptr,
                                size_t size, void* data, size_t dataSize) {
  return Call(__func__,
              [&] { Report(CommonAdvice(PagesOf(ptr, size)), attribute, data, dataSize); });
}

aclError aclrtMemManagedGetAttrs(aclrtMemManagedRangeAttribute* attributes, size_t numAttributes,
                                 const void* ptr, size_t size, void** data, size_t* dataSizes) {
  return Call(__func__, [&] {
    CheckRange("numAttributes", numAttributes, 1, INT32_MAX, ACL_ERROR_INVALID_PARAM);
    const Advice advice = CommonAdvice(PagesOf(ptr, size));
    for (size_t i = 0; i < numAttributes; ++i) {
      Report(advice, NonNull(attributes, "attributes")[i], NonNull(data, "data")[i],
             NonNull(dataSizes, "dataSizes")[i]);
    }
  });
}

aclError aclrtMemManagedPrefetchAsync(const void* ptr, size_t size,
                                      aclrtMemManagedLocation location, uint32_t flags,
                                      aclrtStream stream) {
  return Call(__func__, [&] {
    CheckRange("flags", flags, 0, 0, ACL_ERROR_INVALID_PARAM);
    Prefetch(PagesOf(ptr, size), PlaceOf(location), *OwnStream(stream));
  });
}

aclError aclrtMemManagedPrefetchBatchAsync(const void** ptrs, size_t* sizes, size_t count,
                                           aclrtMemManagedLocation* prefetchLocs,
                                           size_t* prefetchLocIdxs, size_t numPrefetchLocs,
                                           uint64_t flags, aclrtStream stream) {
  return Call(__func__, [&] {
    CheckRange("flags", flags, 0, 0, ACL_ERROR_INVALID_PARAM);
    CheckRange("count", count, 1, INT32_MAX, ACL_ERROR_INVALID_PARAM);
    CheckRange("numPrefetchLocs", numPrefetchLocs, 1, count, ACL_ERROR_INVALID_PARAM);
    CheckRange("prefetchLocIdxs[0]", *NonNull(prefetchLocIdxs, "prefetchLocIdxs"), 0, 0);
    std::vector<std::pair<std::vector<uint64_t>, Place>> requests;
    for (size_t group = 0; group < numPrefetchLocs; ++group) {
      const bool last = group + 1 == numPrefetchLocs;
      const size_t end = last ? count : prefetchLocIdxs[group + 1];
      if (!last)
        CheckRange("an entry of prefetchLocIdxs", end, prefetchLocIdxs[group] + 1, count - 1);
      for (size_t i = prefetchLocIdxs[group]; i < end; ++i) {
        requests.emplace_back(PagesOf(NonNull(ptrs, "ptrs")[i], NonNull(sizes, "sizes")[i]),
                              PlaceOf(NonNull(prefetchLocs, "prefetchLocs")[group]));
      }
    }
    for (const auto& [pages, place] : requests) Prefetch(pages, place, *OwnStream(stream));
  });
}
