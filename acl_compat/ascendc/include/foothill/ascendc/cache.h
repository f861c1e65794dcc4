// The scalar pipe's caches. Foothill's memory is coherent, so what remains of these calls is their
// ordering, and that a kernel which makes them is probably polling.
#pragma once

#include "foothill/ascendc/tensor.h"

namespace foothill::ascendc {

template <class T>
T* UncachedWord(const char* call, T* pointer, bool write) {
  static_assert(std::is_integral_v<T>, "only integers can bypass the data cache");
  const abi::Address address{abi::Space::kGlobal, reinterpret_cast<uint64_t>(pointer)};
  return static_cast<T*>(abi::ScalarAccess(call, address, sizeof(T), write));
}

}  // namespace foothill::ascendc

namespace AscendC {

enum class CacheLine : uint64_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum class DcciDst : uint64_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

template <class T, CacheLine, DcciDst = DcciDst::CACHELINE_OUT>
void DataCacheCleanAndInvalid(const GlobalTensor<T>&) {
  foothill::abi::Yield();
}

template <class T, CacheLine, DcciDst>
void DataCacheCleanAndInvalid(const LocalTensor<T>&) {}

template <class Offset>
void DataCachePreload(const GlobalTensor<uint64_t>& source, Offset bytes) {
  __builtin_prefetch(reinterpret_cast<const char*>(source.GetPhyAddr()) + bytes);
}

inline void ICachePreLoad(int64_t /*length*/) {}

// 0 says that no preload is under way.
inline int64_t GetICachePreloadStatus() { return 0; }

template <class T>
std::remove_cv_t<T> ReadGmByPassDCache(T* address) {
  foothill::abi::Yield();
  return __atomic_load_n(foothill::ascendc::UncachedWord("ReadGmByPassDCache", address, false),
                         __ATOMIC_ACQUIRE);
}

template <class T>
void WriteGmByPassDCache(T* address, T value) {
  __atomic_store_n(foothill::ascendc::UncachedWord("WriteGmByPassDCache", address, true), value,
                   __ATOMIC_RELEASE);
}

}  // namespace AscendC
