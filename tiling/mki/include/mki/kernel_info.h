// What a kernel's tiling decides about its launch.
#pragma once

#include <cstdint>
#include <sstream>
#include <string>
#include <vector>

#include "mki/utils/SVector/SVector.h"
#include "mki/utils/math/tensor_utils.h"
#include "mki/utils/status/status.h"

namespace Mki {

// A setter that is given a bad value logs an error, and the launch is then refused.
class FOOTHILL_API KernelInfo {
 public:
  // `argIdx` is a position among the kernel's arguments, and `size` is in bytes.
  struct ConstTensorInfo {
    uint64_t argIdx = 0;
    uint64_t size = 0;
  };
  using MemsetInfo = ConstTensorInfo;

  void Copy(const KernelInfo& other) { *this = other; }
  // Keeps only the choice of SetLaunchWithTiling, and the buffer of SetTilingHostAddr.
  void Reset();
  bool IsValid() const { return valid_; }

  void SetBlockDim(uint32_t blocks) { blocks_ = blocks; }
  uint32_t GetBlockDim() const { return blocks_; }

  // Chooses among the kernel's entries, and is what TILING_KEY_IS tests.
  void SetTilingId(uint64_t id) { tiling_id_ = id; }
  uint64_t GetTilingId() const { return tiling_id_; }

  // The argument that gets the address for SetSyncBaseAddr, or -1 for none.
  void SetHwsyncIdx(int64_t index) { sync_index_ = index; }
  int64_t GetHwsyncIdx() const { return sync_index_; }

  void SetLocalMemorySize(uint32_t bytes) { dynamic_ub_bytes_ = bytes; }
  uint32_t GetLocalMemorySize() const { return dynamic_ub_bytes_; }
  void SetScheduleMode(uint32_t mode) { schedule_mode_ = mode; }
  uint32_t GetScheduleMode() const { return schedule_mode_; }

  // Each is an argument, and they are consecutive slices of the caller's scratch memory.
  MiniVector<uint64_t>& GetScratchSizes() { return scratch_sizes_; }
  const MiniVector<uint64_t>& GetScratchSizes() const { return scratch_sizes_; }
  uint64_t GetTotalScratchSize() const;

  // Has the first `size` bytes of an argument cleared before each launch.
  void SetMemsetInfo(uint64_t argIdx, uint64_t size) { clears_.push_back({argIdx, size}); }
  const MiniVector<MemsetInfo>& GetMemsetInfo() const { return clears_; }

  // By default the tiling lives here and is copied with the arguments. Otherwise the caller gives
  // its host buffer, and copies that to the device.
  void SetLaunchWithTiling(bool flag);
  bool GetLaunchWithTiling() const { return launch_with_tiling_; }
  Status AllocTilingHost(uint64_t len);
  void SetTilingHostAddr(uint8_t* addr, uint64_t len);
  uint8_t* GetTilingHostAddr() const;
  uint64_t GetTilingSize() const { return tiling_bytes_; }
  void SetTilingUsedSize(uint64_t usedSize);
  uint64_t GetTilingUsedSize() const { return used_bytes_; }

  // Constant tensors are arguments whose values lie in the tiling buffer, from this offset on.
  void SetConstTensorOffset(uint64_t offset);
  uint64_t GetConstTensorOffset() const { return constants_offset_; }
  template <class From, class To = From, class Values = SVector<From>>
  bool AddConstTensorData(uint64_t argIdx, const Values& values) {
    std::vector<To> converted;
    converted.reserve(values.size());
    for (const auto& value : values) converted.push_back(static_cast<To>(value));
    return AddConstant({argIdx, Utils::GetConstTensorSize<From, To>(values)}, converted.data(),
                       converted.size() * sizeof(To));
  }
  size_t GetConstTensorCount() const { return constants_.size(); }
  const ConstTensorInfo& GetConstTensorInfo(size_t id) const { return constants_[id]; }
  const MiniVector<ConstTensorInfo>& GetConstTensorInfos() const { return constants_; }

  // The block of arguments, as Kernel::BuildArgs fills it.
  Status InitArgs(uint64_t len);
  uint8_t* GetArgs() const { return arguments_.data(); }
  uint64_t GetArgsSize() const { return arguments_.size(); }

  std::string ToString() const {
    std::ostringstream text;
    text << blocks_ << " blocks, tiling id " << tiling_id_ << ", " << tiling_bytes_
         << " bytes of tiling, scratch " << scratch_sizes_ << ", sync argument " << sync_index_;
    return text.str();
  }

 private:
  bool AddConstant(ConstTensorInfo constant, const void* data, size_t bytes);
  void UseTiling(uint64_t bytes);
  bool Require(bool condition, const char* problem);

  bool valid_ = true;
  uint32_t blocks_ = 0;
  uint64_t tiling_id_ = 0;
  int64_t sync_index_ = -1;
  uint32_t dynamic_ub_bytes_ = 0;
  uint32_t schedule_mode_ = 0;
  MiniVector<uint64_t> scratch_sizes_;
  MiniVector<MemsetInfo> clears_;
  MiniVector<ConstTensorInfo> constants_;

  bool launch_with_tiling_ = true;
  mutable std::vector<uint8_t> own_tiling_;
  uint8_t* callers_tiling_ = nullptr;
  uint64_t tiling_bytes_ = 0;
  uint64_t used_bytes_ = 0;
  uint64_t constants_offset_ = 0;
  mutable std::vector<uint8_t> arguments_;
};

}  // namespace Mki
