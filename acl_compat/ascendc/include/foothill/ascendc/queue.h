// TQueBind, TQue and TSCM: queues of on-chip buffers that order the pipes which use them.
#pragma once

#include "foothill/ascendc/buffer.h"

namespace AscendC {

struct TQueConfig {
  bool nd2nz = false;
  bool nz2nd = false;
  bool scmBlockGroup = false;  // The vector cores of a block share a TSCM queue's buffers.
  uint32_t bufferLen = 0;      // If not 0, what InitBuffer must be given.
  uint32_t bufferNumber = 0;
  uint32_t consumerSize = 0;
  TPosition consumer[8] = {};
  bool enableStaticEvtId = false;
  bool enableLoopQueue = false;  // Buffers may be freed into another queue than they came from.
};

constexpr TQueConfig GetTQueConfig(const TQueConfig* config) { return *config; }

constexpr TQueConfig GetTQueConfig(int32_t mask) {
  return {(mask & 1) != 0, (mask & 2) != 0, (mask & 4) != 0};
}

constexpr TQueConfig GetTQueConfig(bool nd2nz, bool nz2nd, bool block_group, uint32_t length,
                                   uint32_t number, uint32_t consumer_count,
                                   const TPosition consumers[], bool static_event_ids,
                                   bool loop_queue = false) {
  TQueConfig config{nd2nz, nz2nd, block_group, length, number, consumer_count};
  for (uint32_t i = 0; i < consumer_count && i < 8; ++i) config.consumer[i] = consumers[i];
  config.enableStaticEvtId = static_event_ids;
  config.enableLoopQueue = loop_queue;
  return config;
}

// A queue of depth 0 is used in place: the kernel keeps the tensors, and each buffer keeps its two
// event ids for good.
template <TPosition kSource, TPosition kDestination, int32_t kDepth, auto kMask = 0>
class TQueBind {
  using Buffer = foothill::ascendc::Buffer;
  using Event = foothill::ascendc::BufferEvent;
  static constexpr foothill::ascendc::Route kRoute =
      foothill::ascendc::RouteOf(kSource, kDestination);
  static constexpr int32_t kSlots = Std::max(kDepth, 1);

 public:
  static constexpr bool isTQue = true;
  static constexpr TQueConfig config = GetTQueConfig(kMask);
  // Where the buffers are.
  static constexpr TPosition kPosition =
      GetPhyType(kDestination) == Hardware::GM ? kSource : kDestination;

  template <class T>
  FOOTHILL_PER_TILE LocalTensor<T> AllocTensor() {
    static_assert(kDepth != 0, "a queue of depth 0 takes AllocTensor(tensor)");
    Buffer& buffer = TakeFreeBuffer();
    if (config.enableLoopQueue && buffer.freeBufEvt != kRoute.drained) {
      AwaitOtherQueue(buffer);
    } else {
      foothill::ascendc::AwaitNoted("AllocTensor", kRoute.drained, buffer.freeBufEvtID);
    }
    return LocalTensor<T>(GetBufferAddr(foothill::ascendc::HandleOf(buffer)));
  }

  template <class T>
  void AllocTensor(LocalTensor<T>& tensor) {
    static_assert(kDepth == 0, "only a queue of depth 0 takes AllocTensor(tensor)");
    Buffer& buffer = TakeFreeBuffer();
    foothill::ascendc::Await("AllocTensor", kRoute.drained, buffer.freeBufEvtID);
    tensor.SetAddr(GetBufferAddr(foothill::ascendc::HandleOf(buffer)));
  }

  FOOTHILL_PER_TILE bool EnQue(TBufHandle handle) { return Push<kRoute.filled>(handle); }
  template <class T>
  FOOTHILL_PER_TILE bool EnQue(const LocalTensor<T>& tensor) {
    return EnQue(tensor.GetBufferHandle());
  }
  // Hands the buffer over between other pipes than the queue's own.
  template <TPosition kFrom, TPosition kTo, class T>
  FOOTHILL_PER_TILE bool EnQue(const LocalTensor<T>& tensor) {
    return Push<ChosenEvent<kFrom, kTo>()>(tensor.GetBufferHandle());
  }

