// The scalar pipe's caches. Foothill's memory is coherent, so what remains of these calls is their
// ordering, and that a kernel which makes them is probably polling.
#pragma once

#include "foothill/ascendc/tensor.h"
#include "runtime/abi/sync.h"

namespace foothill::ascendc {

template <class T>
T* UncachedWord(const char* call, T* pointer, bool write) {
  static_assert(std::is_integral_v<T>, "only integers can bypass the data cache");
  return static_cast<T*>(abi::UncachedAccess(call, pointer, sizeof(T), write));
}

}  // namespace foothill::ascendc

namespace AscendC {

enum class CacheLine : uint64_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum class DcciDst : uint64_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

template <class T, CacheLine kLines, DcciDst = DcciDst::CACHELINE_OUT>
void DataCacheCleanAndInvalid(const GlobalTensor<T>& tensor) {
  foothill::abi::RefreshCache("DataCacheCleanAndInvalid", tensor.GetPhyAddr(),
                              kLines == CacheLine::ENTIRE_DATA_CACHE);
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
  constexpr const char* kCall = "ReadGmByPassDCache";
  const auto value =
      __atomic_load_n(foothill::ascendc::UncachedWord(kCall, address, false), __ATOMIC_ACQUIRE);
  foothill::abi::Acquire(kCall, address);
  return value;
}

template <class T>
void WriteGmByPassDCache(T* address, T value) {
  constexpr const char* kCall = "WriteGmByPassDCache";
  T* const word = foothill::ascendc::UncachedWord(kCall, address, true);
  foothill::abi::Release(kCall, word);
  __atomic_store_n(word, value, __ATOMIC_RELEASE);
}

}  // namespace AscendC
