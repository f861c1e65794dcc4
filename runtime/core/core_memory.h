// The memory that one core can reach: its own on-chip buffers, and global memory.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "runtime/core/mapping.h"
#include "runtime/memory/footprint.h"
#include "runtime/memory/regions.h"

namespace foothill {

class CoreMemory {
 public:
  // A vector core has UB alone, and a cube core all the others.
  CoreMemory(const abi::Chip& chip, abi::CoreKind kind);

  // Poisons whatever the last block may have written.
  void StartBlock(bool host_memory_is_global);

  // Where the bytes are. Only for what a checked footprint covers.
  template <class T = std::byte>
  T* At(abi::Address address) const {
    return reinterpret_cast<T*>(BufferOf(address.space).base + address.value);
  }
  template <class T = std::byte>
  T* Ub(uint64_t offset) const {
    return At<T>({abi::Space::kUb, offset});
  }

  // Faults unless the footprint is in bounds and aligned.
  [[gnu::always_inline]] void Check(const char* role, const Footprint& footprint,
                                    uint32_t alignment) {
    if (footprint.space() == abi::Space::kGlobal) {
      if (!IsInKnownRegion(footprint)) [[unlikely]] {
        CheckAgainstRegions(role, footprint);
      }
    } else if (!Fits(footprint, 0, BufferOf(footprint.space()).bytes)) [[unlikely]] {
      FailOutsideBuffer(role, footprint);
    }
    if ((footprint.start() & (alignment - 1)) != 0) [[unlikely]] {
      FailMisaligned(role, footprint, alignment);
    }
  }

  void MarkWritten(const Footprint& footprint) {
    if (footprint.space() == abi::Space::kGlobal) return;
    ByteRange& written = BufferOf(footprint.space()).written;
    written = {std::min(written.begin, footprint.start()), std::max(written.end, footprint.end())};
  }

  // The allocation that holds the address, if the core has used it lately. Else empty.
  [[gnu::always_inline]] ByteRange KnownRegionOf(uint64_t address) const {
    for (const ByteRange& region : known_regions_) {
      if (address - region.begin < region.end - region.begin) return region;
    }
    return {address, address};
  }

  [[gnu::always_inline]] bool IsInKnownRegion(const Footprint& footprint) const {
    return footprint.extent() <= KnownRegionOf(footprint.start()).end - footprint.start() &&
           generation_ == memory::RegionGeneration();
  }

  // Whether the footprint starts in an allocation, and leaves it only for the rest of its last
  // line.
  bool OverrunsWithinLine(const Footprint& footprint) const;

  // The size of the allocation that a footprint has just been checked against, or 0 for host
  // memory.
  uint64_t AllocationBytes(uint64_t address) const {
    const ByteRange region = KnownRegionOf(address);
    return region.end - region.begin;
  }

  // 0 for a buffer that this kind of core lacks.
  uint64_t BytesOf(abi::Space space) const { return BufferOf(space).bytes; }

  // What At adds to an address, by Space. Only a rehearsal changes them, for as long as it lasts.
  using Bases = std::array<uintptr_t, abi::kSpaceCount>;
  Bases bases() const;
  void set_bases(const Bases& bases);

  // Whether this block has been given a pointer into UB.
  bool ub_exposed() const { return ub_exposed_; }
  bool host_memory_is_global() const { return host_memory_is_global_; }

  // abi::OnChipPointer and abi::AddressOf.
  void* ExposePointer(abi::Space space, uint32_t offset);
  abi::Address AddressOf(uintptr_t pointer) const;

 private:
  struct Buffer {
    uintptr_t base = 0;
    uint64_t bytes = 0;
    ByteRange written = {};
  };

  static bool Fits(const Footprint& footprint, uint64_t begin, uint64_t end) {
    return footprint.start() >= begin && footprint.start() <= end &&
           footprint.extent() <= end - footprint.start();
  }

  Buffer& BufferOf(abi::Space space) { return buffers_[static_cast<int>(space)]; }
  const Buffer& BufferOf(abi::Space space) const { return buffers_[static_cast<int>(space)]; }

  void CheckAgainstRegions(const char* role, const Footprint& footprint);
  [[noreturn]] void FailOutsideBuffer(const char* role, const Footprint& footprint) const;
  [[noreturn]] static void FailMisaligned(const char* role, const Footprint& footprint,
                                          uint32_t alignment);

  abi::CoreKind kind_;
  GuardedMapping mapping_;
  std::array<Buffer, abi::kSpaceCount> buffers_;

  // The allocations that this core used last, good while the generation stands.
  std::array<ByteRange, 8> known_regions_ = {};
  size_t next_known_region_ = 0;
  uint64_t generation_ = 0;
  bool host_memory_is_global_ = false;
  bool ub_exposed_ = false;
};

}  // namespace foothill
