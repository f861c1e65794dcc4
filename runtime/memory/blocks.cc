#include "runtime/memory/blocks.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <deque>

#include "absl/container/btree_set.h"
#include "absl/container/flat_hash_map.h"
#include "runtime/abi/machine.h"
#include "runtime/base/locks.h"
#include "runtime/memory/heap.h"
#include "runtime/memory/written.h"

// Defined when the program runs under AddressSanitizer.
extern "C" [[gnu::weak]] void __asan_poison_memory_region(const volatile void*, size_t);
extern "C" [[gnu::weak]] void __asan_unpoison_memory_region(const volatile void*, size_t);

namespace foothill::memory {
namespace {

constexpr uint64_t kGiB = uint64_t{1} << 30;
constexpr uint64_t kLeastGapBytes = 64;
constexpr uint64_t kMostGapBytes = 256 * uint64_t{1024};
constexpr size_t kQuarantineSpans = 64;
constexpr uint64_t kQuarantineBytes = 4 * kGiB;
constexpr int kHostAccount = -1;

struct Entry {
  Block block;
  Heap::Span span;  // Empty for a registered block.
};

// Blocks that do not overlap. Most look-ups name a block's start, and so skip the tree.
class Entries {
 public:
  // Valid until the next change.
  const Entry* Find(uint64_t address) const {
    auto entry = by_begin_.find(address);
    if (entry != by_begin_.end()) return &entry->second;
    const auto next = begins_.upper_bound(address);
    if (next == begins_.begin()) return nullptr;
    entry = by_begin_.find(*std::prev(next));
    return address < entry->second.block.region.end ? &entry->second : nullptr;
  }

  std::optional<uint64_t> FirstBeginIn(uint64_t begin, uint64_t end) const {
    const auto first = begins_.lower_bound(begin);
    return first != begins_.end() && *first < end ? std::optional(*first) : std::nullopt;
  }

  void Insert(const Entry& entry) {
    by_begin_.emplace(entry.block.region.begin, entry);
    begins_.insert(entry.block.region.begin);
  }

  bool Erase(uint64_t begin) { return by_begin_.erase(begin) > 0 && begins_.erase(begin) > 0; }

