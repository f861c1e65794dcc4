#include "mki/kernel_info.h"

#include <algorithm>
#include <numeric>

namespace Mki {
namespace {

constexpr uint64_t kMostBytes = 1 << 20;  // Of a tiling, and of a block of arguments.

}  // namespace

void KernelInfo::Reset() {
  KernelInfo fresh;
  fresh.launch_with_tiling_ = launch_with_tiling_;
  if (callers_tiling_ != nullptr) fresh.SetTilingHostAddr(callers_tiling_, tiling_bytes_);
  *this = std::move(fresh);
}

uint64_t KernelInfo::GetTotalScratchSize() const {
  return std::accumulate(scratch_sizes_.begin(), scratch_sizes_.end(), uint64_t{0});
}

void KernelInfo::SetLaunchWithTiling(bool flag) {
  if (flag == launch_with_tiling_) return;
  *this = {};
  launch_with_tiling_ = flag;
}

Status KernelInfo::AllocTilingHost(uint64_t len) {
  if (!Require(launch_with_tiling_, "the caller has chosen to provide the tiling buffer") ||
      !Require(len <= kMostBytes, "a tiling may have at most 1 MiB")) {
    return Status::FailStatus(ERROR_ALLOC_HOST, "the tiling buffer cannot be allocated");
  }
  own_tiling_.assign(len, 0);
  UseTiling(len);
  return Status::OkStatus();
}

void KernelInfo::SetTilingHostAddr(uint8_t* addr, uint64_t len) {
  if (Require(!launch_with_tiling_, "SetTilingHostAddr needs SetLaunchWithTiling(false)") &&
      Require(addr != nullptr, "the tiling buffer is null")) {
    callers_tiling_ = addr;
    UseTiling(len);
  }
}

uint8_t* KernelInfo::GetTilingHostAddr() const {
  return launch_with_tiling_ ? own_tiling_.data() : callers_tiling_;
}

void KernelInfo::SetTilingUsedSize(uint64_t usedSize) {
  if (Require(usedSize <= tiling_bytes_, "the used size exceeds the tiling buffer")) {
    used_bytes_ = usedSize;
  }
}

void KernelInfo::SetConstTensorOffset(uint64_t offset) {
  if (Require(offset <= tiling_bytes_, "constant tensors would start past the tiling buffer")) {
    constants_offset_ = offset;
    used_bytes_ = std::min(used_bytes_, offset);
  }
}

Status KernelInfo::InitArgs(uint64_t len) {
  if (!Require(len <= kMostBytes, "a launch may have at most 1 MiB of arguments")) {
    return Status::FailStatus(ERROR_INVALID_VALUE, "the arguments are too large");
  }
  arguments_.assign(len, 0);
  return Status::OkStatus();
}

bool KernelInfo::AddConstant(ConstTensorInfo constant, const void* data, size_t bytes) {
  uint64_t offset = constants_offset_;
  for (const ConstTensorInfo& earlier : constants_) offset += earlier.size;
  if (!Require(offset + bytes <= tiling_bytes_, "the tiling buffer lacks room for a constant")) {
    return false;
  }
  std::copy_n(static_cast<const uint8_t*>(data), bytes, GetTilingHostAddr() + offset);
  constants_.push_back(constant);
  return true;
}

void KernelInfo::UseTiling(uint64_t bytes) {
  tiling_bytes_ = used_bytes_ = constants_offset_ = bytes;
}

bool KernelInfo::Require(bool condition, const char* problem) {
  MKI_LOG_IF(!condition, ERROR) << problem;
  valid_ = valid_ && condition;
  return condition;
}

}  // namespace Mki