  FOOTHILL_PER_TILE TBufHandle DeQue() { return Pop<kRoute.filled>(); }
  template <class T>
  FOOTHILL_PER_TILE LocalTensor<T> DeQue() {
    return LocalTensor<T>(GetBufferAddr(DeQue()));
  }
  template <TPosition kFrom, TPosition kTo, class T>
  FOOTHILL_PER_TILE LocalTensor<T> DeQue() {
    return LocalTensor<T>(GetBufferAddr(Pop<ChosenEvent<kFrom, kTo>()>()));
  }
  template <class T>
  void DeQue(LocalTensor<T>& tensor) {
    static_assert(kDepth == 0, "only a queue of depth 0 takes DeQue(tensor)");
    Buffer& buffer = foothill::ascendc::BufferOf("DeQue", tensor.GetBufferHandle());
    buffer.state = TBufState::DEQUE;
    foothill::ascendc::Await("DeQue", kRoute.filled, buffer.enQueEvtID);
  }

  FOOTHILL_PER_TILE void FreeBuffer(TBufHandle handle) {
    Buffer& buffer = foothill::ascendc::BufferOf("FreeTensor", handle);
    buffer.state = TBufState::FREE;
    buffer.freeBufEvt = kRoute.drained;
    foothill::ascendc::NoteBuffer("FreeTensor", Event::kRelease, handle);
    Signal<kRoute.drained>("FreeTensor", buffer.freeBufEvtID);
  }
  template <class T>
  FOOTHILL_PER_TILE void FreeTensor(LocalTensor<T>& tensor) {
    FreeBuffer(tensor.GetBufferHandle());
  }

  // Gives back the event ids that the freed buffers hold.
  void FreeAllEvent() {
    static_assert(kDepth != 0, "a queue of depth 0 keeps its event ids");
    foothill::ascendc::AwaitFreed("FreeAllEvent", buffers_, count_);
  }

  int32_t GetTensorCountInQue() const {
    static_assert(kDepth != 0, "a queue of depth 0 holds no tensors");
    return queued_;
  }
  bool HasTensorInQue() const { return GetTensorCountInQue() > 0; }
  bool VacantInQue() const { return GetTensorCountInQue() < kDepth; }
  bool HasIdleBuffer() const {
    for (uint32_t i = 0; i < count_; ++i) {
      if (buffers_[i].state == TBufState::FREE) return true;
    }
    return false;
  }

  template <class T>
  TBufState GetState(const LocalTensor<T>& tensor) const {
    const TBufHandle handle = tensor.GetBufferHandle();
    return handle ? foothill::ascendc::BufferOf("GetState", handle).state : TBufState::FREE;
  }

  TBuffAddr GetBufferAddr(TBufHandle handle) const {
    const Buffer& buffer = foothill::ascendc::BufferOf("GetBufferAddr", handle);
    return {buffer.dataLen, buffer.address, handle, static_cast<uint8_t>(kPosition)};
  }

  // With these two a pool gives the queue `count` consecutive handles, then sets up each.
  void InitStartBufHandle(TBufHandle first, uint8_t count, uint32_t /*bytes*/) {
    buffers_ = reinterpret_cast<Buffer*>(first);
    count_ = count;
    next_ = head_ = queued_ = 0;
  }
  template <class Pool>
  void InitBufHandle(Pool*, uint32_t /*index*/, TBufHandle handle, uint32_t address,
                     uint32_t bytes) {
    Buffer& buffer = foothill::ascendc::BufferOf("InitBufHandle", handle);
    buffer = foothill::ascendc::FreshBuffer(address, bytes);
    foothill::ascendc::NoteBuffer("InitBuffer", Event::kSetAside, handle,
                                  {foothill::ascendc::SpaceOf(kPosition), address}, bytes);
    if constexpr (kDepth == 0) {
      buffer.enQueEvtID = foothill::ascendc::AllocateEventId("InitBuffer", kRoute.filled);
      buffer.freeBufEvt = kRoute.drained;
      foothill::ascendc::RaiseNew("InitBuffer", kRoute.drained, buffer.freeBufEvtID);
    }
  }

 private:
  template <TPosition kFrom, TPosition kTo>
  static constexpr HardEvent ChosenEvent() {
    constexpr Hardware kA = GetPhyType(kFrom);
    constexpr Hardware kB = GetPhyType(kTo);
    static_assert(kDepth != 0, "a queue of depth 0 cannot choose its positions");
    static_assert((kA == Hardware::UB && (kB == Hardware::UB || kB == Hardware::GM)) ||
                      (kA == Hardware::GM && kB == Hardware::UB),
                  "EnQue and DeQue choose between GM and the VEC positions, and not GM twice");
    return foothill::ascendc::RouteOf(kFrom, kTo).filled;
  }

