// The moves between UB and the registers that take no routine: unaligned, strided and indexed.
#include <algorithm>

#include "runtime/abi/register_moves.h"
#include "runtime/isa/registers/late_scatters.h"
#include "runtime/isa/registers/traffic.h"

namespace foothill {
namespace {

using abi::kBlockBytes;
using abi::MaskRegister;
using isa::AccessUb;
using isa::Use;

constexpr size_t kBlocks = abi::kVectorRegisterBytes / kBlockBytes;

// By integers, since a kernel's mistake may make the sum wrap.
void* Advanced(const void* pointer, uint64_t bytes) {
  return reinterpret_cast<void*>(reinterpret_cast<uintptr_t>(pointer) + bytes);
}

// Far out of bounds stays out of bounds when it is scaled.
uint64_t IndexAt(const abi::IndexedMove& move, size_t lane) {
  if (move.index_bytes == 2) return isa::LaneAt<uint16_t>(move.indices, lane);
  if (move.index_bytes == 4) return isa::LaneAt<uint32_t>(move.indices, lane);
  return std::min<uint64_t>(isa::LaneAt<uint64_t>(move.indices, lane), UINT32_MAX);
}

// Checks all the elements of an indexed move as one range, from the lowest to the highest.
void AccessIndexed(isa::Caller caller, const abi::IndexedMove& move, const void* base,
                   const MaskRegister& mask, Use use) {
  uint64_t lowest = UINT64_MAX;
  uint64_t highest = 0;
  isa::ForEachLane(mask, move.lanes.mask_step(), [&](size_t lane) {
    lowest = std::min(lowest, IndexAt(move, lane));
    highest = std::max(highest, IndexAt(move, lane));
  });
  if (lowest > highest) return;
  AccessUb(caller, Advanced(base, lowest * move.element_bytes),
           (highest + 1 - lowest) * move.element_bytes, move.element_bytes, use);
}

}  // namespace

void abi::LoadRegisterBytes(const char* call, void* dst, const void* src, uint32_t bytes,
                            uint32_t alignment, bool to_be_masked) {
  const Use use = to_be_masked ? Use::kReadToBeMasked : Use::kRead;
  AccessUb(FOOTHILL_CALLER(call), src, bytes, alignment, use);
  std::memcpy(dst, src, bytes);
}

void abi::StoreRegisterBytes(const char* call, void* dst, const void* src, uint32_t bytes,
                             uint32_t alignment) {
  if (bytes == 0) return;
  AccessUb(FOOTHILL_CALLER(call), dst, bytes, alignment, Use::kWrite);
  std::memcpy(dst, src, bytes);
}

void abi::LoadRegisterBlocks(const char* call, VectorRegister& dst, const void* src,
                             uint32_t stride, const MaskRegister& mask) {
  dst = {};
  for (size_t block = 0; block < kBlocks; ++block) {
    if (isa::LaneAt<uint32_t>(&mask, block) == 0) continue;
    const void* from = Advanced(src, block * stride * kBlockBytes);
    AccessUb(FOOTHILL_CALLER(call), from, kBlockBytes, kBlockBytes, Use::kRead);
    std::memcpy(dst.bytes + block * kBlockBytes, from, kBlockBytes);
  }
}

void abi::StoreRegisterBlocks(const char* call, void* dst, const VectorRegister& src,
                              uint32_t lane_bytes, uint32_t stride, const MaskRegister& mask) {
  const auto whole = static_cast<uint32_t>(LaneBitsOf(lane_bytes));
  for (size_t block = 0; block < kBlocks; ++block) {
    const uint32_t bits = isa::LaneAt<uint32_t>(&mask, block) & whole;
    void* to = Advanced(dst, block * stride * kBlockBytes);
    const unsigned char* from = src.bytes + block * kBlockBytes;
    if (bits == whole) {
      AccessUb(FOOTHILL_CALLER(call), to, kBlockBytes, kBlockBytes, Use::kWrite);
      std::memcpy(to, from, kBlockBytes);
    } else if (bits != 0) {
      isa::StoreSomeLanes(FOOTHILL_CALLER(call), to, from, lane_bytes, {{bits}}, lane_bytes);
    }
  }
}

void abi::GatherToRegister(const IndexedMove& move, void* dst, const void* base,
                           const MaskRegister& mask) {
  AccessIndexed(FOOTHILL_CALLER(move.call), move, base, mask, Use::kRead);
  VectorRegister gathered[2] = {};
  Enter(move.call, [&](Core& core) {
    isa::LateScatter::HideFrom(core, dst, [&] {
      isa::WithWidth(move.element_bytes, [&]<class T>(T) {
        const size_t spacing = move.lanes.bytes / sizeof(T);
        isa::ForEachLane(mask, move.lanes.mask_step(), [&](size_t lane) {
          isa::SetLane(gathered, lane * spacing, isa::LaneAt<T>(base, IndexAt(move, lane)));
        });
      });
    });
  });
  std::memcpy(dst, gathered, move.lanes.bytes * move.lanes.count);
}

void abi::ScatterFromRegister(const IndexedMove& move, void* base, const void* src,
                              const MaskRegister& mask) {
  AccessIndexed(FOOTHILL_CALLER(move.call), move, base, mask, Use::kWrite);
  isa::LateScatter& late = *Enter(move.call, [&](Core& core) {
    return &isa::LateScatter::Begin(core, src, move.element_bytes);
  });
  isa::WithWidth(move.element_bytes, [&]<class T>(T) {
    const size_t spacing = move.lanes.bytes / sizeof(T);
    isa::ForEachLane(mask, move.lanes.mask_step(), [&](size_t lane) {
      late.KeepReplaced(Advanced(base, IndexAt(move, lane) * sizeof(T)));
      isa::SetLane(base, IndexAt(move, lane), isa::LaneAt<T>(src, lane * spacing));
    });
  });
}

void abi::GatherRegisterBlocks(const char* call, VectorRegister& dst, const void* base,
                               const VectorRegister& offsets, const MaskRegister& mask) {
  VectorRegister gathered{};
  for (size_t block = 0; block < kBlocks; ++block) {
    if (!isa::HasBit(mask, 4 * block)) continue;
    const void* from = Advanced(base, isa::LaneAt<uint32_t>(&offsets, block));
    AccessUb(FOOTHILL_CALLER(call), from, kBlockBytes, kBlockBytes, Use::kRead);
    std::memcpy(gathered.bytes + block * kBlockBytes, from, kBlockBytes);
  }
  dst = gathered;
}

void abi::StoreUnaligned(const char* call, HeldBytes& held, void* dst, const void* src,
                         uint32_t bytes) {
  const auto write = [caller = FOOTHILL_CALLER(call)](void* to, const void* from, size_t count) {
    if (count == 0) return;
    AccessUb(caller, to, count, 1, Use::kWrite);
    std::memcpy(to, from, count);
  };
  const auto* from = static_cast<const unsigned char*>(src);
  const uint32_t remainder = (reinterpret_cast<uintptr_t>(dst) + bytes) % kBlockBytes;
  const uint32_t kept = std::min(remainder, bytes);
  if (kept < bytes || held.address + held.count != dst || held.count + kept > kBlockBytes) {
    write(held.address, held.bytes, held.count);
    write(dst, from, bytes - kept);
    held.address = static_cast<unsigned char*>(Advanced(dst, bytes - kept));
    held.count = 0;
  }
  std::memcpy(held.bytes + held.count, from + bytes - kept, kept);
  held.count += kept;
}

abi::SqueezeCursor& abi::CurrentSqueezeCursor(const char* call) {
  static constexpr char kKey = 0;
  return *Enter(call, [](Core& core) {
    return static_cast<SqueezeCursor*>(core.Local(&kKey, sizeof(SqueezeCursor)));
  });
}

}  // namespace foothill
