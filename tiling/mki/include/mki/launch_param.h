// The parameters and tensors of one call of an operator.
#pragma once

#include <string>

#include "mki/tensor.h"
#include "mki/utils/any/any.h"
#include "mki/utils/stringify/stringify.h"

namespace Mki {

class LaunchParam {
 public:
  void Reset() { *this = {}; }

  void SetParam(const Any& param) { param_ = param; }
  const Any& GetParam() const { return param_; }
  Any& GetParam() { return param_; }
  template <class T>
  const T& GetParam() const {
    return param_.Cast<T>();
  }
  template <class T>
  T& GetParam() {
    return param_.Cast<T>();
  }

  void AddInTensor(const Tensor& tensor) { inputs_.push_back(tensor); }
  size_t GetInTensorCount() const { return inputs_.size(); }
  const Tensor& GetInTensor(size_t index) const { return inputs_[index]; }
  Tensor& GetInTensor(size_t index) { return inputs_[index]; }
  const SVector<Tensor>& GetInTensors() const { return inputs_; }
  SVector<Tensor>& GetInTensors() { return inputs_; }

  void AddOutTensor(const Tensor& tensor) { outputs_.push_back(tensor); }
  size_t GetOutTensorCount() const { return outputs_.size(); }
  const Tensor& GetOutTensor(size_t index) const { return outputs_[index]; }
  Tensor& GetOutTensor(size_t index) { return outputs_[index]; }
  const SVector<Tensor>& GetOutTensors() const { return outputs_; }
  SVector<Tensor>& GetOutTensors() { return outputs_; }

  std::string ToString() const {
    std::string text = Stringify::ToString(param_);
    for (const Tensor& tensor : inputs_) text += "\nin: " + tensor.ToString();
    for (const Tensor& tensor : outputs_) text += "\nout: " + tensor.ToString();
    return text;
  }

 private:
  Any param_;
  SVector<Tensor> inputs_;
  SVector<Tensor> outputs_;
};

}  // namespace Mki
