// TBuf: one on-chip buffer for a kernel's temporaries, with no synchronisation.
#pragma once

#include "foothill/ascendc/buffer.h"

namespace AscendC {

template <TPosition kWhere = TPosition::LCM>
class TBuf {
 public:
  static constexpr bool isTQue = false;
  static constexpr TPosition kPosition = kWhere;

  template <class T>
  LocalTensor<T> Get() const {
    return View<T>("Get", 0, bytes_);
  }
  template <class T>
  LocalTensor<T> Get(uint32_t size) const {
    return View<T>("Get", 0, foothill::ascendc::BytesOfElements<T>(size));
  }
  // `size` is in elements and `offset` in bytes.
  template <class T>
  LocalTensor<T> GetWithOffset(uint32_t size, uint32_t offset) const {
    if (offset % ONE_BLK_SIZE != 0) {
      foothill::abi::Fail("GetWithOffset", foothill::abi::Fault::kMisaligned,
                          "the offset is %u bytes, and must be a multiple of 32", offset);
    }
    return View<T>("GetWithOffset", offset, foothill::ascendc::BytesOfElements<T>(size));
  }

  // A TBuf can stand in for a queue in generic code. These order nothing.
  template <class T>
  LocalTensor<T> AllocTensor() const {
    return Get<T>();
  }
  template <class T>
  void EnQue(const LocalTensor<T>&) const {}
  template <class T>
  LocalTensor<T> DeQue() const {
    return Get<T>();
  }
  template <class T>
  void FreeTensor(LocalTensor<T>&) const {}

  // As for a queue.
  TBuffAddr GetBufferAddr(TBufHandle handle) const {
    const auto& buffer = foothill::ascendc::BufferOf("GetBufferAddr", handle);
    return {buffer.dataLen, buffer.address, handle, static_cast<uint8_t>(kWhere)};
  }
  void InitStartBufHandle(TBufHandle handle, uint8_t /*count*/, uint32_t bytes) {
    handle_ = handle;
    bytes_ = bytes;
  }
  template <class Pool>
  void InitBufHandle(Pool*, uint32_t /*index*/, TBufHandle handle, uint32_t address,
                     uint32_t bytes) {
    foothill::ascendc::BufferOf("InitBufHandle", handle) =
        foothill::ascendc::FreshBuffer(address, bytes);
    foothill::ascendc::NoteBuffer("InitBuffer", foothill::ascendc::BufferEvent::kPlace, handle,
                                  {foothill::ascendc::SpaceOf(kWhere), address}, bytes);
  }

 private:
  // Kernels take tensors from a TBuf that only some of their paths set up. Such a tensor lies
  // beyond every buffer, so that using it is the fault.
  static constexpr uint32_t kNowhere = 0xBAD00000;

  template <class T>
  LocalTensor<T> View(const char* call, uint32_t offset, uint64_t bytes) const {
    TBuffAddr address{static_cast<uint32_t>(bytes), kNowhere, handle_,
                      static_cast<uint8_t>(kWhere)};
    if (handle_ == nullptr) return LocalTensor<T>(address);
    if (offset + bytes > bytes_) {
      foothill::abi::Fail(call, foothill::abi::Fault::kOutOfBounds,
                          "the tensor ends at byte %lu of a TBuf of %u bytes", offset + bytes,
                          bytes_);
    }
    address.bufferAddr = foothill::ascendc::BufferOf(call, handle_).address + offset;
    return LocalTensor<T>(address);
  }

  TBufHandle handle_ = nullptr;
  uint32_t bytes_ = 0;
};

}  // namespace AscendC
