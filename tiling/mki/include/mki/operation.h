// An operator: its shapes, and the choice among its kernels.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "mki/kernel.h"

namespace Mki {

using KernelList = std::vector<const Kernel*>;
using KernelMap = std::unordered_map<std::string, const Kernel*>;

class Operation {
 public:
  virtual ~Operation() = default;

  virtual std::string GetName() const = 0;
  virtual int64_t GetInputNum(const Any& specificParam) const = 0;
  virtual int64_t GetOutputNum(const Any& specificParam) const = 0;

  // Fills in the descriptions of the outputs, which must already be there.
  virtual Status InferShape(LaunchParam& launchParam) const = 0;
  // Whether the outputs are as InferShape would make them.
  virtual bool IsConsistent(const LaunchParam& launchParam) const = 0;

  virtual const KernelList& GetKernelList() const = 0;
  // Each gives a new kernel that the caller owns, or null.
  virtual Kernel* GetBestKernel(const LaunchParam& launchParam) const = 0;
  virtual Kernel* GetKernelByName(const std::string& kernelName) const = 0;
};

}  // namespace Mki
