// ListTensorDesc: reads the list of tensors that an operator gets for a dynamic input.
//
// The list is 64-bit words: the byte offset of the data pointers; for each tensor a header and its
// extents; then the pointers. A header has the rank in its low half. The high half is the number of
// tensors in the first header or, where that is 0, each header's own index. A list without shapes
// has one header, of rank 0, and one filler word.
#pragma once

#include "foothill/ascendc/global_tensor.h"

namespace AscendC {

template <class T>
class TensorDesc {
 public:
  // Where ListTensorDesc::GetDesc is to put the extents.
  void SetShapeAddr(uint64_t* extents) { extents_ = extents; }

  uint64_t GetDim() const { return rank_; }
  uint64_t GetIndex() const { return index_; }
  uint64_t GetShape(uint32_t axis) const { return extents_[axis]; }
  T* GetDataPtr() const { return data_; }

  // As on the device, the size that the tensor reports is in bytes.
  GlobalTensor<T> GetDataObj() const {
    uint64_t bytes = sizeof(T);
    for (uint32_t axis = 0; axis < rank_; ++axis) bytes *= extents_[axis];
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(data_, bytes);
    return tensor;
  }

 private:
  friend class ListTensorDesc;

  uint64_t* extents_ = nullptr;
  T* data_ = nullptr;
  uint32_t rank_ = 0;
  uint32_t index_ = 0;
};

class ListTensorDesc {
  static constexpr uint32_t kUnchecked = 0xFFFFFFFF;

 public:
  ListTensorDesc() = default;
  ListTensorDesc(void* list, uint32_t bytes = kUnchecked, uint32_t count = kUnchecked) {
    Init(list, bytes, count);
  }

  // `bytes` and `count`, if both are given, are what the list must have.
  void Init(void* list, uint32_t bytes = kUnchecked, uint32_t count = kUnchecked) {
    list_ = reinterpret_cast<uint64_t>(list);
    pointers_ = Word(0) / 8;
    rank_ = static_cast<uint32_t>(Word(1));
    count_ = static_cast<uint32_t>(Word(1) >> 32);
    if (count_ == 0) count_ = static_cast<uint32_t>(Word(pointers_ - EntryWords()) >> 32) + 1;
    const uint64_t actual_bytes = (pointers_ + count_) * 8;
    if (bytes != kUnchecked && count != kUnchecked && (bytes != actual_bytes || count != count_)) {
      foothill::abi::Fail("ListTensorDesc", foothill::abi::Fault::kBadArgument,
                          "the list has %u tensors in %lu bytes, not %u in %u", count_,
                          actual_bytes, count, bytes);
    }
  }

  uint32_t GetSize() const { return count_; }

  template <class T>
  T* GetDataPtr(uint32_t index) const {
    return reinterpret_cast<T*>(Word(pointers_ + index));
  }

  template <class T>
  void GetDesc(TensorDesc<T>& tensor, uint32_t index) const {
    if (index >= count_) {
      foothill::abi::Fail("GetDesc", foothill::abi::Fault::kOutOfBounds,
                          "the index is %u, and the list has %u tensors", index, count_);
    }
    if (rank_ != 0 && tensor.extents_ == nullptr) {
      foothill::abi::Fail("GetDesc", foothill::abi::Fault::kBadArgument,
                          "the TensorDesc has no room for the shape; call SetShapeAddr first");
    }
    tensor.data_ = GetDataPtr<T>(index);
    tensor.rank_ = rank_;
    tensor.index_ = index;
    for (uint32_t axis = 0; axis < rank_; ++axis) {
      tensor.extents_[axis] = Word(2 + index * EntryWords() + axis);
    }
  }

 private:
  uint64_t EntryWords() const { return rank_ == 0 ? 2 : uint64_t{rank_} + 1; }
  uint64_t Word(uint64_t index) const {
    return foothill::ascendc::LoadElement<uint64_t>("ListTensorDesc",
                                                    {foothill::abi::Space::kGlobal, list_}, index);
  }

  uint64_t list_ = 0;
  uint64_t pointers_ = 0;  // In words.
  uint32_t rank_ = 0;
  uint32_t count_ = 0;
};

}  // namespace AscendC
