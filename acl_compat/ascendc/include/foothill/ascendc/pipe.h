// TPipe, which owns a core's on-chip memory and event ids.
#pragma once

#include "foothill/ascendc/buffer_pool.h"
#include "foothill/ascendc/global_tensor.h"
#include "foothill/ascendc/queue.h"
#include "foothill/ascendc/scratch_buffer.h"
#include "foothill/ascendc/system.h"

#ifndef QBUF_MAX_LEN
#define QBUF_MAX_LEN 64
#endif

namespace AscendC {

struct DataCopyParams;

class TPipe {
 public:
  TPipe() {
    InitSocState();
    Init();
  }
  ~TPipe() {
    if (!destroyed_) Destroy();
  }

  void Init() {
    foothill::ascendc::State().pipe = this;
    destroyed_ = false;
    table_.used = 0;
    Forget();
    for (int32_t id = 0; id < kMatmulIds; ++id) {
      foothill::ascendc::Raise("TPipe", HardEvent::M_MTE1, id);
    }
  }

  // Takes back all memory and event ids.
  void Reset() {
    table_.Clear("TPipe::Reset");
    InitSocState();
    Forget();
  }

  void DestroyWithoutPipeAll() {
    destroyed_ = true;
    table_.Clear("TPipe::Destroy");
    for (TEventID id = 0; id < kMatmulIds; ++id) {
      foothill::ascendc::Await("TPipe::Destroy", HardEvent::M_MTE1, id);
      foothill::ascendc::ReleaseEventId(HardEvent::M_MTE1, id);
    }
  }
  void Destroy() {
    DestroyWithoutPipeAll();
    foothill::abi::PipeBarrier("TPipe::Destroy", foothill::abi::Pipe::kAll);
  }

  // Buffers are whole blocks, laid end to end from address 0 in the order of these calls.
  template <class Queue>
  bool InitBuffer(Queue& queue, uint8_t count, uint32_t bytes) {
    static_assert(Queue::isTQue, "a TBuf takes InitBuffer(buffer, bytes)");
    const uint64_t total = count * foothill::ascendc::WholeBlocks(bytes);
    const uint32_t address = Queue::kPosition == TPosition::TSCM
                                 ? TakeFromTop(total, Queue::config.scmBlockGroup)
                                 : Take(Queue::kPosition, total);
    table_.Equip(queue, count, address, bytes);
    return true;
  }
  template <TPosition kPosition>
  bool InitBuffer(TBuf<kPosition>& buffer, uint32_t bytes) {
    table_.Equip(buffer, 1, Take(kPosition, foothill::ascendc::WholeBlocks(bytes)), bytes);
    return true;
  }
  // The kernel places each buffer itself, with a tuple of its address and its bytes.
  template <class Queue, class Address, class Bytes, class... Places>
  bool InitBuffer(Queue& queue, const Std::tuple<Address, Bytes>& first, const Places&... rest) {
    static_assert(Queue::isTQue && Queue::kPosition != TPosition::TSCM,
                  "only a queue, and not a TSCM one, takes addresses");
    const TBuffAddr places[] = {Place(Queue::kPosition, first), Place(Queue::kPosition, rest)...};
    foothill::ascendc::Buffer* buffer = table_.Take(1 + sizeof...(rest));
    queue.InitStartBufHandle(foothill::ascendc::HandleOf(*buffer), 1 + sizeof...(rest), 0);
    for (const TBuffAddr& place : places) {
      queue.InitBufHandle(this, 0, foothill::ascendc::HandleOf(*buffer++), place.bufferAddr,
                          place.dataLen);
    }
    return true;
  }

  template <class Pool>
  bool InitBufPool(Pool& pool, uint32_t bytes) {
    pool.pool_state_.region =
        RegionOf(Pool::poolPos).Carve(foothill::ascendc::BufferNameOf(Pool::poolPos), bytes);
    return true;
  }
  template <class Pool, class Shared>
  bool InitBufPool(Pool& pool, uint32_t bytes, Shared& shared) {
    return foothill::ascendc::SharePool(pool, bytes, shared);
  }

