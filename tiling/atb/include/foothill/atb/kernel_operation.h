// The base of an ATB operation that is one launch of an MKI kernel.
#pragma once

#include <initializer_list>
#include <memory>
#include <string_view>
#include <vector>

#include "atb/operation.h"
#include "mki/kernel.h"

namespace foothill::atb {

// Logs the problem, leaves it for aclGetRecentErrMsg, and returns `code`.
FOOTHILL_API ::atb::Status Refuse(const char* who, ::atb::Status code, std::string_view problem);

FOOTHILL_API Mki::TensorDesc ToMki(const ::atb::TensorDesc& desc);
FOOTHILL_API ::atb::TensorDesc FromMki(const Mki::TensorDesc& desc);

// It checks all that does not depend on the operator. A failed Mki::Status here has one of ATB's
// codes.
class FOOTHILL_API KernelOperation : public ::atb::Operation {
 public:
  using Names = std::vector<const char*>;

  // The names are those in messages, and must outlive the object.
  KernelOperation(const char* name, Names inputs, Names outputs)
      : name_(name), inputs_(std::move(inputs)), outputs_(std::move(outputs)) {}

  const char* GetNameText() const final { return name_; }
  uint32_t GetInputNum() const final { return static_cast<uint32_t>(inputs_.size()); }
  uint32_t GetOutputNum() const final { return static_cast<uint32_t>(outputs_.size()); }

  ::atb::Status InferShape(const ::atb::SVector<::atb::TensorDesc>& inTensorDescs,
                           ::atb::SVector<::atb::TensorDesc>& outTensorDescs) const final;
  ::atb::Status Setup(const ::atb::VariantPack& variantPack, uint64_t& workspaceSize,
                      ::atb::Context* context) final;
  ::atb::Status Execute(const ::atb::VariantPack& variantPack, uint8_t* workspace,
                        uint64_t workspaceSize, ::atb::Context* context) final;

  // Setup for the C interface. It takes a tensor for each name, or more; null leaves one out.
  ::atb::Status SetupWith(std::initializer_list<const aclTensor*> inputs,
                          std::initializer_list<const aclTensor*> outputs,
                          uint64_t& workspace_bytes, ::atb::Context* context);

  uint32_t stream_id() const { return stream_id_; }
  void set_stream_id(uint32_t id) { stream_id_ = id; }

 protected:
  using Tensors = Mki::SVector<Mki::Tensor>;

  // Whether the parameters make use of the input. The others may be anything, and arrive empty.
  virtual bool Uses(size_t /*input*/) const { return true; }

  // Checks the inputs, and describes the outputs for them.
  virtual Mki::Status InferOutputs(const Tensors& inputs, Tensors& outputs) const = 0;

  // The tensors in the kernel's order, with its parameters.
  virtual Mki::LaunchParam Arrange(const Tensors& inputs, const Tensors& outputs) const = 0;

  // Checks the outputs, and gives a kernel that can serve it.
  virtual Mki::Status Choose(const Mki::LaunchParam& call,
                             std::unique_ptr<Mki::Kernel>& kernel) const = 0;

 private:
  ::atb::Status Guard(const std::function<void()>& body) const;
  Tensors Inputs(const ::atb::SVector<::atb::Tensor>& given) const;
  void Bind(const ::atb::VariantPack& pack, uint8_t* workspace, uint64_t workspace_bytes);
  void Launch(::atb::Context& context);

  const char* name_;
  Names inputs_;
  Names outputs_;
  uint32_t stream_id_ = 0;

  // From Setup. The kernel is null unless the last one succeeded.
  std::unique_ptr<Mki::Kernel> kernel_;
  const ::atb::Context* context_ = nullptr;
  Tensors in_;
  Tensors out_;

  bool bound_ = false;
  uint8_t* workspace_ = nullptr;
};

}  // namespace foothill::atb
