// The launch protocol. A kernel class overrides CanSupport, GetTilingSize and InitImpl.
//
// An entry's arguments are all pointers. The sync address and the constant tensors take the places
// that KernelInfo names. The other places go in order to the inputs, the outputs, the scratch
// buffers, the tiling and the overflow flags. A tensor that is left out keeps its place, and an
// entry need not declare the last ones.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "mki/bin_handle.h"
#include "mki/kernel.h"

namespace Mki {

class FOOTHILL_API KernelBase : public Kernel {
 public:
  using KernelSelfCreator = std::function<KernelBase*()>;

  KernelBase(std::string_view name, const BinHandle* handle)
      : name_(name.begin(), name.end()), handle_(handle) {}

  Kernel* Clone() const override;
  Status Copy(const Kernel& other) override;
  void Reset() override { kernelInfo_.Reset(); }

  std::string GetName() const override { return {name_.begin(), name_.end()}; }
  KernelType GetType() const override;
  const KernelInfo& GetKernelInfo() const override { return kernelInfo_; }

  bool CanSupport(const LaunchParam& launchParam) const override;
  uint64_t GetTilingSize(const LaunchParam&) const override { return launchBufferSize_; }
  void SetLaunchWithTiling(bool flag) override { kernelInfo_.SetLaunchWithTiling(flag); }
  void SetTilingHostAddr(uint8_t* addr, uint64_t len) override {
    kernelInfo_.SetTilingHostAddr(addr, len);
  }

  Status Init(const LaunchParam& launchParam) override;
  Status Run(const LaunchParam& launchParam, RunInfo& runInfo) override;
  Status BuildArgs(const LaunchParam& launchParam, RunInfo& runInfo, void* hostBuffer) override;
  Status RunWithArgs(void* args, void* stream, bool isDeviceAddr) override;

  // Says how Clone makes an object of the derived class.
  friend void SetKernelSelfCreator(KernelBase& kernel, KernelSelfCreator create);

 protected:
  // Fills the tiling buffer and kernelInfo_.
  virtual Status InitImpl(const LaunchParam& launchParam);
  const BinHandle* GetBinHandle() const { return handle_; }

  uint32_t launchBufferSize_ = 0;
  KernelInfo kernelInfo_;

 private:
  Status Tile(const LaunchParam& launchParam);
  Status Fail(ErrorType code, std::string_view problem) const;

  std::vector<char> name_;
  const BinHandle* handle_;
  KernelSelfCreator create_;
  size_t tensors_ = 0;  // Those that Init was given.
};

inline void SetKernelSelfCreator(KernelBase& kernel, KernelBase::KernelSelfCreator create) {
  kernel.create_ = std::move(create);
}

}  // namespace Mki
