#include "runtime/memory/written.h"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstring>

#include "runtime/base/settings.h"
#include "runtime/memory/heap.h"

namespace foothill::memory {
namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;

// A granule's mask counts in the last two states, and starts at zero.
enum GranuleState : uint8_t { kUntouched, kWhole, kPartial, kStained };

using Word = uint64_t __attribute__((may_alias));
constexpr uint64_t kWholeWord = 0x0101010101010101;

// Set once, before the first allocation.
constinit uint64_t heap_begin = 0;
constinit std::atomic<uint64_t> heap_bytes = 0;
constinit uint8_t* states = nullptr;
constinit uint32_t* masks = nullptr;

// As offsets into the heap. Empty for a range outside it.
ByteRange InHeap(ByteRange range) {
  const uint64_t bytes = heap_bytes.load(std::memory_order_acquire);
  if (bytes == 0 || range.begin - heap_begin >= bytes) return {0, 0};
  return {range.begin - heap_begin, std::min(range.end - heap_begin, bytes)};
}

uint32_t BitsOf(uint64_t granule, ByteRange range) {
  const uint64_t start = granule * kGranuleBytes;
  const uint64_t first = std::max(range.begin, start) - start;
  const uint64_t last = std::min(range.end, start + kGranuleBytes) - start;
  return static_cast<uint32_t>((uint64_t{1} << last) - (uint64_t{1} << first));
}

GranuleState StateOf(uint64_t granule) {
  return GranuleState{std::atomic_ref(states[granule]).load(kRelaxed)};
}

// Calls `visit(granule, bits)`, until it returns false, for each that is not wholly written.
template <class Visit>
bool ForEachIncomplete(ByteRange range, Visit visit) {
  const uint64_t end = (range.end + kGranuleBytes - 1) / kGranuleBytes;
  uint64_t granule = range.begin / kGranuleBytes;
  // Kernels walk through memory tile by tile, and each tile pushes the states out of the cache.
  for (uint64_t ahead = 0; ahead < std::min<uint64_t>(end - granule, 1024); ahead += 64) {
    __builtin_prefetch(states + end + ahead);
  }
  const auto* const words = reinterpret_cast<const Word*>(states);
  while (granule < end) {
    uint64_t word = granule / sizeof(Word);
    while (word * sizeof(Word) < end &&
           __atomic_load_n(words + word, __ATOMIC_RELAXED) == kWholeWord) {
      ++word;
    }
    granule = std::max(granule, word * sizeof(Word));
    if (granule >= end) break;
    if (StateOf(granule) != kWhole && !visit(granule, BitsOf(granule, range))) return false;
    ++granule;
  }
  return true;
}

void Zero(void* start, uint64_t bytes) {
  const Heap::Span span{reinterpret_cast<uint64_t>(start), bytes};
  const uint64_t first = RoundUp(span.begin, Heap::kPageBytes);
  const uint64_t last = (span.begin + bytes) / Heap::kPageBytes * Heap::kPageBytes;
  if (!Heap::Release(span)) {
    std::memset(start, 0, bytes);
    return;
  }
  std::memset(start, 0, first - span.begin);
  std::memset(reinterpret_cast<void*>(last), 0, span.begin + bytes - last);
}

}  // namespace

void StartRecordOfWrites(ByteRange heap) {
  if (GetSettings().check == CheckMode::kOff || GetSettings().fill == FillMode::kZero) return;
  const uint64_t granules = (heap.end - heap.begin) / kGranuleBytes;
  const uint64_t bytes = granules * (sizeof(*states) + sizeof(*masks));
  void* record = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (record == MAP_FAILED) return;
  madvise(record, bytes, MADV_NOHUGEPAGE);
  masks = static_cast<uint32_t*>(record);
  states = reinterpret_cast<uint8_t*>(masks + granules);
  heap_begin = heap.begin;
  heap_bytes.store(heap.end - heap.begin, std::memory_order_release);
}

void ForgetWrites(ByteRange range) {
  range = InHeap(range);
  const uint64_t granules = (range.end - range.begin) / kGranuleBytes;
  if (granules == 0) return;
  Zero(states + range.begin / kGranuleBytes, granules);
  Zero(masks + range.begin / kGranuleBytes, granules * sizeof(*masks));
}

bool IsWritten(ByteRange range) {
  return ForEachIncomplete(InHeap(range), [](uint64_t granule, uint32_t bits) {
    return StateOf(granule) != kUntouched &&
           (std::atomic_ref(masks[granule]).load(kRelaxed) & bits) == bits;
  });
}

void NoteWritten(ByteRange range) {
  constexpr uint64_t kWordReach = sizeof(Word) * kGranuleBytes;
  range = InHeap(range);
  ForEachIncomplete(range, [range](uint64_t granule, uint32_t bits) {
    if (const uint64_t start = granule * kGranuleBytes;
        start % kWordReach == 0 && start >= range.begin && start + kWordReach <= range.end) {
      __atomic_store_n(reinterpret_cast<Word*>(states + granule), kWholeWord, __ATOMIC_RELAXED);
      return true;
    }
    const std::atomic_ref state(states[granule]);
    const std::atomic_ref mask(masks[granule]);
    if (bits == UINT32_MAX) {
      state.store(kWhole, kRelaxed);
    } else if ((mask.load(kRelaxed) & bits) != bits) {
      mask.fetch_or(bits, kRelaxed);
      if (uint8_t untouched = kUntouched; state.load(kRelaxed) == untouched)
        state.compare_exchange_strong(untouched, kPartial, kRelaxed);
    }
    return true;
  });
}

void NoteStained(ByteRange range) {
  range = InHeap(range);
  for (uint64_t granule = range.begin / kGranuleBytes; granule * kGranuleBytes < range.end;
       ++granule) {
    const std::atomic_ref mask(masks[granule]);
    if (StateOf(granule) == kWhole) mask.store(UINT32_MAX, kRelaxed);
    mask.fetch_and(~BitsOf(granule, range), kRelaxed);
    std::atomic_ref(states[granule]).store(kStained, kRelaxed);
  }
}

Granule GranuleAt(uint64_t address) {
  const ByteRange range = InHeap({address, address + 1});
  const uint64_t granule = range.begin / kGranuleBytes;
  const GranuleState state = range.end == 0 ? kWhole : StateOf(granule);
  if (state == kWhole || state == kUntouched) return {state == kWhole ? UINT32_MAX : 0, false};
  return {std::atomic_ref(masks[granule]).load(kRelaxed), state == kStained};
}

}  // namespace foothill::memory