  // The ids live in the core's state, so these need no object.
  template <HardEvent kEvent>
  static TEventID AllocEventID() {
    return foothill::ascendc::AllocateEventId("AllocEventID", kEvent);
  }
  template <HardEvent kEvent>
  static void ReleaseEventID(TEventID id) {
    if (id < 0 || id >= QUE_MAX_EVENT) {
      foothill::abi::Fail("ReleaseEventID", foothill::abi::Fault::kBadArgument,
                          "the id is %d, and must be from 0 to %d", id, QUE_MAX_EVENT - 1);
    }
    foothill::ascendc::ReleaseEventId(kEvent, id);
  }
  // An id that is free now, and stays free.
  static TEventID FetchEventID(HardEvent event) {
    return foothill::ascendc::FreeEventId("FetchEventID", event);
  }
  template <HardEvent kEvent>
  static TEventID FetchEventID() {
    return FetchEventID(kEvent);
  }

  template <TPosition kPosition>
  TBuffAddr GetAbsAddr(int32_t offset, int32_t bytes) const {
    foothill::ascendc::NoteBuffer(
        "GetAbsAddr", foothill::ascendc::BufferEvent::kPlace, nullptr,
        {foothill::ascendc::SpaceOf(kPosition), static_cast<uint32_t>(offset)}, bytes);
    return {static_cast<uint32_t>(bytes), static_cast<uint32_t>(offset), nullptr,
            static_cast<uint8_t>(kPosition)};
  }
  template <TPosition kPosition, class T>
  LocalTensor<T> GetAbsAddr(int32_t offset, int32_t size) const {
    const uint64_t bytes = foothill::ascendc::BytesOfElements<T>(size);
    return LocalTensor<T>(GetAbsAddr<kPosition>(offset, static_cast<int32_t>(bytes)));
  }
  uint8_t* GetBaseAddr(int8_t position) const {
    return static_cast<uint8_t*>(foothill::abi::OnChipPointer(
        foothill::ascendc::SpaceOf(static_cast<TPosition>(position)), 0));
  }
  // The first address that has not been given out.
  template <TPosition kPosition>
  uint64_t GetQueueEndAddress() {
    return RegionOf(kPosition).next;
  }

  // Not the vendor's. All Matmul objects use the same part of L1, and of L0C, which starts where
  // the first of them found the buffer free.
  uint32_t ShareAmongMatmuls(TPosition position, uint32_t bytes) {
    foothill::ascendc::Region& region = RegionOf(position);
    uint32_t& start = matmul_starts_[position == TPosition::CO1 ? 1 : 0];
    if (start == kNoMatmul) start = region.next;
    if (start + bytes > region.next) {
      region.Take("Matmul::Init", foothill::ascendc::BufferNameOf(position),
                  start + bytes - region.next);
    }
    return start;
  }

  // Spilling to a workspace. Offsets and sizes are in elements; workspace.h has the copies.
  template <class T>
  void InitSpmBuffer(const GlobalTensor<T>& workspace, int32_t /*bytes*/) {
    spill_ = workspace.GetPhyAddr(0);
  }
  template <class T>
  void WriteSpmBuffer(const LocalTensor<T>& tensor, const DataCopyParams& params,
                      int32_t offset = 0);
  template <class T>
  void WriteSpmBuffer(const LocalTensor<T>& tensor, int32_t size, int32_t offset = 0);
  template <class T>
  void ReadSpmBuffer(const LocalTensor<T>& tensor, const DataCopyParams& params,
                     int32_t offset = 0);
  template <class T>
  void ReadSpmBuffer(const LocalTensor<T>& tensor, int32_t size, int32_t offset = 0);

 private:
  // On a cube core these M_MTE1 flags stay raised for the Matmul library while the pipe lives.
  static constexpr int32_t kMatmulIds = 3;
  static constexpr uint32_t kNoMatmul = UINT32_MAX;

