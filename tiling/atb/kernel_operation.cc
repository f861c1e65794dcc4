#include "foothill/atb/kernel_operation.h"

#include <algorithm>

#include "atb/utils.h"
#include "tiling/aclnn/objects.h"

namespace foothill::atb {
namespace {

using namespace ::atb;

void Require(const Mki::Status& status) {
  if (!status.Ok()) throw acl::Refusal{status.Code(), status.Message()};
}

void CheckCount(const char* what, size_t given, size_t expected) {
  if (given != expected) {
    acl::Refuse(ERROR_INVALID_IN_TENSOR_NUM, "it takes %d %s, not %d", expected, what, given);
  }
}

Mki::Tensor Convert(const char* name, const Tensor& tensor) {
  const uint64_t rank = tensor.desc.shape.dimNum;
  if (rank == 0) acl::Refuse(ERROR_INVALID_TENSOR_DIM, "%s is missing, or has no dimensions", name);
  if (rank > MAX_DIM) {
    acl::Refuse(ERROR_INVALID_TENSOR_DIM, "%s has %d dimensions, of at most %d", name, rank,
                MAX_DIM);
  }
  Mki::Tensor converted{ToMki(tensor.desc), tensor.deviceData, tensor.dataSize, tensor.hostData};
  if (Utils::GetTensorSize(tensor) == 0) {
    acl::Refuse(ERROR_INVALID_TENSOR_SIZE, "%s is %s, which has no size", name,
                converted.ToString());
  }
  return converted;
}

Tensor FromHandle(const char* name, const aclTensor* handle) {
  if (handle == nullptr) return {};
  std::shared_ptr<const aclnn::Tensor> source;
  try {
    source = aclnn::kTensors.Get(handle, name);
  } catch (acl::Refusal& refusal) {
    refusal.code = ERROR_INVALID_PARAM;
    throw;
  }
  const aclnn::Layout& layout = source->layout;
  Tensor tensor{{layout.type, layout.format, {{}, layout.shape.size()}}};
  if (layout.shape.size() > MAX_DIM) return tensor;
  std::ranges::copy(layout.shape, tensor.desc.shape.dims);

  Mki::TensorDesc strided = ToMki(tensor.desc);
  strided.strides.assign(layout.strides.begin(), layout.strides.end());
  if (!strided.IsContiguous()) acl::Refuse(ERROR_INVALID_PARAM, "%s is not contiguous", name);
  tensor.dataSize = Utils::GetTensorSize(tensor);
  if (auto* storage = static_cast<std::byte*>(source->storage.load())) {
    tensor.deviceData = storage + layout.offset * Mki::GetTensorElementSize(strided.dtype);
  }
  return tensor;
}

// `now` has the addresses to use, and `before` the descriptions that the kernel was tiled for.
void CheckBinding(const KernelOperation::Names& names, const Mki::SVector<Mki::Tensor>& now,
                  const Mki::SVector<Mki::Tensor>& before) {
  for (size_t i = 0; i < names.size(); ++i) {
    const Mki::TensorDesc& desc = before[i].desc;
    if (desc.dims.empty()) continue;
    if (now[i].desc.dtype != desc.dtype || now[i].desc.format != desc.format ||
        now[i].desc.dims != desc.dims) {
      acl::Refuse(ERROR_INVALID_PARAM, "%s is %s, but was %s in Setup", names[i], now[i].ToString(),
                  desc.ToString());
    }
    if (now[i].data == nullptr) acl::Refuse(ERROR_INVALID_PARAM, "%s has no device data", names[i]);
    if (const uint64_t bytes = Utils::GetTensorSize(FromMki(desc)); now[i].dataSize < bytes) {
      acl::Refuse(ERROR_INVALID_PARAM, "%s has a dataSize of %d, but its shape takes %d bytes",
                  names[i], now[i].dataSize, bytes);
    }
  }
}

Mki::SVector<Mki::Tensor> Outputs(const KernelOperation::Names& names,
                                  const SVector<Tensor>& given) {
  CheckCount("outputs", given.size(), names.size());
  Mki::SVector<Mki::Tensor> outputs;
  for (size_t i = 0; i < names.size(); ++i) outputs.push_back(Convert(names[i], given[i]));
  return outputs;
}

}  // namespace

Status Refuse(const char* who, Status code, std::string_view problem) {
  MKI_LOG(ERROR) << who << ": " << problem;
  return acl::RecordError(who, code, std::string(problem));
}

Mki::TensorDesc ToMki(const TensorDesc& desc) {
  Mki::TensorDesc converted{static_cast<Mki::TensorDType>(desc.dtype),
                            static_cast<Mki::TensorFormat>(desc.format)};
  converted.dims.assign(desc.shape.dims,
                        desc.shape.dims + std::min<uint64_t>(desc.shape.dimNum, MAX_DIM));
  return converted;
}

TensorDesc FromMki(const Mki::TensorDesc& desc) {
  TensorDesc converted{static_cast<aclDataType>(desc.dtype), static_cast<aclFormat>(desc.format)};
  converted.shape.dimNum = std::min<uint64_t>(desc.dims.size(), MAX_DIM);
  std::copy_n(desc.dims.begin(), converted.shape.dimNum, converted.shape.dims);
  return converted;
}

Status KernelOperation::InferShape(const SVector<TensorDesc>& inTensorDescs,
                                   SVector<TensorDesc>& outTensorDescs) const {
  return Guard([&] {
    SVector<Tensor> given;
    for (const TensorDesc& desc : inTensorDescs) given.push_back({desc});
    Tensors outputs(outputs_.size());
    Require(InferOutputs(Inputs(given), outputs));
    outTensorDescs.clear();
    for (const Mki::Tensor& output : outputs) outTensorDescs.push_back(FromMki(output.desc));
  });
}

Status KernelOperation::Setup(const VariantPack& variantPack, uint64_t& workspaceSize,
                              Context* context) {
  kernel_ = nullptr;
  bound_ = false;
  return Guard([&] {
    in_ = Inputs(variantPack.inTensors);
    out_ = Outputs(outputs_, variantPack.outTensors);
    Tensors inferred(out_.size());
    Require(InferOutputs(in_, inferred));
    const Mki::LaunchParam call = Arrange(in_, out_);
    std::unique_ptr<Mki::Kernel> kernel;
    Require(Choose(call, kernel));
    if (context == nullptr) acl::Refuse(ERROR_INVALID_PARAM, "context is null");
    if (const Mki::Status status = kernel->Init(call); !status.Ok()) {
      acl::Refuse(ERROR_INTERNAL_ERROR, "%s", status.Message());
    }
    workspaceSize = kernel->GetKernelInfo().GetTotalScratchSize();
    kernel_ = std::move(kernel);
    context_ = context;
  });
}

Status KernelOperation::SetupWith(std::initializer_list<const aclTensor*> inputs,
                                  std::initializer_list<const aclTensor*> outputs,
                                  uint64_t& workspace_bytes, Context* context) {
  kernel_ = nullptr;
  VariantPack pack;
  const Status status = Guard([&] {
    for (size_t i = 0; i < std::min(inputs.size(), inputs_.size()); ++i) {
      pack.inTensors.push_back(FromHandle(inputs_[i], Uses(i) ? inputs.begin()[i] : nullptr));
    }
    for (size_t i = 0; i < std::min(outputs.size(), outputs_.size()); ++i) {
      pack.outTensors.push_back(FromHandle(outputs_[i], outputs.begin()[i]));
    }
  });
  return status != NO_ERROR ? status : Setup(pack, workspace_bytes, context);
}

Status KernelOperation::Execute(const VariantPack& variantPack, uint8_t* workspace,
                                uint64_t workspaceSize, Context* context) {
  return Guard([&] {
    if (kernel_ == nullptr) acl::Refuse(ERROR_INVALID_PARAM, "Setup has not succeeded");
    if (context != context_) acl::Refuse(ERROR_INVALID_PARAM, "context is not the one of Setup");
    const ExecuteType type = context->GetExecuteType();
    if (type != EXECUTE_LAUNCH) Bind(variantPack, workspace, workspaceSize);
    if (type != EXECUTE_PRELAUNCH) Launch(*context);
  });
}

Status KernelOperation::Guard(const std::function<void()>& body) const {
  try {
    body();
    return NO_ERROR;
  } catch (const acl::Refusal& refusal) {
    return Refuse(name_, refusal.code, refusal.message);
  } catch (const std::bad_alloc&) {
    return Refuse(name_, ERROR_OUT_OF_HOST_MEMORY, "the host is out of memory");
  }
}

KernelOperation::Tensors KernelOperation::Inputs(const SVector<Tensor>& given) const {
  CheckCount("inputs", given.size(), inputs_.size());
  Tensors inputs(inputs_.size());
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (Uses(i)) inputs[i] = Convert(inputs_[i], given[i]);
  }
  return inputs;
}

