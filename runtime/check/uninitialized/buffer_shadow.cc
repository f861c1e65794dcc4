#include "runtime/check/uninitialized/buffer_shadow.h"

#include <algorithm>
#include <cstring>

#include "runtime/check/uninitialized/provenance.h"
#include "runtime/memory/heap.h"
#include "runtime/memory/regions.h"

namespace foothill::check {
namespace {

// Instructions expect their buffers aligned, and may read a little past an operand.
constexpr uint64_t kStageAlignment = 4096;

constexpr std::byte kGood[abi::kBlockBytes] = {};

void AssignAll(std::vector<uint64_t>& bits, uint64_t first, uint64_t end, bool value) {
  for (uint64_t block = first; block < end;) {
    const uint64_t count = std::min(64 - block % 64, end - block);
    const uint64_t mask = ~uint64_t{0} >> (64 - count) << block % 64;
    bits[block / 64] = (bits[block / 64] & ~mask) | (value ? mask : 0);
    block += count;
  }
}

}  // namespace

template <class Visit>
void BufferShadow::ForEachBlock(ByteRange range, Visit visit) {
  for (uint64_t block = range.begin / kBlock; block * kBlock < range.end; ++block) {
    visit(block,
          {std::max(range.begin, block * kBlock), std::min(range.end, (block + 1) * kBlock)});
  }
}

void BufferShadow::Reset(const std::byte* actual, uint64_t bytes) {
  if (bytes != bytes_) *this = {};
  actual_ = actual;
  bytes_ = bytes;
  suspect_.assign(bytes / kBlock / 64 + 1, ~uint64_t{0});
  opened_.assign(suspect_.size(), 0);
}

void BufferShadow::Open(uint64_t block) {
  if (differences_ == nullptr) {
    differences_ = std::make_unique_for_overwrite<std::byte[]>(bytes_);
    origins_ = std::make_unique_for_overwrite<OriginId[]>(bytes_ / kBlock);
  }
  const bool suspect = Test(suspect_, block);
  if (suspect && Test(opened_, block)) return;
  std::fill_n(&differences_[block * kBlock], kBlock, suspect ? kOtherContents : std::byte{});
  origins_[block] = kNotYetRead;
  Assign(opened_, block, true);
}

void BufferShadow::Close(uint64_t block) {
  Assign(suspect_, block, std::memcmp(&differences_[block * kBlock], kGood, kBlock) != 0);
}

std::optional<BufferShadow::Suspect> BufferShadow::Find(ByteRange range) {
  if (!MayDiffer(range)) return std::nullopt;
  for (uint64_t block = range.begin / kBlock; block * kBlock < range.end; ++block) {
    if (!Test(suspect_, block)) continue;
    Open(block);
    const uint64_t end = std::min(range.end, (block + 1) * kBlock);
    uint64_t at = std::max(range.begin, block * kBlock);
    while (at < end && differences_[at] == std::byte{}) ++at;
    if (at == end) continue;
    // Unwritten memory that has lost its poison was written in a way that is not seen.
    bool unseen = false;
    for (uint64_t i = block * kBlock; origins_[block] == kNotYetRead && i < (block + 1) * kBlock;
         ++i)
      unseen |= differences_[i] != std::byte{} && actual_[i] != std::byte{memory::kPoisonByte};
    if (!unseen) return Suspect{at, origins_[block]};
    Assign(suspect_, block, false);
  }
  return std::nullopt;
}

void BufferShadow::ClearPart(uint64_t block, ByteRange part) {
  if (part.begin >= part.end || !Test(suspect_, block)) return;
  Open(block);
  std::fill_n(&differences_[part.begin], part.end - part.begin, std::byte{});
  Close(block);
}

void BufferShadow::Clear(ByteRange range) {
  const uint64_t first = (range.begin + kBlock - 1) / kBlock;
  const uint64_t end = range.end / kBlock;
  if (first > end) return ClearPart(end, range);
  ClearPart(first - 1, {range.begin, first * kBlock});
  ClearPart(end, {end * kBlock, range.end});
  AssignAll(suspect_, first, end, false);
}

void BufferShadow::Forget(ByteRange range) {
  const uint64_t end = range.end / kBlock;
  AssignAll(suspect_, range.begin / kBlock, end, true);
  AssignAll(opened_, range.begin / kBlock, end, false);
  if (end * kBlock < range.end) Spoil({end * kBlock, range.end}, kNotYetRead);
}

void BufferShadow::Spoil(ByteRange range, OriginId origin) {
  ForEachBlock(range, [&](uint64_t block, ByteRange part) {
    Open(block);
    std::fill_n(&differences_[part.begin], part.end - part.begin, kOtherContents);
    origins_[block] = origin;
    Close(block);
  });
}

std::byte* BufferShadow::stage() {
  if (stage_ == nullptr)
    stage_ = std::make_unique_for_overwrite<std::byte[]>(bytes_ + 2 * kStageAlignment);
  return reinterpret_cast<std::byte*>(
      memory::RoundUp(reinterpret_cast<uint64_t>(stage_.get()), kStageAlignment));
}

void BufferShadow::Imagine(ByteRange range) {
  std::byte* const imagined = stage();
  std::memcpy(imagined + range.begin, actual_ + range.begin, range.end - range.begin);
  if (!MayDiffer(range)) return;
  ForEachBlock(range, [&](uint64_t block, ByteRange part) {
    if (!Test(suspect_, block) || !Find(part)) return;
    for (uint64_t at = part.begin; at < part.end; ++at) imagined[at] ^= differences_[at];
  });
}

void BufferShadow::Compare(ByteRange range, OriginId origin) {
  const std::byte* const imagined = stage();
  Clear(range);
  if (std::memcmp(imagined + range.begin, actual_ + range.begin, range.end - range.begin) == 0)
    return;
  ForEachBlock(range, [&](uint64_t block, ByteRange part) {
    if (part.end - part.begin == kBlock &&
        std::memcmp(imagined + part.begin, actual_ + part.begin, kBlock) == 0) {
      return;
    }
    Open(block);
    std::byte any{};
    for (uint64_t at = part.begin; at < part.end; ++at)
      any |= differences_[at] = imagined[at] ^ actual_[at];
    if (any != std::byte{}) origins_[block] = origin;
    Close(block);
  });
}

}  // namespace foothill::check
