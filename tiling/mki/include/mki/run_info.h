// Where a kernel runs, and the device memory that its caller provides.
#pragma once

#include <cstdint>
#include <sstream>
#include <string>

namespace Mki {

class RunInfo {
 public:
  void Reset() { *this = {}; }
  void Copy(const RunInfo& other) { *this = other; }

  void SetStream(void* stream) { stream_ = stream; }
  void* GetStream() const { return stream_; }

  // At least KernelInfo::GetTotalScratchSize bytes.
  void SetScratchDeviceAddr(uint8_t* address) { scratch_ = address; }
  uint8_t* GetScratchDeviceAddr() const { return scratch_; }

  // The caller's copy of the tiling, needed only after SetLaunchWithTiling(false).
  void SetTilingDeviceAddr(uint8_t* address) { tiling_ = address; }
  uint8_t* GetTilingDeviceAddr() const { return tiling_; }

  std::string ToString() const {
    std::ostringstream text;
    text << "stream " << stream_ << ", scratch " << static_cast<void*>(scratch_) << ", tiling "
         << static_cast<void*>(tiling_);
    return text.str();
  }

 private:
  void* stream_ = nullptr;
  uint8_t* scratch_ = nullptr;
  uint8_t* tiling_ = nullptr;
};

}  // namespace Mki
