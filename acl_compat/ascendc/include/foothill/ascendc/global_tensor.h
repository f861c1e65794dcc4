// GlobalTensor: a typed view of global memory.
#pragma once

#include "foothill/ascendc/element_access.h"
#include "foothill/ascendc/shape_info.h"

namespace AscendC {

enum class CacheMode {
  CACHE_MODE_DISABLE = 0,
  CACHE_MODE_NORMAL = 1,
  CACHE_MODE_LAST = 2,
  CACHE_MODE_PERSISTENT = 4,
};
enum class CacheRwMode { READ = 1, WRITE = 2, RW = 3 };

template <class T>
class GlobalTensor;

}  // namespace AscendC

namespace foothill::ascendc {

template <class T>
abi::Address AddressOf(const AscendC::GlobalTensor<T>& tensor) {
  return {abi::Space::kGlobal, reinterpret_cast<uint64_t>(tensor.address_)};
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T>
class GlobalTensor : public foothill::ascendc::Shaped<T> {
 public:
  using PrimType = PrimT<T>;

  // As on the device, the size is only a note: accesses are bounded by the allocation.
  void SetGlobalBuffer(PrimType* buffer, uint64_t size) {
    address_ = buffer;
    bufferSize_ = size;
  }
  void SetGlobalBuffer(PrimType* buffer) { address_ = buffer; }
  uint64_t GetSize() const { return bufferSize_; }

  const PrimType* GetPhyAddr() const { return address_; }
  PrimType* GetPhyAddr(uint64_t offset) const {
    return reinterpret_cast<PrimType*>(reinterpret_cast<uint64_t>(address_) +
                                       foothill::ascendc::BytesOfElements<T>(offset));
  }

  GlobalTensor operator[](uint64_t offset) const {
    GlobalTensor rest = *this;
    rest.SetAddr(offset);
    return rest;
  }
  void SetAddr(uint64_t offset) { address_ = GetPhyAddr(offset); }

  template <class U>
  GlobalTensor<U> ReinterpretCast() const {
    GlobalTensor<U> view;
    view.SetGlobalBuffer(
        reinterpret_cast<PrimT<U>*>(address_),
        foothill::ascendc::ElementsInBytes<U>(foothill::ascendc::BytesOfElements<T>(bufferSize_)));
    view.cacheMode_ = cacheMode_;
    return view;
  }

  PrimType GetValue(uint64_t index) const {
    return foothill::ascendc::LoadElement<PrimType>("GetValue", foothill::ascendc::AddressOf(*this),
                                                    index);
  }
  void SetValue(uint64_t index, PrimType value) {
    foothill::ascendc::StoreElement("SetValue", foothill::ascendc::AddressOf(*this), index, value);
  }
  // Checked as a load, since what becomes of the reference cannot be seen from here.
  PrimType& operator()(uint64_t index) const {
    return *foothill::ascendc::ElementAt<PrimType>(
        "operator()", foothill::ascendc::AddressOf(*this), index, false);
  }

  // L2 is coherent, so a hint changes no result.
  template <CacheRwMode = CacheRwMode::RW>
  void SetL2CacheHint(CacheMode mode) {
    cacheMode_ = mode;
  }

  PrimType* address_ = nullptr;
  uint64_t bufferSize_ = 0;
  CacheMode cacheMode_ = CacheMode::CACHE_MODE_NORMAL;
};

}  // namespace AscendC
