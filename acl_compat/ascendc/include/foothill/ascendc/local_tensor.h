// LocalTensor: a typed view of one of the core's on-chip buffers.
#pragma once

#include "foothill/ascendc/element_access.h"
#include "foothill/ascendc/events.h"
#include "foothill/ascendc/positions.h"
#include "foothill/ascendc/shape_info.h"
#include "foothill/cce/debug.h"
#include "runtime/abi/buffers.h"

namespace AscendC {

using TBufHandle = uint8_t*;
using TTagType = int32_t;

enum class TBufState : uint8_t { FREE, OCCUPIED, ENQUE, DEQUE };

// What a TBufHandle points to: one buffer of a queue or a TBuf, and the flags raised for it.
struct TBufType {
  TBufState state;
  HardEvent freeBufEvt;
  TEventID enQueEvtID;
  TEventID freeBufEvtID;
  uint32_t address;
  uint32_t dataLen;
  TTagType usertag;
};

struct TBuffAddr {
  uint32_t dataLen;
  uint32_t bufferAddr;
  TBufHandle bufferHandle;
  uint8_t logicPos;
};

template <class T>
class LocalTensor;

}  // namespace AscendC

namespace foothill::ascendc {

using BufferEvent = abi::BufferEvent::Kind;

// Tells the checkers, if there are any.
__attribute__((always_inline)) inline void NoteBuffer(const char* call, BufferEvent event,
                                                      const void* buffer, abi::Address address = {},
                                                      uint32_t bytes = 0) {
  if (abi::CurrentCore().checked) abi::NoteBuffer(call, {event, buffer, address, bytes});
}

// An operand that an index has carried out of its buffer looks like a part of the next one.
__attribute__((cold, noinline)) inline void NoteIfStray(AscendC::TBufHandle handle,
                                                        abi::Address address) {
  if (handle == nullptr) return;
  const auto& buffer = *reinterpret_cast<const AscendC::TBufType*>(handle);
  if (address.value - buffer.address < buffer.dataLen) return;
  NoteBuffer("an operand", BufferEvent::kStray, handle, address);
}

template <class T>
abi::Address AddressOf(const AscendC::LocalTensor<T>& tensor) {
  const AscendC::TBuffAddr& place = tensor.address_;
  const abi::Address address{SpaceOf(static_cast<AscendC::TPosition>(place.logicPos)),
                             place.bufferAddr};
  if (static_cast<int32_t>(place.dataLen) <= 0) NoteIfStray(place.bufferHandle, address);
  return address;
}

// The address of a tensor that the kernel places itself. Faults unless it fits in its buffer.
inline AscendC::TBuffAddr PlacedAt(const char* call, AscendC::TPosition position, uint32_t offset,
                                   uint64_t bytes) {
  // Checked against the chip, since each kind of core also declares the other's tensors.
  const uint32_t capacity = abi::CurrentCore().chip->BytesOf(SpaceOf(position));
  if (offset + bytes > capacity) {
    abi::Fail(call, abi::Fault::kOutOfBounds,
              "%lu bytes at address %u do not fit in %s, of %u bytes", bytes, offset,
              BufferNameOf(position), capacity);
  }
  if (offset % abi::kBlockBytes != 0) {
    abi::Fail(call, abi::Fault::kMisaligned, "the address is %u, and must be a multiple of 32",
              offset);
  }
  return {static_cast<uint32_t>(bytes), offset, nullptr, static_cast<uint8_t>(position)};
}

// The same for one that no queue owns, and that lasts until the kernel ends.
inline AscendC::TBuffAddr LastingAt(const char* call, AscendC::TPosition position, uint32_t offset,
                                    uint64_t bytes) {
  const AscendC::TBuffAddr place = PlacedAt(call, position, offset, bytes);
  NoteBuffer(call, BufferEvent::kPlace, nullptr, {SpaceOf(position), offset}, place.dataLen);
  return place;
}

inline AscendC::TBufType& BufferOf(const char* call, AscendC::TBufHandle handle) {
  if (handle == nullptr) {
    abi::Fail(call, abi::Fault::kBadArgument, "the tensor did not come from a queue or a TBuf");
  }
  return *reinterpret_cast<AscendC::TBufType*>(handle);
}

// The value of `a + b` and its like on two tensors, which assigning it to a third computes.
template <class Operation, class T>
struct TensorExpression;

}  // namespace foothill::ascendc

namespace AscendC {

template <class T>
class LocalTensor : public foothill::ascendc::Shaped<T> {
 public:
  using PrimType = PrimT<T>;

  LocalTensor() = default;
  explicit LocalTensor(const TBuffAddr& address) : address_(address) {}

  // `offset` is in bytes and `size` in elements.
  LocalTensor(TPosition position, uint32_t offset, uint32_t size)
      : address_(foothill::ascendc::LastingAt("LocalTensor", position, offset,
                                              foothill::ascendc::BytesOfElements<T>(size))) {}

  // For a TensorTrait, which gives the position.
  template <class Trait = T, class = std::enable_if_t<is_tensorTrait_v<Trait>>>
  LocalTensor(uint32_t offset) : LocalTensor(Trait::tPos, offset, Trait::LiteLayoutType::size) {}
  template <class LayoutType>
  LocalTensor(uint32_t offset, const LayoutType& layout)
      : LocalTensor(T::tPos, offset, layout.GetSize()) {
    if constexpr (std::is_same_v<LayoutType, typename T::LiteLayoutType>) {
      this->SetTensorTrait(layout);
    }
  }

