// Where a tensor's elements lie in its storage, and copies between them and a dense buffer.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/stream/task.h"
#include "tiling/aclnn/objects.h"

namespace foothill::aclnn {

// Whether the format is one of the chip's own, whose storage shape says what a kernel sees.
bool IsBlocked(aclFormat format);

class View {
 public:
  // Refuses a layout that no memory can have. `name` is for messages, and must outlive the view.
  View(const Layout& layout, const char* name);

  const char* name() const { return name_; }
  bool empty() const { return elements_ == 0; }

  // Whether a kernel can use the storage as it is, from first_byte() on.
  bool dense() const { return dense_; }
  uint64_t first_byte() const { return offset_ * bits_ / 8; }
  uint64_t dense_bytes() const { return (elements_ * bits_ + 7) / 8; }

  // Refuses storage that is not device memory, or that ends before the view does.
  void CheckStorage(const void* storage) const;
  // Only the second, and only if `storage` is in a known allocation.
  void CheckFit(const void* storage) const;

  stream::TaskPtr Gather(void* storage, void* dense) const;
  stream::TaskPtr Scatter(void* storage, void* dense) const;

 private:
  template <bool kGather>
  stream::TaskPtr MakeCopy(std::byte* storage, std::byte* dense) const;

  const char* name_;
  int64_t bits_;
  int64_t offset_;
  int64_t elements_;
  // Without axes of one element, and with neighbours joined where their strides allow. Never empty.
  Dims shape_;
  Dims strides_;
  bool dense_;
  // The bytes of the storage that it reaches.
  uint64_t begin_ = 0;
  uint64_t end_ = 0;
};

}  // namespace foothill::aclnn
