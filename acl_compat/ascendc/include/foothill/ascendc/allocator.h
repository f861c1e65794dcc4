// LocalMemAllocator: lays tensors end to end in one buffer, for kernels that have no TPipe.
#pragma once

#include "foothill/ascendc/local_tensor.h"

namespace AscendC {

template <Hardware kBuffer = Hardware::UB>
class LocalMemAllocator {
  static_assert(kBuffer != Hardware::GM && kBuffer != Hardware::MAX,
                "a LocalMemAllocator is for an on-chip buffer");

 public:
  LocalMemAllocator() = default;

  uint32_t GetCurAddr() const { return next_; }

  template <TPosition kPosition, class T>
  LocalTensor<T> Alloc(uint32_t size) {
    static_assert(GetPhyType(kPosition) == kBuffer, "the position is not in this buffer");
    const LocalTensor<T> tensor(foothill::ascendc::LastingAt(
        "Alloc", kPosition, next_, foothill::ascendc::BytesOfElements<T>(size)));
    next_ += tensor.GetLength();
    return tensor;
  }
  template <TPosition kPosition, class T, uint32_t kSize>
  LocalTensor<T> Alloc() {
    return Alloc<kPosition, T>(kSize);
  }
  template <class T>
  LocalTensor<T> Alloc(uint32_t size) {
    return Alloc<GetDefaultPosition(kBuffer), T>(size);
  }
  template <class T, uint32_t kSize>
  LocalTensor<T> Alloc() {
    return Alloc<T>(kSize);
  }

  // For a TensorTrait, which gives the position and, unless a layout is passed, the size.
  template <class Trait>
  LocalTensor<Trait> Alloc() {
    static_assert(is_tensorTrait_v<Trait>, "Alloc needs a size unless it is given a TensorTrait");
    return Alloc<Trait::tPos, Trait>(Trait::LiteLayoutType::size);
  }
  template <class Trait, class LayoutType, class = std::enable_if_t<is_layout_v<LayoutType>>>
  LocalTensor<Trait> Alloc(const LayoutType& layout) {
    return LocalTensor<Trait>(Alloc<Trait::tPos, Trait>(layout.GetSize()).address_.bufferAddr,
                              layout);
  }

 private:
  uint32_t next_ = 0;
};

}  // namespace AscendC
