#include "runtime/core/mapping.h"

#include <sys/mman.h>

#include <cstdio>
#include <cstdlib>

namespace foothill {
namespace {

[[noreturn]] void DieWithoutMemory() {
  std::perror("foothill: error: cannot map the memory of a core (is `ulimit -v` under 8 GiB?)");
  std::abort();
}

}  // namespace

GuardedMapping::GuardedMapping(size_t bytes, size_t alignment) : size_(bytes) {
  // Address space only: enough to hold an aligned start, with the excess given back.
  const size_t reserved_bytes = bytes + 2 * kGuardBytes + alignment;
  void* reserved =
      mmap(nullptr, reserved_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (reserved == MAP_FAILED) DieWithoutMemory();
  const size_t lead = -(reinterpret_cast<uintptr_t>(reserved) + kGuardBytes) % alignment;
  data_ = static_cast<std::byte*>(reserved) + lead + kGuardBytes;
  if (lead > 0) munmap(reserved, lead);
  munmap(data_ + bytes + kGuardBytes, alignment - lead);
  if (mprotect(data_, bytes, PROT_READ | PROT_WRITE) != 0) DieWithoutMemory();
}

bool IsMapped(uintptr_t address) {
  constexpr uintptr_t kPageBytes = 4096;
  unsigned char resident = 0;
  return mincore(reinterpret_cast<void*>(address & -kPageBytes), 1, &resident) == 0;
}

GuardedMapping::~GuardedMapping() { munmap(data_ - kGuardBytes, size_ + 2 * kGuardBytes); }

}  // namespace foothill
