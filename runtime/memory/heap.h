// The address space from which global memory is allocated.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "absl/container/btree_map.h"
#include "absl/container/btree_set.h"

namespace foothill::memory {

// One reservation, mapped as it is needed with private copies of a small file full of poison. So a
// page costs nothing until it is written, and reads as poison again once it has been dropped.
// Nothing is ever unmapped and no bookkeeping lives inside, so a kernel that writes to memory after
// it has been freed cannot harm the process. Not thread-safe.
class Heap {
 public:
  static constexpr uint64_t kGranule = 512;
  static constexpr uint64_t kPageBytes = 4096;

  struct Span {
    uint64_t begin;
    uint64_t bytes;
  };

  // `bytes` is a multiple of kGranule. Empty when the system has no more to give.
  std::optional<Span> Take(uint64_t bytes);
  void Return(Span span);

  bool Contains(uint64_t address) const { return address - begin_ < reserved_bytes_; }

  // Both need no lock, as they touch only the span. Release gives a large span's pages back to the
  // system; Poison makes any span read as poison.
  static bool Release(Span span);
  static void Poison(Span span);

 private:
  bool Reserve();
  bool Grow(uint64_t bytes);
  void Forget(Span span);

  int poison_file_ = -1;
  uint64_t begin_ = 0;
  uint64_t reserved_bytes_ = 0;
  uint64_t mapped_bytes_ = 0;
  absl::btree_map<uint64_t, uint64_t> free_by_address_;
  absl::btree_set<std::pair<uint64_t, uint64_t>> free_by_size_;
};

constexpr uint64_t RoundUp(uint64_t value, uint64_t step) {
  return (value + step - 1) / step * step;
}

}  // namespace foothill::memory
