// The scalar pipe's caches. Foothill's memory is coherent, so what remains of these calls is their
// ordering, and that a kernel which makes them is probably polling.
#pragma once

#include "foothill/ascendc/tensor.h"
#include "foothill/cce/lowering.h"
#include "runtime/abi/sync.h"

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
  return foothill::cce::LoadUncached("ReadGmByPassDCache", address);
}

template <class T>
void WriteGmByPassDCache(T* address, T value) {
  foothill::cce::StoreUncached("WriteGmByPassDCache", address, value);
}

}  // namespace AscendC
