// Allocators that a program attaches to a stream, for libraries to look up.
#include <map>

#include "acl_compat/acl/streams.h"
#include "runtime/base/locks.h"

namespace foothill::acl {
namespace {

struct Allocator {
  aclrtAllocatorDesc description = NewHandle();
  aclrtAllocator object = nullptr;
  aclrtAllocatorAllocFunc allocate = nullptr;
  aclrtAllocatorFreeFunc free = nullptr;
  aclrtAllocatorAllocAdviseFunc allocate_near = nullptr;
  aclrtAllocatorGetAddrFromBlockFunc address_of = nullptr;
};

constexpr HandleTable<Allocator> kAllocators("allocator description", ACL_ERROR_INVALID_PARAM);

// Copies, which outlast their descriptions. Under Lock::kInterface.
std::map<aclrtStream, Allocator>& Attached() {
  static auto& allocators = *new std::map<aclrtStream, Allocator>;
  return allocators;
}

template <class T>
aclError Set(const char* function, aclrtAllocatorDesc description, T Allocator::*field, T value) {
  return Call(function, [&] {
    const auto lock = Hold(Lock::kInterface);
    (*kAllocators.Get(description)).*field = NonNull(value, "the value");
  });
}

template <class T>
void StoreIfWanted(T* result, T value) {
  if (result != nullptr) *result = value;
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclrtAllocatorDesc aclrtAllocatorCreateDesc() {
  aclrtAllocatorDesc description = nullptr;
  Call(__func__, [&] {
    const auto allocator = std::make_shared<Allocator>();
    description = kAllocators.Add(allocator, allocator->description);
  });
  return description;
}

aclError aclrtAllocatorDestroyDesc(aclrtAllocatorDesc allocatorDesc) {
  return Call(__func__, [&] { kAllocators.Remove(allocatorDesc); });
}

aclError aclrtAllocatorSetObjToDesc(aclrtAllocatorDesc allocatorDesc, aclrtAllocator allocator) {
  return Set(__func__, allocatorDesc, &Allocator::object, allocator);
}

aclError aclrtAllocatorSetAllocFuncToDesc(aclrtAllocatorDesc allocatorDesc,
                                          aclrtAllocatorAllocFunc func) {
  return Set(__func__, allocatorDesc, &Allocator::allocate, func);
}

aclError aclrtAllocatorSetFreeFuncToDesc(aclrtAllocatorDesc allocatorDesc,
                                         aclrtAllocatorFreeFunc func) {
  return Set(__func__, allocatorDesc, &Allocator::free, func);
}

aclError aclrtAllocatorSetAllocAdviseFuncToDesc(aclrtAllocatorDesc allocatorDesc,
                                                aclrtAllocatorAllocAdviseFunc func) {
  return Set(__func__, allocatorDesc, &Allocator::allocate_near, func);
}

aclError aclrtAllocatorSetGetAddrFromBlockFuncToDesc(aclrtAllocatorDesc allocatorDesc,
                                                     aclrtAllocatorGetAddrFromBlockFunc func) {
  return Set(__func__, allocatorDesc, &Allocator::address_of, func);
}

aclError aclrtAllocatorRegister(aclrtStream stream, aclrtAllocatorDesc allocatorDesc) {
  return Call(__func__, [&] {
    AnyStream(NonNull(stream, "stream"));
    const auto lock = Hold(Lock::kInterface);
    const Allocator allocator = *kAllocators.Get(allocatorDesc);
    NonNull(allocator.object, "the description's allocator");
    NonNull(allocator.allocate, "the description's allocFunc");
    NonNull(allocator.free, "the description's freeFunc");
    NonNull(allocator.address_of, "the description's getAddrFromBlockFunc");
    Attached().insert_or_assign(stream, allocator);
  });
}

aclError aclrtAllocatorUnregister(aclrtStream stream) {
  return Call(__func__, [&] {
    const auto lock = Hold(Lock::kInterface);
    Attached().erase(NonNull(stream, "stream"));
  });
}

aclError aclrtAllocatorGetByStream(aclrtStream stream, aclrtAllocatorDesc* allocatorDesc,
                                   aclrtAllocator* allocator, aclrtAllocatorAllocFunc* allocFunc,
                                   aclrtAllocatorFreeFunc* freeFunc,
                                   aclrtAllocatorAllocAdviseFunc* allocAdviseFunc,
                                   aclrtAllocatorGetAddrFromBlockFunc* getAddrFromBlockFunc) {
  return Call(__func__, [&] {
    const auto lock = Hold(Lock::kInterface);
    const auto entry = Attached().find(NonNull(stream, "stream"));
    if (entry == Attached().end()) Refuse(ACL_ERROR_INVALID_PARAM, "the stream has no allocator");
    const Allocator& found = entry->second;
    *NonNull(allocatorDesc, "allocatorDesc") = found.description;
    StoreIfWanted(allocator, found.object);
    StoreIfWanted(allocFunc, found.allocate);
    StoreIfWanted(freeFunc, found.free);
    StoreIfWanted(allocAdviseFunc, found.allocate_near);
    StoreIfWanted(getAddrFromBlockFunc, found.address_of);
  });
}