  template <class Operation, class U>
  void operator=(const foothill::ascendc::TensorExpression<Operation, U>& expression) {
    expression.StoreIn(*this);
  }

  // A host address whose low 32 bits are the device's offset, so it may be cast to a pointer or to
  // an offset. Its type follows the vendor's: a pointer under the CPU debugger, else an integer.
  auto GetPhyAddr(uint32_t offset = 0) const {
    const foothill::abi::Address address = foothill::ascendc::AddressOf(*this);
    void* pointer = foothill::abi::OnChipPointer(
        address.space,
        static_cast<uint32_t>(address.value + foothill::ascendc::BytesOfElements<T>(offset)));
#if defined(ASCENDC_CPU_DEBUG) && ASCENDC_CPU_DEBUG == 1
    return static_cast<PrimType*>(pointer);
#else
    return reinterpret_cast<uint64_t>(pointer);
#endif
  }

  LocalTensor operator[](uint32_t offset) const {
    const auto bytes = static_cast<uint32_t>(foothill::ascendc::BytesOfElements<T>(offset));
    LocalTensor rest = *this;
    rest.address_.bufferAddr += bytes;
    rest.address_.dataLen -= bytes;
    return rest;
  }

  template <class U>
  LocalTensor<U> ReinterpretCast() const {
    LocalTensor<U> view(address_);
    if constexpr (is_tensorTrait_v<T> && is_tensorTrait_v<U>) {
      view.SetTensorTrait(this->GetLayout());
    }
    return view;
  }

  PrimType GetValue(uint32_t index) const {
    if (IsAbsent()) return PrimType{};
    NoteIndex(index);
    return foothill::ascendc::LoadElement<PrimType>("GetValue", foothill::ascendc::AddressOf(*this),
                                                    index);
  }
  template <class Value>
  void SetValue(uint32_t index, Value value) const {
    if (IsAbsent()) return;
    NoteIndex(index);
    foothill::ascendc::StoreElement("SetValue", foothill::ascendc::AddressOf(*this), index,
                                    static_cast<PrimType>(value));
  }
  // Checked as a load, since what becomes of the reference cannot be seen from here.
  PrimType& operator()(uint32_t index) const {
    NoteIndex(index);
    foothill::ascendc::ElementAt<PrimType>("operator()", foothill::ascendc::AddressOf(*this), index,
                                           false);
    return *reinterpret_cast<PrimType*>(GetPhyAddr(index));
  }

  int32_t GetPosition() const { return address_.logicPos; }

  // Sizes are in elements, and lengths in bytes.
  uint32_t GetSize() const {
    return static_cast<uint32_t>(foothill::ascendc::ElementsInBytes<T>(address_.dataLen));
  }
  void SetSize(uint32_t size) {
    address_.dataLen = static_cast<uint32_t>(foothill::ascendc::BytesOfElements<T>(size));
  }
  uint32_t GetLength() const { return address_.dataLen; }
  void SetBufferLen(uint32_t length) { address_.dataLen = length; }

  // The tag belongs to the buffer, so it travels through a queue.
  void SetUserTag(TTagType tag) {
    foothill::ascendc::BufferOf("SetUserTag", GetBufferHandle()).usertag = tag;
  }
  TTagType GetUserTag() const {
    return foothill::ascendc::BufferOf("GetUserTag", GetBufferHandle()).usertag;
  }

  TBufHandle GetBufferHandle() const { return address_.bufferHandle; }
  void SetAddr(const TBuffAddr& address) { address_ = address; }
  template <class U>
  void SetAddrWithOffset(const LocalTensor<U>& source, uint32_t offset) {
    address_ = source.address_;
    address_.bufferAddr = source[offset].address_.bufferAddr;
  }
  // Moves the tensor within the buffer that it is in.
  void InitBuffer(uint32_t offset, uint32_t size) {
    address_.bufferAddr = offset;
    SetSize(size);
  }

  // The vendor has these only in its CPU debugger.
  void Print() const { Print(GetSize()); }
  void Print(uint32_t count) const {
    foothill::cce::PrintBlocks("Print", foothill::ascendc::AddressOf(*this),
                               foothill::cce::TypeOf<PrimType>(), count);
  }
  // 0 on success.
  int32_t ToFile(const char* path) const {
    return foothill::cce::SaveBytes("ToFile", foothill::ascendc::AddressOf(*this), GetLength(),
                                    path)
               ? 0
               : -1;
  }
  template <class String>
  auto ToFile(const String& path) const -> decltype(path.c_str(), int32_t{}) {
    return ToFile(path.c_str());
  }

  TBuffAddr address_ = {};

 private:
  void NoteIndex(uint32_t index) const { foothill::ascendc::AddressOf((*this)[index]); }

  // The cube core of a mix kernel runs the vector core's code too, but has no UB.
  bool IsAbsent() const {
    return foothill::abi::CurrentCore().kind == foothill::abi::CoreKind::kCube &&
           foothill::ascendc::AddressOf(*this).space == foothill::abi::Space::kUb;
  }
};

}  // namespace AscendC
