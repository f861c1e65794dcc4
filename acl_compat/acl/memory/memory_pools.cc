// Stream-ordered allocation. A pool keeps accounts but never hands a block out twice, so a use
// after aclrtMemPoolFreeAsync is caught as any other use of freed memory is.
#include <algorithm>
#include <map>

#include "acl/acl_rt_memory_soma.h"
#include "acl_compat/acl/device_buffer.h"
#include "acl_compat/acl/streams.h"
#include "runtime/base/locks.h"

namespace foothill::acl {
namespace {

struct Pool {
  void Trim(uint64_t bytes) { reserved = std::max(used, std::min(reserved, bytes)); }

  const int device;
  const uint64_t capacity;

  // Under Lock::kInterface.
  uint32_t reuse_switches[3] = {1, 1, 1};
  uint64_t release_threshold = 0;
  uint64_t reserved = 0;
  uint64_t most_reserved = 0;
  uint64_t used = 0;
  uint64_t most_used = 0;
};

struct Allocation {
  std::shared_ptr<Pool> pool;
  DeviceBuffer buffer;
  uint64_t bytes;
};

constexpr HandleTable<Pool> kPools("memory pool");

// Under Lock::kInterface.
std::map<const void*, Allocation>& Allocations() {
  static auto& allocations = *new std::map<const void*, Allocation>;
  return allocations;
}

// Null for an attribute that is not a switch.
uint32_t* SwitchOf(Pool& pool, aclrtMemPoolAttr attribute) {
  CheckRange("attr", attribute, ACL_RT_MEM_POOL_REUSE_FOLLOW_EVENT_DEPENDENCIES,
             ACL_RT_MEM_POOL_ATTR_USED_MEM_HIGH);
  return attribute < ACL_RT_MEM_POOL_ATTR_RELEASE_THRESHOLD ? &pool.reuse_switches[attribute - 1]
                                                            : nullptr;
}

uint64_t& AmountOf(Pool& pool, aclrtMemPoolAttr attribute) {
  uint64_t* const amounts[] = {&pool.release_threshold, &pool.reserved, &pool.most_reserved,
                               &pool.used, &pool.most_used};
  return *amounts[attribute - ACL_RT_MEM_POOL_ATTR_RELEASE_THRESHOLD];
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtMemPoolCreate(aclrtMemPool* memPool, const aclrtMemPoolProps* poolProps) {
  return Call(__func__, [&] {
    NonNull(memPool, "memPool");
    CheckRange("allocType", NonNull(poolProps, "poolProps")->allocType, 0, 0,
               ACL_ERROR_INVALID_PARAM);
    if (poolProps->location.type != ACL_MEM_LOCATION_TYPE_DEVICE) {
      Refuse(ACL_ERROR_INVALID_PARAM, "a pool's location is a device");
    }
    for (const unsigned char byte : poolProps->reserved)
      CheckRange("a reserved byte", byte, 0, 0, ACL_ERROR_INVALID_PARAM);
    CheckRange("maxSize", poolProps->maxSize, 0, memory::DeviceCapacity(),
               ACL_ERROR_RT_MEMORY_ALLOCATION);
    const uint64_t capacity =
        poolProps->maxSize != 0 ? poolProps->maxSize : memory::DeviceCapacity();
    *memPool =
        kPools.Add(std::make_shared<Pool>(Pool{DeviceAt(poolProps->location.id).id, capacity}));
  });
}

// What is still allocated stays until it is freed.
aclError aclrtMemPoolDestroy(aclrtMemPool memPool) {
  return Call(__func__, [&] { kPools.Remove(memPool); });
}

aclError aclrtMemPoolGetAttr(aclrtMemPool memPool, aclrtMemPoolAttr attr, void* value) {
  return Call(__func__, [&] {
    NonNull(value, "value");
    const std::shared_ptr<Pool> pool = kPools.Get(memPool);
    const auto lock = Hold(Lock::kInterface);
    if (const uint32_t* setting = SwitchOf(*pool, attr)) {
      *static_cast<uint32_t*>(value) = *setting;
    } else {
      *static_cast<uint64_t*>(value) = AmountOf(*pool, attr);
    }
  });
}

aclError aclrtMemPoolSetAttr(aclrtMemPool memPool, aclrtMemPoolAttr attr, void* value) {
  return Call(__func__, [&] {
    NonNull(value, "value");
    const std::shared_ptr<Pool> pool = kPools.Get(memPool);
    const auto lock = Hold(Lock::kInterface);
    if (uint32_t* setting = SwitchOf(*pool, attr)) {
      CheckRange("the switch", *static_cast<uint32_t*>(value), 0, 1);
      *setting = *static_cast<uint32_t*>(value);
      return;
    }
    if (attr == ACL_RT_MEM_POOL_ATTR_RESERVED_MEM_CURRENT ||
        attr == ACL_RT_MEM_POOL_ATTR_USED_MEM_CURRENT) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "attribute %d is read-only", attr);
    }
    const uint64_t amount = *static_cast<uint64_t*>(value);
    if (attr != ACL_RT_MEM_POOL_ATTR_RELEASE_THRESHOLD) CheckRange("a peak", amount, 0, 0);
    AmountOf(*pool, attr) = amount;
  });
}

aclError aclrtMemPoolTrimTo(aclrtMemPool memPool, size_t minBytesToKeep) {
  return Call(__func__, [&] {
    const auto lock = Hold(Lock::kInterface);
    kPools.Get(memPool)->Trim(minBytesToKeep);
  });
}

aclError aclrtMemPoolMallocAsync(void** ptr, size_t size, aclrtMemPool memPool,
                                 aclrtStream stream) {
  return Call(__func__, [&] {
    NonNull(ptr, "ptr");
    if (size == 0) Refuse(ACL_ERROR_INVALID_PARAM, "size is 0");
    OwnStream(stream);
    const std::shared_ptr<Pool> pool = kPools.Get(memPool);
    const auto lock = Hold(Lock::kInterface);
    if (size > pool->capacity - pool->used) {
      Refuse(ACL_ERROR_RT_MEMORY_ALLOCATION,
             "out of memory: %d bytes were asked of a pool where %d of %d are in use", size,
             pool->used, pool->capacity);
    }
    const DeviceBuffer buffer = MakeDeviceBuffer(size, pool->device);
    Allocations()[buffer.get()] = {pool, buffer, size};
    pool->used += size;
    pool->reserved = std::max(pool->reserved, pool->used);
    pool->most_used = std::max(pool->most_used, pool->used);
    pool->most_reserved = std::max(pool->most_reserved, pool->reserved);
    *ptr = buffer.get();
  });
}

// The block goes with the task that owns it: once that has run, or with the model that recorded it.
aclError aclrtMemPoolFreeAsync(void* ptr, aclrtStream stream) {
  return Call(__func__, [&] {
    const std::shared_ptr<Stream> target = OwnStream(stream);
    auto lock = Hold(Lock::kInterface);
    auto entry = Allocations().extract(NonNull(ptr, "ptr"));
    if (entry.empty())
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "%p is not a live allocation from a pool", ptr);
    entry.mapped().pool->used -= entry.mapped().bytes;
    lock.unlock();
    Submit(*target, stream::MakeTask([allocation = std::move(entry.mapped())](stream::Execution&) {
      const auto lock = Hold(Lock::kInterface);
      allocation.pool->Trim(allocation.pool->release_threshold);
      return true;
    }));
  });
}
