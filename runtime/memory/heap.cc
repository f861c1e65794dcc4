#include "runtime/memory/heap.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "runtime/base/settings.h"
#include "runtime/memory/regions.h"
#include "runtime/memory/written.h"

namespace foothill::memory {
namespace {

constexpr uint64_t kMiB = uint64_t{1} << 20;
// Each copy of the file is a mapping, and Linux allows a process 65530.
constexpr uint64_t kFileBytes = 16 * kMiB;
constexpr uint64_t kMostReservedBytes = 16384 * kFileBytes;
constexpr uint64_t kGrowthBytes = kMiB / 4;
// Below this, writing the poison is cheaper than dropping pages and faulting them in again.
constexpr uint64_t kLazyBytes = 64 * uint64_t{1024};

void* Pointer(uint64_t address) { return reinterpret_cast<void*>(address); }

unsigned char FillByte() { return GetSettings().fill == FillMode::kZero ? 0 : kPoisonByte; }

Heap::Span WholePages(Heap::Span span) {
  const uint64_t begin = RoundUp(span.begin, Heap::kPageBytes);
  return {begin, (span.begin + span.bytes - begin) / Heap::kPageBytes * Heap::kPageBytes};
}

bool WritePoison(int file, uint64_t offset, uint64_t bytes) {
  const std::vector<unsigned char> poison(kGrowthBytes, FillByte());
  for (uint64_t done = 0; done < bytes; done += kGrowthBytes) {
    if (pwrite(file, poison.data(), kGrowthBytes, offset + done) != kGrowthBytes) return false;
  }
  return true;
}

}  // namespace

std::optional<Heap::Span> Heap::Take(uint64_t bytes) {
  auto best = free_by_size_.lower_bound({bytes, 0});
  if (best == free_by_size_.end()) {
    if (!Grow(bytes)) return std::nullopt;
    best = free_by_size_.lower_bound({bytes, 0});
  }
  const Span found{best->second, best->first};
  Forget(found);
  if (found.bytes > bytes) Return({found.begin + bytes, found.bytes - bytes});
  return Span{found.begin, bytes};
}

void Heap::Return(Span span) {
  if (const auto next = free_by_address_.find(span.begin + span.bytes);
      next != free_by_address_.end()) {
    span.bytes += next->second;
    Forget({next->first, next->second});
  }
  if (const auto next = free_by_address_.lower_bound(span.begin);
      next != free_by_address_.begin()) {
    const auto [begin, bytes] = *std::prev(next);
    if (begin + bytes == span.begin) {
      span = {begin, bytes + span.bytes};
      Forget({begin, bytes});
    }
  }
  free_by_address_.emplace(span.begin, span.bytes);
  free_by_size_.emplace(span.bytes, span.begin);
}

bool Heap::Release(Span span) {
  if (span.bytes < kLazyBytes) return false;
  const Span pages = WholePages(span);
  return madvise(Pointer(pages.begin), pages.bytes, MADV_DONTNEED) == 0;
}

void Heap::Poison(Span span) {
  const Span clean = Release(span) ? WholePages(span) : Span{span.begin, 0};
  const uint64_t tail = clean.begin + clean.bytes;
  std::memset(Pointer(span.begin), FillByte(), clean.begin - span.begin);
  std::memset(Pointer(tail), FillByte(), span.begin + span.bytes - tail);
}

bool Heap::Reserve() {
  if (poison_file_ < 0) poison_file_ = memfd_create("foothill-poison", MFD_CLOEXEC);
  if (poison_file_ < 0) return false;
  // `ulimit -v` and Valgrind allow less than is asked for at first.
  for (uint64_t bytes = kMostReservedBytes; bytes >= kFileBytes; bytes /= 2) {
    void* space =
        mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (space == MAP_FAILED) continue;
    begin_ = reinterpret_cast<uint64_t>(space);
    reserved_bytes_ = bytes;
    StartRecordOfWrites({begin_, begin_ + bytes});
    return true;
  }
  return false;
}

bool Heap::Grow(uint64_t bytes) {
  if (reserved_bytes_ == 0 && !Reserve()) return false;
  if (!free_by_address_.empty()) {
    const auto [last, last_bytes] = *free_by_address_.rbegin();
    if (last + last_bytes == begin_ + mapped_bytes_) bytes -= last_bytes;
  }
  const uint64_t target = mapped_bytes_ + RoundUp(bytes, kGrowthBytes);
  if (target > reserved_bytes_) return false;
  while (mapped_bytes_ < target) {
    const uint64_t offset = mapped_bytes_ % kFileBytes;
    const Span piece{begin_ + mapped_bytes_, std::min(kFileBytes - offset, target - mapped_bytes_)};
    // The file grows with its first copy, so that a small program does not pay for all of it.
    if (mapped_bytes_ < kFileBytes && !WritePoison(poison_file_, offset, piece.bytes)) return false;
    if (mmap(Pointer(piece.begin), piece.bytes, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, poison_file_, offset) == MAP_FAILED) {
      return false;
    }
    mapped_bytes_ += piece.bytes;
    Return(piece);
  }
  return true;
}

void Heap::Forget(Span span) {
  free_by_address_.erase(span.begin);
  free_by_size_.erase({span.bytes, span.begin});
}

}  // namespace foothill::memory