  // Buffers are taken in turn, which is what makes two of them a double buffer.
  FOOTHILL_PER_TILE Buffer& TakeFreeBuffer() {
    for (uint32_t tried = 0; tried < count_; ++tried) {
      Buffer& buffer = buffers_[next_];
      next_ = next_ + 1 == count_ ? 0 : next_ + 1;
      if (buffer.state == TBufState::FREE) {
        buffer.state = TBufState::OCCUPIED;
        foothill::ascendc::NoteBuffer("AllocTensor", Event::kAcquire, &buffer);
        return buffer;
      }
    }
    if (count_ == 0) {
      foothill::abi::Fail("AllocTensor", foothill::abi::Fault::kBadArgument,
                          "the queue has no buffers; call InitBuffer first");
    }
    foothill::abi::Fail("AllocTensor", foothill::abi::Fault::kDeadlock,
                        "all %u of the queue's buffers are in use; call FreeTensor first", count_);
  }

  // A buffer that an output queue freed must also be done with before a copy refills it.
  static void AwaitOtherQueue(Buffer& buffer) {
    if (buffer.freeBufEvtID == INVALID_TEVENTID) return;
    foothill::ascendc::AwaitNoted("AllocTensor", buffer.freeBufEvt, buffer.freeBufEvtID);
    const foothill::abi::Pipe reader = foothill::ascendc::InfoOf(buffer.freeBufEvt).from;
    const foothill::abi::Pipe writer = foothill::ascendc::InfoOf(kRoute.drained).to;
    if (reader != writer) foothill::ascendc::OrderPipes("AllocTensor", reader, writer);
  }

  template <HardEvent kEvent>
  FOOTHILL_PER_TILE static void Signal(const char* call, TEventID& id) {
    if constexpr (kDepth == 0) {
      foothill::ascendc::Raise(call, kEvent, id);
    } else {
      foothill::ascendc::RaiseNew(call, kEvent, id);
    }
  }

  template <HardEvent kEvent>
  FOOTHILL_PER_TILE bool Push(TBufHandle handle) {
    Buffer& buffer = foothill::ascendc::BufferOf("EnQue", handle);
    if constexpr (kDepth != 0) {
      if (queued_ == kDepth) {
        foothill::abi::Fail("EnQue", foothill::abi::Fault::kBadArgument,
                            "the queue is full: its depth is %d", kDepth);
      }
      slots_[(head_ + queued_++) % kSlots] = &buffer;
    }
    buffer.state = TBufState::ENQUE;
    Signal<kEvent>("EnQue", buffer.enQueEvtID);
    return true;
  }

  template <HardEvent kEvent>
  FOOTHILL_PER_TILE TBufHandle Pop() {
    static_assert(kDepth != 0, "a queue of depth 0 takes DeQue(tensor)");
    if (queued_ == 0) {
      foothill::abi::Fail("DeQue", foothill::abi::Fault::kBadArgument,
                          "the queue is empty; call EnQue first");
    }
    Buffer& buffer = *slots_[head_];
    head_ = (head_ + 1) % kSlots;
    --queued_;
    buffer.state = TBufState::DEQUE;
    foothill::ascendc::AwaitNoted("DeQue", kEvent, buffer.enQueEvtID);
    return foothill::ascendc::HandleOf(buffer);
  }

  Buffer* buffers_ = nullptr;
  uint32_t count_ = 0;
  uint32_t next_ = 0;
  uint32_t head_ = 0;
  uint32_t queued_ = 0;
  Buffer* slots_[kSlots] = {};
};

// Where the data of a queue at `position` comes from, or else where it goes.
constexpr TPosition GetBufferLogicPos(TPosition position, bool source) {
  using P = TPosition;
  switch (position) {
    case P::VECCALC:
      return position;
    case P::VECOUT:
    case P::SPM:
      return source ? P::VECOUT : P::GM;
    case P::CO1:
      return source ? position : P::CO2;
    case P::A2:
      return source ? P::A1 : position;
    case P::B2:
    case P::C2PIPE2GM:
      return source ? P::B1 : position;
    case P::C2:
      return source ? P::C1 : position;
    default:
      return source ? P::GM : position;
  }
}

template <TPosition kWhere, int32_t kDepth, auto kMask = 0>
class TQue : public TQueBind<GetBufferLogicPos(kWhere, true), GetBufferLogicPos(kWhere, false),
                             kDepth, kMask> {};

template <TPosition kSource, int32_t kDepth = 1, auto kMask = 0>
using TSCM = TQueBind<kSource, TPosition::TSCM, kDepth, kMask>;

}  // namespace AscendC
