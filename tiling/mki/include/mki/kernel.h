// One way to run an operator: a tiling and the device code that it is for.
#pragma once

#include <string>

#include "mki/kernel_info.h"
#include "mki/launch_param.h"
#include "mki/run_info.h"
#include "mki/utils/status/status.h"

namespace Mki {

enum KernelType : int {
  KERNEL_TYPE_INVALID = -1,
  KERNEL_TYPE_AI_CORE,
  KERNEL_TYPE_AI_CPU,
  KERNEL_TYPE_AIV,
  KERNEL_TYPE_WRITE_BACK,
  KERNEL_TYPE_MIX_AIC,
  KERNEL_TYPE_MIX_AIV,
  KERNEL_TYPE_FFTS_PLUS,
  KERNEL_TYPE_DSA,
  KERNEL_TYPE_DVPP,
  KERNEL_TYPE_HCCL,
};

class FOOTHILL_API Kernel {
 public:
  Kernel() = default;
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  virtual ~Kernel() = default;

  // The caller owns the copy, which keeps the tiling.
  virtual Kernel* Clone() const = 0;
  virtual Status Copy(const Kernel& other) = 0;
  virtual void Reset() = 0;

  virtual std::string GetName() const = 0;
  virtual KernelType GetType() const = 0;
  virtual const KernelInfo& GetKernelInfo() const = 0;

  virtual bool CanSupport(const LaunchParam& launchParam) const = 0;
  virtual uint64_t GetTilingSize(const LaunchParam& launchParam) const = 0;
  virtual void SetLaunchWithTiling(bool flag) = 0;
  virtual void SetTilingHostAddr(uint8_t* addr, uint64_t len) = 0;

  // Tiles. The tensors need no addresses yet.
  virtual Status Init(const LaunchParam& launchParam) = 0;

  // Queues a launch, and does not wait for it. It may be repeated with other addresses.
  virtual Status Run(const LaunchParam& launchParam, RunInfo& runInfo) = 0;

  // The two halves of Run. A null `hostBuffer` means KernelInfo::GetArgs.
  virtual Status BuildArgs(const LaunchParam& launchParam, RunInfo& runInfo, void* hostBuffer) = 0;
  virtual Status RunWithArgs(void* args, void* stream, bool isDeviceAddr) = 0;
};

}  // namespace Mki
