// An operation class overrides InferShapeImpl and GetBestKernel, and the counts unless they are 1.
#pragma once

#include <string>
#include <utility>

#include "mki/operation.h"
#include "mki/utils/assert/assert.h"
#include "mki/utils/checktensor/check_tensor.h"

namespace Mki {

class OperationBase : public Operation {
 public:
  explicit OperationBase(std::string opName) noexcept : opName_(std::move(opName)) {}

  std::string GetName() const override { return opName_; }
  int64_t GetInputNum(const Any&) const override { return 1; }
  int64_t GetOutputNum(const Any&) const override { return 1; }

  Status InferShape(LaunchParam& launchParam) const override {
    const int64_t inputs = GetInputNum(launchParam.GetParam());
    const int64_t outputs = GetOutputNum(launchParam.GetParam());
    if (launchParam.GetInTensorCount() == static_cast<size_t>(inputs) &&
        launchParam.GetOutTensorCount() == static_cast<size_t>(outputs)) {
      return InferShapeImpl(launchParam, launchParam.GetOutTensors());
    }
    const std::string problem = opName_ + " takes " + std::to_string(inputs) + " inputs and " +
                                std::to_string(outputs) + " outputs";
    MKI_LOG(ERROR) << problem;
    return Status::FailStatus(ERROR_INFERSHAPE_ERROR, problem);
  }

  bool IsConsistent(const LaunchParam& launchParam) const override {
    LaunchParam inferred = launchParam;
    for (Tensor& output : inferred.GetOutTensors()) output = {};
    return InferShape(inferred).Ok() &&
           TensorsEqual(launchParam.GetOutTensors(), inferred.GetOutTensors());
  }

  const KernelList& GetKernelList() const override { return kernelList_; }

  Kernel* GetKernelByName(const std::string& kernelName) const override {
    const auto found = kernelMap_.find(kernelName);
    if (found != kernelMap_.end()) return found->second->Clone();
    MKI_LOG(ERROR) << opName_ << " has no kernel called " << kernelName;
    return nullptr;
  }

  // The first kernel of a name stays.
  void AddKernel(const std::string& kernelName, const Kernel* kernel) {
    if (kernel != nullptr && kernelMap_.emplace(kernelName, kernel).second) {
      kernelList_.push_back(kernel);
    }
  }

 protected:
  virtual Status InferShapeImpl(const LaunchParam& launchParam,
                                SVector<Tensor>& outTensors) const = 0;

  std::string opName_;
  KernelList kernelList_;
  KernelMap kernelMap_;
};

}  // namespace Mki
