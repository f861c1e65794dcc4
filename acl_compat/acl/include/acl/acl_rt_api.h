// C++ overloads of the runtime's calls. Calls that take a plain `void*` need none.
#ifndef FOOTHILL_ACL_ACL_RT_API_H_
#define FOOTHILL_ACL_ACL_RT_API_H_

#include "acl_rt.h"

#ifdef __cplusplus

namespace foothill {
namespace acl {

template <typename T>
void** Untyped(T** pointers) {
  return (void**)pointers;
}

// The index list that applies one attribute to a whole batch.
inline size_t* WholeBatch() {
  static size_t first = 0;
  return &first;
}

}  // namespace acl
}  // namespace foothill

// An extra argument selects the call's longer-named relative.
#define FOOTHILL_ACL_ALIAS(name, target, First, Second) \
  inline aclError name(First first, Second second) { return target(first, second); }
FOOTHILL_ACL_ALIAS(aclrtCreateEvent, aclrtCreateEventExWithFlag, aclrtEvent*, uint32_t)
FOOTHILL_ACL_ALIAS(aclrtSetOpExecuteTimeOut, aclrtSetOpExecuteTimeOutV2, uint64_t, uint64_t*)
FOOTHILL_ACL_ALIAS(aclrtSynchronizeEvent, aclrtSynchronizeEventWithTimeout, aclrtEvent, int32_t)
FOOTHILL_ACL_ALIAS(aclrtSynchronizeStream, aclrtSynchronizeStreamWithTimeout, aclrtStream, int32_t)
#undef FOOTHILL_ACL_ALIAS

inline aclError aclrtCreateStream(aclrtStream* created, uint32_t priority, uint32_t flags) {
  return aclrtCreateStreamWithConfig(created, priority, flags);
}
inline aclError aclrtHostRegister(void* host, uint64_t bytes, uint32_t flags) {
  return aclrtHostRegisterV2(host, bytes, flags);
}
inline aclError aclrtStreamWaitEvent(aclrtStream waiter, aclrtEvent event, int32_t seconds) {
  return aclrtStreamWaitEventWithTimeout(waiter, event, seconds);
}
inline aclError aclrtSynchronizeDevice(int32_t milliseconds) {
  return aclrtSynchronizeDeviceWithTimeout(milliseconds);
}

// Typed pointers as results.
template <typename T>
aclError aclrtMalloc(T** result, size_t bytes, aclrtMemMallocPolicy policy,
                     aclrtMallocConfig* config = nullptr) {
  return aclrtMallocWithCfg(foothill::acl::Untyped(result), bytes, policy, config);
}
template <typename T>
aclError aclrtMalloc(T** result, size_t bytes, aclrtMallocConfig* config = nullptr) {
  return aclrtMalloc(result, bytes, ACL_MEM_MALLOC_HUGE_FIRST, config);
}
template <typename T>
aclError aclrtMallocHost(T** result, size_t bytes, aclrtMallocConfig* config = nullptr) {
  return aclrtMallocHostWithCfg(foothill::acl::Untyped(result), bytes, config);
}
template <typename T>
aclError aclrtMemAllocManaged(T** result, size_t bytes, uint32_t flags = ACL_RT_MEM_ATTACH_GLOBAL) {
  return aclrtMemAllocManaged(foothill::acl::Untyped(result), bytes, flags);
}
template <typename T>
aclError aclrtHostRegister(T* host, uint64_t bytes, aclrtHostRegisterType type, T** result) {
  return aclrtHostRegister((void*)host, bytes, type, foothill::acl::Untyped(result));
}
template <typename T>
aclError aclrtHostGetDevicePointer(T* host, T** result, uint32_t flags) {
  return aclrtHostGetDevicePointer((void*)host, foothill::acl::Untyped(result), flags);
}

