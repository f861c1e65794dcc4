#include "tiling/aclnn/views.h"

#include <algorithm>
#include <cstring>
#include <optional>

#include "runtime/memory/blocks.h"
#include "runtime/stream/execution.h"
#include "runtime/stream/transfer.h"

namespace foothill::aclnn {
namespace {

// How many elements a copy moves before it looks whether its turn is over.
constexpr int64_t kStepElements = int64_t{1} << 16;
// Keeps positions in bits within 64 bits.
constexpr int64_t kFarthestElement = int64_t{1} << 55;

// A run of elements that lie `stride` apart. Positions count elements.
struct Stretch {
  std::byte* base;
  int64_t first;
  int64_t stride;
};

template <int kBytes>
void CopyElements(Stretch to, Stretch from, int64_t count) {
  std::byte* const target = to.base + to.first * kBytes;
  const std::byte* const source = from.base + from.first * kBytes;
  if (to.stride == 1 && from.stride == 1) {
    std::memcpy(target, source, count * kBytes);
    return;
  }
  for (int64_t i = 0; i < count; ++i) {
    std::memcpy(target + i * to.stride * kBytes, source + i * from.stride * kBytes, kBytes);
  }
}

// The even element of each byte is its low half.
void CopyNibbles(Stretch to, Stretch from, int64_t count) {
  for (; count > 0; --count, to.first += to.stride, from.first += from.stride) {
    const std::byte nibble = from.base[from.first / 2] >> (from.first % 2 * 4) & std::byte{0xF};
    const int shift = to.first % 2 * 4;
    std::byte& target = to.base[to.first / 2];
    target = (target & ~(std::byte{0xF} << shift)) | nibble << shift;
  }
}

// Null for a width that cannot be copied.
auto* CopierFor(int64_t bits) {
  return bits == 4     ? CopyNibbles
         : bits == 8   ? CopyElements<1>
         : bits == 16  ? CopyElements<2>
         : bits == 32  ? CopyElements<4>
         : bits == 64  ? CopyElements<8>
         : bits == 128 ? CopyElements<16>
                       : nullptr;
}

}  // namespace

bool IsBlocked(aclFormat format) {
  constexpr aclFormat kPlain[] = {ACL_FORMAT_UNDEFINED, ACL_FORMAT_ND,   ACL_FORMAT_NCHW,
                                  ACL_FORMAT_NHWC,      ACL_FORMAT_HWCN, ACL_FORMAT_NDHWC,
                                  ACL_FORMAT_NCDHW,     ACL_FORMAT_NC,   ACL_FORMAT_NCL};
  return std::ranges::find(kPlain, format) == std::end(kPlain);
}

View::View(const Layout& layout, const char* name)
    : name_(name), bits_(BitsOf(layout.type)), offset_(layout.offset) {
  if (bits_ == 0) {
    Refuse(ACLNN_ERR_PARAM_INVALID, "%s has %s, which has no size", name, NameOf(layout.type));
  }
  const bool blocked = IsBlocked(layout.format);
  elements_ = ElementsOf(blocked ? layout.storage_shape : layout.shape);
  const Dims shape = blocked ? Dims{elements_} : layout.shape;
  const Dims strides = blocked ? Dims{1} : layout.strides;
  __int128_t lowest = offset_;
  __int128_t highest = offset_;
  for (size_t axis = 0; axis < shape.size() && !empty(); ++axis) {
    if (shape[axis] == 1) continue;
    (strides[axis] < 0 ? lowest : highest) += __int128_t{shape[axis] - 1} * strides[axis];
    if (!shape_.empty() && strides_.back() == __int128_t{shape[axis]} * strides[axis]) {
      shape_.back() *= shape[axis];
      strides_.back() = strides[axis];
    } else {
      shape_.push_back(shape[axis]);
      strides_.push_back(strides[axis]);
    }
  }
  if (lowest < 0 || highest > kFarthestElement) {
    Refuse(ACLNN_ERR_PARAM_INVALID,
           "%s, with offset %d and strides %s, reaches outside its storage", name, offset_,
           ShapeText(layout.strides));
  }
  if (shape_.empty()) shape_ = strides_ = {1};
  begin_ = static_cast<uint64_t>(lowest) * bits_ / 8;
  end_ = (static_cast<uint64_t>(highest + 1) * bits_ + 7) / 8;
  // A kernel writes whole bytes, so a view that shares one with other elements goes through a copy.
  const bool shares_byte =
      offset_ * bits_ % 8 != 0 || (bits_ == 4 && end_ * 2 > static_cast<uint64_t>(highest + 1) &&
                                   ElementsOf(layout.storage_shape) > highest + 1);
  dense_ = empty() || (strides_ == Dims{1} && !shares_byte);
  if (!dense_ && CopierFor(bits_) == nullptr) {
    Refuse(ACLNN_ERR_PARAM_INVALID, "%s has %s, so it must be contiguous and start on a byte", name,
           NameOf(layout.type));
  }
}

void View::CheckStorage(const void* storage) const {
  if (empty()) return;
  if (storage == nullptr) Refuse(ACLNN_ERR_PARAM_NULLPTR, "the data of %s is null", name_);
  const std::optional<memory::Block> block = memory::FindBlock(reinterpret_cast<uint64_t>(storage));
  if (!block || !block->reachable) {
    Refuse(ACLNN_ERR_PARAM_INVALID, "the data of %s, at %p, is not device memory, or was freed",
           name_, storage);
  }
  CheckFit(storage);
}

void View::CheckFit(const void* storage) const {
  const auto address = reinterpret_cast<uint64_t>(storage);
  const std::optional<memory::Block> block = memory::FindBlock(address);
  if (empty() || !block) return;
  const uint64_t limit = block->region.begin + block->region.requested_bytes;
  // Mappings may adjoin. Allocations end in padding.
  if (address + end_ <= limit || (limit == block->region.end && memory::Covers(address, end_)))
    return;
  Refuse(
      ACLNN_ERR_PARAM_INVALID,
      "the shape, strides and offset of %s need %d bytes, but its allocation has %d from there on",
      name_, end_, limit - std::min(address, limit));
}

template <bool kGather>
stream::TaskPtr View::MakeCopy(std::byte* storage, std::byte* dense) const {
  return stream::MakeTask([storage, dense, view = *this](stream::Execution& execution) {
    if (!stream::CheckOperand(execution, storage + view.begin_, view.end_ - view.begin_) ||
        !stream::CheckOperand(execution, dense, view.dense_bytes())) {
      return true;
    }
    const auto copy = CopierFor(view.bits_);
    for (int64_t done = execution.progress; done < view.elements_;) {
      int64_t position = view.offset_;
      int64_t rest = done;
      for (size_t axis = view.shape_.size(); axis-- > 0; rest /= view.shape_[axis]) {
        position += rest % view.shape_[axis] * view.strides_[axis];
      }
      const int64_t count = std::min(view.shape_.back() - done % view.shape_.back(), kStepElements);
      const Stretch strided{storage, position, view.strides_.back()};
      const Stretch packed{dense, done, 1};
      copy(kGather ? packed : strided, kGather ? strided : packed, count);
      execution.progress = done += count;
      if (done < view.elements_ && execution.TurnIsOver()) return execution.Yield();
    }
    return true;
  });
}

stream::TaskPtr View::Gather(void* storage, void* dense) const {
  return MakeCopy<true>(static_cast<std::byte*>(storage), static_cast<std::byte*>(dense));
}

stream::TaskPtr View::Scatter(void* storage, void* dense) const {
  return MakeCopy<false>(static_cast<std::byte*>(storage), static_cast<std::byte*>(dense));
}

}  // namespace foothill::aclnn
