#include "runtime/core/core_memory.h"

#include <cstring>

#include "runtime/base/names.h"
#include "runtime/core/core.h"
#include "runtime/core/fault.h"
#include "runtime/memory/heap.h"

namespace foothill {
namespace {

using abi::Space;

constexpr size_t kPageBytes = 4096;
// UB starts on such a boundary, so the low half of a pointer into it is the device's address.
constexpr uint64_t kUbAlignment = uint64_t{1} << 32;
// Pointers to the buffers that scalar code cannot reach carry their Space in bits that no x86
// address has.
constexpr int kTagShift = 48;
constexpr uint64_t kTagBase = 0xF00;

size_t RoundUpToPage(size_t bytes) { return (bytes + kPageBytes - 1) / kPageBytes * kPageBytes; }

uint32_t BufferBytes(const abi::Chip& chip, abi::CoreKind kind, int space) {
  const bool on_this_core =
      (static_cast<Space>(space) == Space::kUb) == (kind == abi::CoreKind::kVector);
  return on_this_core ? chip.buffer_bytes[space] : 0;
}

size_t MappedBytes(const abi::Chip& chip, abi::CoreKind kind) {
  size_t bytes = 0;
  for (int space = 0; space < abi::kSpaceCount; ++space) {
    bytes += RoundUpToPage(BufferBytes(chip, kind, space));
  }
  return bytes;
}

std::string Describe(const char* role, const Footprint& footprint) {
  return absl::StrFormat("%s covers %s [0x%x, 0x%x)", role, NameOf(footprint.space()),
                         footprint.start(), footprint.end());
}

}  // namespace

CoreMemory::CoreMemory(const abi::Chip& chip, abi::CoreKind kind)
    : kind_(kind),
      mapping_(MappedBytes(chip, kind),
               kind == abi::CoreKind::kVector ? kUbAlignment : kPageBytes) {
  auto next = reinterpret_cast<uintptr_t>(mapping_.data());
  for (int space = 0; space < abi::kSpaceCount; ++space) {
    const uint32_t bytes = BufferBytes(chip, kind, space);
    if (bytes == 0) continue;
    buffers_[space] = {next, bytes, {0, bytes}};
    next += RoundUpToPage(bytes);
  }
}

void CoreMemory::StartBlock(bool host_memory_is_global) {
  host_memory_is_global_ = host_memory_is_global;
  ub_exposed_ = false;
  for (Buffer& buffer : buffers_) {
    const auto [begin, end] = buffer.written;
    if (buffer.bytes == 0 || begin >= end) continue;
    std::memset(reinterpret_cast<void*>(buffer.base + begin), memory::kPoisonByte, end - begin);
    buffer.written = {buffer.bytes, 0};
  }
}

CoreMemory::Bases CoreMemory::bases() const {
  Bases bases;
  std::ranges::transform(buffers_, bases.begin(), &Buffer::base);
  return bases;
}

void CoreMemory::set_bases(const Bases& bases) {
  for (size_t space = 0; space < bases.size(); ++space) buffers_[space].base = bases[space];
}

void* CoreMemory::ExposePointer(Space space, uint32_t offset) {
  Buffer& buffer = BufferOf(space);
  if (space != Space::kUb || buffer.bytes == 0) {
    return reinterpret_cast<void*>((kTagBase + static_cast<uint64_t>(space)) << kTagShift | offset);
  }
  buffer.written = {0, buffer.bytes};  // Stores through the pointer are not seen.
  ub_exposed_ = true;
  return reinterpret_cast<void*>(buffer.base + offset);
}

abi::Address CoreMemory::AddressOf(uintptr_t pointer) const {
  const auto offset = static_cast<uint32_t>(pointer);
  if (const uint64_t space = (pointer >> kTagShift) - kTagBase; space < abi::kSpaceCount) {
    return {static_cast<Space>(space), offset};
  }
  const Buffer& ub = BufferOf(Space::kUb);
  if (ub.bytes > 0 && pointer - ub.base < ub.bytes + GuardedMapping::kGuardBytes) {
    return {Space::kUb, offset};
  }
  return {Space::kGlobal, pointer};
}

bool CoreMemory::OverrunsWithinLine(const Footprint& footprint) const {
  constexpr uint64_t kLineBytes = memory::Heap::kGranule;
  if (footprint.space() != Space::kGlobal || IsInKnownRegion(footprint)) return false;
  const std::optional<memory::Region> region = memory::FindRegion(footprint.start());
  return region && region->begin % kLineBytes == 0 &&
         !Fits(footprint, region->begin, region->end) &&
         Fits(footprint, region->begin,
              region->begin + memory::RoundUp(region->requested_bytes, kLineBytes));
}

void CoreMemory::CheckAgainstRegions(const char* role, const Footprint& footprint) {
  if (const uint64_t generation = memory::RegionGeneration(); generation != generation_) {
    known_regions_ = {};
    generation_ = generation;
  }
  const std::optional<memory::Region> region = memory::FindRegion(footprint.start());
  if (!region) {
    if (host_memory_is_global_) return;
    Core& core = *Core::Current();
    core.Notify([&](Observer& observer) { observer.OnStrayAccess(core, footprint); });
    Fail(
        abi::Fault::kOutOfBounds,
        "%s, which is in no device allocation: it is ordinary host memory, has been freed, or lies "
        "outside its allocation",
        Describe(role, footprint));
  }
  if (!Fits(footprint, region->begin, region->end)) {
    const uint64_t offset = footprint.start() - region->begin;
    Fail(abi::Fault::kOutOfBounds,
         "%s covers bytes [%d, %d) of the GM allocation at 0x%x, which has only %d", role, offset,
         offset + footprint.extent(), region->begin, region->requested_bytes);
  }
  known_regions_[next_known_region_++ % known_regions_.size()] = {region->begin, region->end};
}

void CoreMemory::FailOutsideBuffer(const char* role, const Footprint& footprint) const {
  const char* space = NameOf(footprint.space());
  const uint64_t bytes = BufferOf(footprint.space()).bytes;
  if (bytes == 0) {
    Fail(abi::Fault::kOutOfBounds, "%s is in %s, which a %s core does not have", role, space,
         NameOf(kind_));
  }
  Fail(abi::Fault::kOutOfBounds, "%s, %d bytes from offset %d, but %s has only %d bytes",
       Describe(role, footprint), footprint.extent(), footprint.start(), space, bytes);
}

void CoreMemory::FailMisaligned(const char* role, const Footprint& footprint, uint32_t alignment) {
  Fail(abi::Fault::kMisaligned, "%s starts at %s address %d (0x%x), which is not a multiple of %d",
       role, NameOf(footprint.space()), footprint.start(), footprint.start(), alignment);
}

}  // namespace foothill