void KernelOperation::Bind(const VariantPack& pack, uint8_t* workspace, uint64_t workspace_bytes) {
  bound_ = false;
  const uint64_t needed = kernel_->GetKernelInfo().GetTotalScratchSize();
  if (workspace_bytes < needed) {
    acl::Refuse(ERROR_INVALID_PARAM, "workspaceSize is %d, but Setup asked for %d bytes",
                workspace_bytes, needed);
  }
  if (needed > 0 && workspace == nullptr) acl::Refuse(ERROR_INVALID_PARAM, "workspace is null");
  const bool as_before = pack.inTensors.empty() && pack.outTensors.empty();
  Tensors inputs = as_before ? in_ : Inputs(pack.inTensors);
  Tensors outputs = as_before ? out_ : Outputs(outputs_, pack.outTensors);
  CheckBinding(inputs_, inputs, in_);
  CheckBinding(outputs_, outputs, out_);
  in_ = std::move(inputs);
  out_ = std::move(outputs);
  workspace_ = workspace;
  bound_ = true;
}

void KernelOperation::Launch(Context& context) {
  if (!bound_) acl::Refuse(ERROR_INVALID_PARAM, "EXECUTE_LAUNCH must follow EXECUTE_PRELAUNCH");
  const std::vector<aclrtStream> streams = context.GetExecuteStreams();
  if (stream_id_ >= streams.size() || streams[stream_id_] == nullptr) {
    acl::Refuse(ERROR_INVALID_PARAM, "the context has no stream %d; call SetExecuteStream",
                stream_id_);
  }
  Mki::RunInfo run;
  run.SetStream(streams[stream_id_]);
  run.SetScratchDeviceAddr(workspace_);
  if (const Mki::Status status = kernel_->Run(Arrange(in_, out_), run); !status.Ok()) {
    acl::Refuse(ERROR_RT_FAIL, "%s", status.Message());
  }
}

}  // namespace foothill::atb