// Batches of typed pointers. `rest` is the failure index, the stream, or both.
template <typename T, typename U>
aclError aclrtMemcpyBatch(T** to, size_t* capacities, U** from, size_t* sizes, size_t count,
                          aclrtMemcpyBatchAttr* attributes, size_t* starts, size_t attribute_count,
                          size_t* failed = nullptr) {
  void** const targets = foothill::acl::Untyped(to);
  void** const sources = foothill::acl::Untyped(from);
  return failed == nullptr ? aclrtMemcpyBatchV2(targets, capacities, sources, sizes, count,
                                                attributes, starts, attribute_count)
                           : aclrtMemcpyBatch(targets, capacities, sources, sizes, count,
                                              attributes, starts, attribute_count, failed);
}
template <typename T, typename U>
aclError aclrtMemcpyBatchAsync(T** to, size_t* capacities, U** from, size_t* sizes, size_t count,
                               aclrtMemcpyBatchAttr* attributes, size_t* starts,
                               size_t attribute_count, size_t* failed, aclrtStream stream) {
  return aclrtMemcpyBatchAsync(foothill::acl::Untyped(to), capacities, foothill::acl::Untyped(from),
                               sizes, count, attributes, starts, attribute_count, failed, stream);
}
template <typename T, typename U>
aclError aclrtMemcpyBatchAsync(T** to, size_t* capacities, U** from, size_t* sizes, size_t count,
                               aclrtMemcpyBatchAttr* attributes, size_t* starts,
                               size_t attribute_count, aclrtStream stream) {
  size_t failed = 0;
  return aclrtMemcpyBatchAsync(to, capacities, from, sizes, count, attributes, starts,
                               attribute_count, &failed, stream);
}
template <typename T, typename U, typename... Rest>
aclError aclrtMemcpyBatch(T** to, size_t* capacities, U** from, size_t* sizes, size_t count,
                          aclrtMemcpyBatchAttr attribute, Rest... rest) {
  return aclrtMemcpyBatch(to, capacities, from, sizes, count, &attribute,
                          foothill::acl::WholeBatch(), 1, rest...);
}
template <typename T, typename U, typename... Rest>
aclError aclrtMemcpyBatchAsync(T** to, size_t* capacities, U** from, size_t* sizes, size_t count,
                               aclrtMemcpyBatchAttr attribute, Rest... rest) {
  return aclrtMemcpyBatchAsync(to, capacities, from, sizes, count, &attribute,
                               foothill::acl::WholeBatch(), 1, rest...);
}
template <typename T>
aclError aclrtMemManagedPrefetchBatchAsync(const T** ranges, size_t* sizes, size_t count,
                                           aclrtMemManagedLocation* locations, size_t* starts,
                                           size_t location_count, uint64_t flags,
                                           aclrtStream stream) {
  return aclrtMemManagedPrefetchBatchAsync((const void**)ranges, sizes, count, locations, starts,
                                           location_count, flags, stream);
}
template <typename T>
aclError aclrtMemManagedPrefetchBatchAsync(const T** ranges, size_t* sizes, size_t count,
                                           aclrtMemManagedLocation location, uint64_t flags,
                                           aclrtStream stream) {
  return aclrtMemManagedPrefetchBatchAsync(ranges, sizes, count, &location,
                                           foothill::acl::WholeBatch(), 1, flags, stream);
}

// Device variables by name instead of by address.
template <typename T>
aclError aclrtGetSymbolAddress(const T& variable, void** result) {
  return aclrtGetSymbolAddress((const void*)&variable, result);
}
template <typename T>
aclError aclrtGetSymbolSize(const T& variable, size_t* result) {
  return aclrtGetSymbolSize((const void*)&variable, result);
}
template <typename T>
aclError aclrtMemcpyFromSymbol(void* to, size_t capacity, const T& variable, size_t bytes,
                               size_t offset, aclrtMemcpyKind kind) {
  return aclrtMemcpyFromSymbol(to, capacity, (const void*)&variable, bytes, offset, kind);
}
template <typename T>
aclError aclrtMemcpyFromSymbolAsync(void* to, size_t capacity, const T& variable, size_t bytes,
                                    size_t offset, aclrtMemcpyKind kind, aclrtStream stream) {
  return aclrtMemcpyFromSymbolAsync(to, capacity, (const void*)&variable, bytes, offset, kind,
                                    stream);
}
template <typename T>
aclError aclrtMemcpyToSymbol(const T& variable, const void* from, size_t bytes, size_t offset,
                             aclrtMemcpyKind kind) {
  return aclrtMemcpyToSymbol((const void*)&variable, from, bytes, offset, kind);
}
template <typename T>
aclError aclrtMemcpyToSymbolAsync(const T& variable, const void* from, size_t bytes, size_t offset,
                                  aclrtMemcpyKind kind, aclrtStream stream) {
  return aclrtMemcpyToSymbolAsync((const void*)&variable, from, bytes, offset, kind, stream);
}

#endif  // __cplusplus
#endif  // FOOTHILL_ACL_ACL_RT_API_H_