  void Forget() {
    const foothill::abi::Chip& chip = *foothill::abi::CurrentCore().chip;
    for (int space = 0; space < foothill::abi::kSpaceCount; ++space) {
      regions_[space] = {0, 0, chip.buffer_bytes[space]};
    }
    matmul_starts_[0] = matmul_starts_[1] = kNoMatmul;
    for (uint8_t& ids : foothill::ascendc::State().event_ids) ids = 0;
    foothill::ascendc::State().mutex_ids = 0;
    if (foothill::ascendc::OnCubeCore()) {
      foothill::ascendc::IdsInUse(HardEvent::M_MTE1) = (1 << kMatmulIds) - 1;
    }
  }

  foothill::ascendc::Region& RegionOf(TPosition position) {
    return regions_[static_cast<int>(GetPhyType(position))];
  }
  uint32_t Take(TPosition position, uint64_t bytes) {
    return RegionOf(position).Take("InitBuffer", foothill::ascendc::BufferNameOf(position), bytes);
  }

  // TSCM queues grow down from the top of L1, with a copy for each vector core unless shared.
  uint32_t TakeFromTop(uint64_t bytes, bool shared) {
    foothill::ascendc::Region& l1 = RegionOf(TPosition::TSCM);
    if (l1.end > TOTAL_L1_SIZE && l1.next <= TOTAL_L1_SIZE) l1.end = TOTAL_L1_SIZE;
    const uint64_t total = shared ? bytes : bytes * GetTaskRatio();
    foothill::ascendc::Region{l1}.Take("InitBuffer", "L1", total);
    l1.end -= static_cast<uint32_t>(total);
    return static_cast<uint32_t>(l1.end + (shared ? 0 : bytes * GetSubBlockIdx()));
  }

  template <class Address, class Bytes>
  static TBuffAddr Place(TPosition position, const Std::tuple<Address, Bytes>& place) {
    return foothill::ascendc::PlacedAt("InitBuffer", position,
                                       static_cast<uint32_t>(Std::get<0>(place)),
                                       static_cast<uint64_t>(Std::get<1>(place)));
  }

  template <class T>
  GlobalTensor<T> SpillArea(const char* call, int32_t offset) const;

  foothill::ascendc::Region regions_[foothill::abi::kSpaceCount];
  foothill::ascendc::BufferTable<Std::max(QBUF_MAX_LEN, 64)> table_;
  uint32_t matmul_starts_[2];
  void* spill_ = nullptr;
  bool destroyed_ = false;
};

}  // namespace AscendC

// The TPipe that the running core made last, or null.
inline AscendC::TPipe* GetTPipePtr() { return foothill::ascendc::State().pipe; }

namespace AscendC {

using ::GetTPipePtr;

// Makes `tensor` all of UB that the TPipe has not given out. Nothing is reserved: a second call
// gives the same memory.
template <class T, TPosition kPosition>
bool PopStackBuffer(LocalTensor<T>& tensor) {
  static_assert(GetPhyType(kPosition) == Hardware::UB, "the stack buffer is in UB");
  // The top of UB is kept for the toolkit or, on dav-2201, for a message to the cube core.
  const uint64_t end = foothill::ascendc::OnDav3510() ? 248 * 1024 : 192 * 1024 - 128;
  if (GetTPipePtr() == nullptr) {
    foothill::abi::Fail("PopStackBuffer", foothill::abi::Fault::kBadArgument,
                        "the kernel has no TPipe");
  }
  const uint64_t start = GetTPipePtr()->GetQueueEndAddress<kPosition>();
  if (start >= end) {
    foothill::abi::Fail("PopStackBuffer", foothill::abi::Fault::kOutOfBounds,
                        "the TPipe has given out %lu bytes of UB, which leaves none below %lu",
                        start, end);
  }
  tensor = GetTPipePtr()
               ->GetAbsAddr<kPosition, uint8_t>(start, end - start)
               .template ReinterpretCast<T>();
  return true;
}

template <TPosition kPosition>
bool PopStackBuffer(TBuf<kPosition>& buffer, TBufType& handle) {
  LocalTensor<uint8_t> rest;
  PopStackBuffer<uint8_t, kPosition>(rest);
  handle = foothill::ascendc::FreshBuffer(rest.address_.bufferAddr, rest.GetSize());
  buffer.InitStartBufHandle(foothill::ascendc::HandleOf(handle), 1, rest.GetSize());
  return true;
}

}  // namespace AscendC
