// Zero-filled pages between two guards, committed only as they are touched.
#pragma once

#include <cstddef>
#include <cstdint>

namespace foothill {

class GuardedMapping {
 public:
  // Wide enough that neither a large stack frame nor a plausible index steps over it.
  static constexpr size_t kGuardBytes = size_t{1} << 20;

  // `bytes` and `alignment` are multiples of the page size. Ends the process with a message if the
  // system refuses.
  GuardedMapping(size_t bytes, size_t alignment);
  ~GuardedMapping();
  GuardedMapping(const GuardedMapping&) = delete;
  GuardedMapping& operator=(const GuardedMapping&) = delete;

  std::byte* data() const { return data_; }
  size_t size() const { return size_; }

 private:
  std::byte* data_;
  size_t size_;
};

// Whether the process has any mapping at the address. It takes a system call.
bool IsMapped(uintptr_t address);

}  // namespace foothill
