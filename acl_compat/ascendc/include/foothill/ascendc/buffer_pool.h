// TBufPool: a part of UB or L1 that a kernel divides among queues, and can divide anew.
#pragma once

#include "foothill/ascendc/buffer.h"

namespace foothill::ascendc {

// Addresses that are handed out in order.
struct Region {
  uint32_t start;
  uint32_t next;
  uint32_t end;

  // The address of `bytes` more. `owner` names the region in a finding.
  uint32_t Take(const char* call, const char* owner, uint64_t bytes) {
    if (next + bytes > end) {
      abi::Fail(call, abi::Fault::kOutOfBounds, "%lu bytes are needed, and %s has %u left of %u",
                bytes, owner, end - next, end - start);
    }
    const uint32_t address = next;
    next += static_cast<uint32_t>(bytes);
    return address;
  }

  Region Carve(const char* owner, uint32_t bytes) {
    const uint32_t address = Take("InitBufPool", owner, WholeBlocks(bytes));
    return {address, address, next};
  }

  // The same addresses again, for a pool of `bytes` that takes turns with this one.
  Region Share(uint32_t bytes) const {
    if (WholeBlocks(bytes) > end - start) {
      abi::Fail("InitBufPool", abi::Fault::kOutOfBounds,
                "the pool has %u bytes, and the one that it shares only %u", bytes, end - start);
    }
    return {start, start, end};
  }
};

// The handles of the buffers that a TPipe or a pool has given out.
template <uint32_t kCapacity>
struct BufferTable {
  // Gives a queue or a TBuf `count` buffers of `bytes` each, end to end from `address`.
  template <class Holder>
  void Equip(Holder& holder, uint8_t count, uint32_t address, uint32_t bytes) {
    if constexpr (Holder::isTQue) CheckAgainst(Holder::config, count, bytes);
    const auto stride = static_cast<uint32_t>(WholeBlocks(bytes));
    Buffer* first = Take(count);
    holder.InitStartBufHandle(HandleOf(*first), count, stride);
    for (uint32_t i = 0; i < count; ++i) {
      holder.InitBufHandle(this, i, HandleOf(first[i]), address + i * stride, stride);
    }
  }

  Buffer* Take(uint32_t count) {
    if (count == 0 || used + count > kCapacity) {
      abi::Fail("InitBuffer", abi::Fault::kBadArgument,
                "%u buffers were asked for; it takes at least 1, and %u of %u are left", count,
                kCapacity - used, kCapacity);
    }
    used += count;
    return buffers + used - count;
  }

  // Takes every buffer back, once the pipes are done with it.
  void Clear(const char* call) {
    AwaitFreed(call, buffers, used);
    for (uint32_t i = 0; i < used; ++i) NoteBuffer(call, BufferEvent::kRetire, buffers + i);
    used = 0;
  }

  template <class Config>
  static void CheckAgainst(const Config& config, uint32_t count, uint32_t bytes) {
    if ((config.bufferNumber != 0 && config.bufferNumber != count) ||
        (config.bufferLen != 0 && config.bufferLen != bytes)) {
      abi::Fail("InitBuffer", abi::Fault::kBadArgument,
                "%u buffers of %u bytes were asked for, but the TQueConfig says %u of %u", count,
                bytes, config.bufferNumber, config.bufferLen);
    }
  }

  Buffer buffers[kCapacity];
  uint32_t used = 0;
};

template <AscendC::TPosition kPosition, uint32_t kCapacity>
struct PoolState {
  static_assert(SpaceOf(kPosition) == abi::Space::kUb || SpaceOf(kPosition) == abi::Space::kL1,
                "a TBufPool is in UB or L1");

  // The pool must then be given memory again.
  void Reset() {
    table.Clear("TBufPool::Reset");
    region = {};
  }

  Region region = {};
  BufferTable<kCapacity> table;
};

template <class Pool, class Shared>
bool SharePool(Pool& pool, uint32_t bytes, Shared& shared) {
  static_assert(SpaceOf(Pool::poolPos) == SpaceOf(Shared::poolPos),
                "pools that share memory must be in the same buffer");
  pool.pool_state_.region = shared.pool_state_.region.Share(bytes);
  return true;
}

}  // namespace foothill::ascendc

namespace AscendC {

inline constexpr uint32_t defaultBufIDSize = 4;

template <TPosition kPosition, uint32_t kBuffers = defaultBufIDSize>
class TBufPool {
 public:
  static constexpr TPosition poolPos = kPosition;

  ~TBufPool() { Reset(); }

  template <class Queue>
  bool InitBuffer(Queue& queue, uint8_t count, uint32_t bytes) {
    static_assert(Queue::isTQue, "a TBuf takes InitBuffer(buffer, bytes)");
    return Equip(queue, count, bytes);
  }
  template <class Buf>
  bool InitBuffer(Buf& buffer, uint32_t bytes) {
    static_assert(!Buf::isTQue, "a queue takes InitBuffer(queue, count, bytes)");
    return Equip(buffer, 1, bytes);
  }

  template <class Pool>
  bool InitBufPool(Pool& pool, uint32_t bytes) {
    pool.pool_state_.region = pool_state_.region.Carve("the pool", bytes);
    return true;
  }
  template <class Pool, class Shared>
  bool InitBufPool(Pool& pool, uint32_t bytes, Shared& shared) {
    return foothill::ascendc::SharePool(pool, bytes, shared);
  }

  void Reset() { pool_state_.Reset(); }

  foothill::ascendc::PoolState<kPosition, kBuffers> pool_state_;

 private:
  template <class Holder>
  bool Equip(Holder& holder, uint8_t count, uint32_t bytes) {
    if (GetPhyType(Holder::kPosition) != GetPhyType(kPosition)) {
      foothill::abi::Fail("InitBuffer", foothill::abi::Fault::kBadArgument,
                          "the position is not in the pool's buffer");
    }
    const uint32_t address = pool_state_.region.Take("InitBuffer", "the pool",
                                                     count * foothill::ascendc::WholeBlocks(bytes));
    pool_state_.table.Equip(holder, count, address, bytes);
    return true;
  }
};

}  // namespace AscendC

// The members of a pool whose InitBuffer the kernel writes itself.
#define EXTERN_IMPL_BUFPOOL(Class, position, buffer_count)                         \
 public:                                                                           \
  static constexpr ::AscendC::TPosition poolPos = position;                        \
  [[maybe_unused]] static constexpr int bufIDSize = buffer_count;                  \
  ~Class() { Reset(); }                                                            \
  void Init() { pool_state_ = {}; }                                                \
  void Reset() { pool_state_.Reset(); }                                            \
  ::AscendC::TBufHandle GetBufHandle(uint8_t index) {                              \
    return ::foothill::ascendc::HandleOf(pool_state_.table.buffers[index]);        \
  }                                                                                \
  uint32_t GetCurAddr() { return pool_state_.region.next; }                        \
  void SetCurAddr(uint32_t address) { pool_state_.region.next = address; }         \
  uint8_t GetCurBufSize() { return static_cast<uint8_t>(pool_state_.table.used); } \
  void SetCurBufSize(uint8_t count) { pool_state_.table.used = count; }            \
  ::foothill::ascendc::PoolState<position, buffer_count> pool_state_;              \
                                                                                   \
 private:                                                                          \
  friend class ::AscendC::TPipe