 private:
  absl::flat_hash_map<uint64_t, Entry> by_begin_;
  absl::btree_set<uint64_t> begins_;
};

struct State {
  Heap heap;
  Entries allocated;
  Entries registered;
  absl::flat_hash_map<int, Usage> accounts;
  // Freed spans wait here, so that a stale pointer is not mistaken for a new allocation.
  std::deque<Heap::Span> quarantine;
  uint64_t quarantined_bytes = 0;
};

State& TheState() {
  static State& state = *new State;
  return state;
}

std::optional<Block> Search(uint64_t address, bool must_be_reachable) {
  const auto lock = Hold(Lock::kMemory);
  for (Entries* entries : {&TheState().allocated, &TheState().registered}) {
    const Entry* entry = entries->Find(address);
    if (entry != nullptr && (entry->block.reachable || !must_be_reachable)) return entry->block;
  }
  return std::nullopt;
}

int AccountOf(Location location, int device) {
  return location == Location::kDevice ? device : kHostAccount;
}

uint64_t CapacityOf(int account) {
  static const uint64_t host_bytes = sysconf(_SC_PHYS_PAGES) * Heap::kPageBytes;
  return account == kHostAccount ? host_bytes : DeviceCapacity();
}

void ShrinkQuarantine(State& state, size_t spans, uint64_t bytes) {
  while (state.quarantine.size() > spans || state.quarantined_bytes > bytes) {
    state.heap.Return(state.quarantine.front());
    state.quarantined_bytes -= state.quarantine.front().bytes;
    state.quarantine.pop_front();
  }
}

// Lets the user's AddressSanitizer see a plain access that overruns the block.
void MarkGap(const Entry& entry, void (*mark)(const volatile void*, size_t)) {
  const uint64_t gap = entry.block.region.end;
  if (mark != nullptr)
    mark(reinterpret_cast<void*>(gap), entry.span.begin + entry.span.bytes - gap);
}

}  // namespace

uint64_t DeviceCapacity() { return abi::ReportedChip().global_gibibytes * kGiB; }

Usage DeviceUsage(int device) {
  const auto lock = Hold(Lock::kMemory);
  return TheState().accounts[device];
}

void* Allocate(uint64_t bytes, uint64_t padding, Location location, int device) {
  const int account = AccountOf(location, device);
  const uint64_t capacity = CapacityOf(account);
  if (bytes == 0 || bytes > capacity) return nullptr;
  const uint64_t padded = bytes + padding;
  const uint64_t alignment = location == Location::kDevice && padded < 16 * Heap::kPageBytes
                                 ? Heap::kGranule
                                 : Heap::kPageBytes;
  const uint64_t gap = std::clamp(padded, kLeastGapBytes, kMostGapBytes);
  const uint64_t span_bytes = RoundUp(padded + gap, alignment) + alignment - Heap::kGranule;

  auto lock = Hold(Lock::kMemory);
  State& state = TheState();
  Usage& usage = state.accounts[account];
  if (usage.bytes + padded > capacity) return nullptr;
  std::optional<Heap::Span> span = state.heap.Take(span_bytes);
  if (!span) {
    ShrinkQuarantine(state, 0, 0);
    span = state.heap.Take(span_bytes);
    if (!span) return nullptr;
  }
  usage.bytes += padded;
  usage.peak_bytes = std::max(usage.peak_bytes, usage.bytes);
  const uint64_t begin = RoundUp(span->begin, alignment);
  const Entry entry{{{begin, bytes, begin + padded}, location, device, location != Location::kHost},
                    *span};
  state.allocated.Insert(entry);
  lock.unlock();

  Heap::Poison({begin, RoundUp(padded, alignment)});
  ForgetWrites({begin, begin + RoundUp(padded, alignment)});
  MarkGap(entry, __asan_poison_memory_region);
  return reinterpret_cast<void*>(begin);
}

bool Free(const void* pointer, Location location) {
  const auto address = reinterpret_cast<uint64_t>(pointer);
  auto lock = Hold(Lock::kMemory);
  State& state = TheState();
  const Entry* found = state.allocated.Find(address);
  if (found == nullptr) return false;
  const Entry entry = *found;
  const Region& region = entry.block.region;
  if (region.begin != address || entry.block.location != location) return false;
  state.allocated.Erase(address);
  while (const auto part = state.registered.FirstBeginIn(region.begin, region.end)) {
    state.registered.Erase(*part);
  }
  state.accounts[AccountOf(location, entry.block.device)].bytes -= region.end - region.begin;
  region_generation.fetch_add(1, std::memory_order_release);
  lock.unlock();

  MarkGap(entry, __asan_unpoison_memory_region);
  Heap::Release(entry.span);

  lock.lock();
  state.quarantine.push_back(entry.span);
  state.quarantined_bytes += entry.span.bytes;
  ShrinkQuarantine(state, kQuarantineSpans, kQuarantineBytes);
  return true;
}

bool Register(const Block& block) {
  const auto lock = Hold(Lock::kMemory);
  Entries& entries = TheState().registered;
  const Region& region = block.region;
  if (entries.Find(region.begin) != nullptr || entries.FirstBeginIn(region.begin, region.end)) {
    return false;
  }
  entries.Insert({block, {}});
  return true;
}

bool Unregister(uint64_t begin) {
  const auto lock = Hold(Lock::kMemory);
  if (!TheState().registered.Erase(begin)) return false;
  region_generation.fetch_add(1, std::memory_order_release);
  return true;
}

std::optional<Block> FindBlock(uint64_t address) { return Search(address, false); }

bool Covers(uint64_t address, uint64_t bytes) {
  while (const std::optional<Block> block = FindBlock(address)) {
    const uint64_t here = block->region.end - address;
    if (bytes <= here) return true;
    address += here;
    bytes -= here;
  }
  return false;
}

bool IsInHeap(uint64_t address) {
  const auto lock = Hold(Lock::kMemory);
  return TheState().heap.Contains(address);
}

std::optional<Region> FindRegion(uint64_t address) {
  const std::optional<Block> block = Search(address, true);
  if (!block) return std::nullopt;
  Region region = block->region;
  // Registered blocks that touch, such as mappings side by side, are one range to a kernel.
  const auto lock = Hold(Lock::kMemory);
  while (const Entry* next = TheState().registered.Find(region.end)) {
    if (!next->block.reachable) break;
    region.end = next->block.region.end;
    region.requested_bytes = region.end - region.begin;
  }
  return region;
}

}  // namespace foothill::memory
