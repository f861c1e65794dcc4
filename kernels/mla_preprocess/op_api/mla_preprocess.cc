// The public operation: it puts its tensors in the kernel's order, and leaves the rest to MKI.
#include <algorithm>
#include <optional>

#include "atb/atb_acl.h"
#include "foothill/atb/kernel_operation.h"
#include "mki_loader/ops.h"
#include "tensor_rules.h"

namespace AtbOps::mla {
namespace {

using atb::infer::MlaPreprocessParam;
using foothill::atb::KernelOperation;
using foothill::atb::Refuse;

constexpr const char* kName = "MlaPreprocessOperation";

enum class Need { kAlways, kPerTensor, kSplit, kInt8Cache };

struct PublicInput {
  const char* name;
  std::optional<Input> for_kernel;
  Need need = Need::kAlways;
};

constexpr PublicInput kPublicInputs[] = {
    {"input", kX},
    {"gamma0", kGamma0},
    {"beta0", kBeta0},
    {"quantScale0", kScale0, Need::kPerTensor},
    {"quantOffset0", kOffset0, Need::kPerTensor},
    {"wdqkv", kWdqkv},
    {"deScale0", kDescale0},
    {"bias0", kBias0, Need::kPerTensor},
    {"gamma1", kGamma1},
    {"beta1", kBeta1},
    {"quantScale1", kScale1, Need::kPerTensor},
    {"quantOffset1", kOffset1, Need::kPerTensor},
    {"wuq", kWuq},
    {"deScale1", kDescale1},
    {"bias1", kBias1, Need::kPerTensor},
    {"gamma2", kGamma2},
    {"cos", kKeyCos},
    {"sin", kKeySin},
    {"wuk", kWuk},
    {"kvCache", kCache},
    {"kvCacheRope", std::nullopt, Need::kSplit},
    {"slotmapping", kSlots},
    {"ctkvScale", kKvScale, Need::kInt8Cache},
    {"qNopeScale", kQueryFactors, Need::kInt8Cache},
};
constexpr size_t kRopeCacheInput = 20;
static_assert(!kPublicInputs[kRopeCacheInput].for_kernel);

OpParam::MlaPreprocess ModesOf(uint32_t cache_mode, int32_t quant_mode) {
  return {.cacheMode = cache_mode,
          .quantMode = static_cast<OpParam::MlaPreprocess::QuantMode>(quant_mode)};
}

KernelOperation::Names InputNames() {
  KernelOperation::Names names;
  for (const PublicInput& input : kPublicInputs) names.push_back(input.name);
  return names;
}

KernelOperation::Names OutputNames(const OpParam::MlaPreprocess& modes) {
  if (modes.cacheMode == MlaPreprocessParam::KVCACHE) return {"qOut0", "kvCacheOut0"};
  return {"qOut0", "kvCacheOut0", "qOut1", "kvCacheOut1"};
}

// A count that does not fit becomes one that the rules refuse.
uint32_t Leading(const Mki::Tensor& tensor) {
  return static_cast<uint32_t>(std::min<int64_t>(tensor.desc.dims[0], UINT32_MAX));
}

class PublicOperation final : public KernelOperation {
 public:
  explicit PublicOperation(const OpParam::MlaPreprocess& modes)
      : KernelOperation(kName, InputNames(), OutputNames(modes)), modes_(modes) {}

  const OpParam::MlaPreprocess& modes() const { return modes_; }

 private:
  bool Uses(size_t input) const override {
    switch (kPublicInputs[input].need) {
      case Need::kPerTensor:
        return modes_.quantMode == OpParam::MlaPreprocess::QuantMode::PER_TENSOR_ASYMM_QUANT;
      case Need::kSplit:
        return modes_.cacheMode != MlaPreprocessParam::KVCACHE;
      case Need::kInt8Cache:
        return modes_.cacheMode == MlaPreprocessParam::INT8_NZCACHE;
      default:
        return true;
    }
  }

  Mki::LaunchParam Arrange(const Tensors& inputs, const Tensors& outputs) const override {
    Mki::LaunchParam launch;
    Tensors& arranged = launch.GetInTensors();
    arranged.resize(kInputs);
    for (size_t i = 0; i < inputs.size(); ++i) {
      if (const auto place = kPublicInputs[i].for_kernel) arranged[*place] = inputs[i];
    }
    arranged[kQuerySin] = arranged[kKeySin];
    arranged[kQueryCos] = arranged[kKeyCos];
    launch.GetOutTensors() = outputs;
    launch.GetOutTensors().resize(kOutputs);

    OpParam::MlaPreprocess param = modes_;
    param.N = Leading(arranged[kX]);
    param.headNum = Leading(arranged[kWuk]);
    launch.SetParam(param);
    return launch;
  }

  Mki::Status InferOutputs(const Tensors& inputs, Tensors& outputs) const override {
    const Mki::LaunchParam launch = Arrange(inputs, outputs);
    const Call call(launch);
    // The kernel would take ND too, but the device's public operation does not.
    for (const auto& [name, weights] : {std::pair("wdqkv", kWdqkv), std::pair("wuq", kWuq)}) {
      if (call[weights].format == Mki::TENSOR_FORMAT_FRACTAL_NZ) continue;
      return Mki::Status::FailStatus(atb::ERROR_INVALID_TENSOR_INI_MATCH,
                                     std::string(name) + " has the format " +
                                         NameOf(call[weights].format) +
                                         ", but must have fractal_nz");
    }
    if (Mki::Status status = CheckInputs(launch); !status.Ok()) return status;
    for (size_t i = 0; i < outputs.size(); ++i) {
      outputs[i].desc = InferOutput(call, static_cast<Output>(i));
    }
    if (call.joined()) return Mki::Status::OkStatus();
    outputs[kRopeCache].desc = inputs[kRopeCacheInput].desc;
    return CheckRopeCache(call, "kvCacheRope", inputs[kRopeCacheInput].desc);
  }

  Mki::Status Choose(const Mki::LaunchParam& launch,
                     std::unique_ptr<Mki::Kernel>& kernel) const override {
    if (Mki::Status status = CheckOutputs(Call(launch)); !status.Ok()) return status;
    kernel.reset(Mki::Ops::Instance().GetOperationByName(kName)->GetBestKernel(launch));
    if (kernel != nullptr) return Mki::Status::OkStatus();
    return Mki::Status::FailStatus(atb::ERROR_INTERNAL_ERROR, "no kernel class is registered");
  }

  OpParam::MlaPreprocess modes_;
};

}  // namespace
}  // namespace AtbOps::mla

using namespace AtbOps::mla;

template <>
atb::Status atb::CreateOperation(const infer::MlaPreprocessParam& opParam, Operation** operation) {
  if (operation == nullptr) return Refuse(kName, ERROR_INVALID_PARAM, "operation is null");
  if (std::ranges::any_of(opParam.rsv, std::identity())) {
    return Refuse(kName, ERROR_INVALID_PARAM, "rsv is not zero");
  }
  const auto modes = ModesOf(opParam.cacheMode, opParam.quantMode);
  if (const Mki::Status status = CheckModes(modes); !status.Ok()) {
    return Refuse(kName, status.Code(), status.Message());
  }
  *operation = new PublicOperation(modes);
  return NO_ERROR;
}

atb::Status AtbMLAPreprocessGetWorkspaceSize(
    const aclTensor* input, const aclTensor* gamma0, const aclTensor* beta0,
    const aclTensor* quantScale0, const aclTensor* quantOffset0, const aclTensor* wdqkv,
    const aclTensor* deScale0, const aclTensor* bias0, const aclTensor* gamma1,
    const aclTensor* beta1, const aclTensor* quantScale1, const aclTensor* quantOffset1,
    const aclTensor* wuq, const aclTensor* deScale1, const aclTensor* bias1,
    const aclTensor* gamma2, const aclTensor* cos, const aclTensor* sin, const aclTensor* wuk,
    const aclTensor* kvCache, const aclTensor* kvCacheRope, const aclTensor* slotmapping,
    const aclTensor* ctkvScale, const aclTensor* qNopeScale, uint32_t /*wdqDim*/,
    uint32_t /*qRopeDim*/, uint32_t /*kRopeDim*/, float /*epsilon*/, uint32_t /*qRotaryCoeff*/,
    uint32_t /*kRotaryCoeff*/, bool /*transposeWdq*/, bool /*transposeWuq*/, bool /*transposeWuk*/,
    uint8_t cacheMode, uint16_t quantMode, aclTensor* qOut0, aclTensor* kvCacheOut0,
    aclTensor* qOut1, aclTensor* kvCacheOut1, uint64_t* workspaceSize, atb::Operation** op,
    atb::Context* context) {
  if (op == nullptr) return Refuse(__func__, atb::ERROR_INVALID_OPERATION_ADDR, "op is null");
  if (workspaceSize == nullptr) {
    return Refuse(__func__, atb::ERROR_INVALID_PARAM, "workspaceSize is null");
  }
  if (*op == nullptr) {
    const MlaPreprocessParam param{.cacheMode = MlaPreprocessParam::CacheMode{cacheMode},
                                   .quantMode = MlaPreprocessParam::QuantMode{quantMode}};
    if (const atb::Status status = atb::CreateOperation(param, op)) return status;
  }
  auto* operation = dynamic_cast<PublicOperation*>(*op);
  if (operation == nullptr || operation->modes() != ModesOf(cacheMode, quantMode)) {
    return Refuse(__func__, atb::ERROR_INVALID_PARAM,
                  "*op must be null, or this operator's with the same cacheMode and quantMode");
  }
  return operation->SetupWith(
      {input,  gamma0, beta0,       quantScale0,  quantOffset0, wdqkv,       deScale0,  bias0,
       gamma1, beta1,  quantScale1, quantOffset1, wuq,          deScale1,    bias1,     gamma2,
       cos,    sin,    wuk,         kvCache,      kvCacheRope,  slotmapping, ctkvScale, qNopeScale},
      {qOut0, kvCacheOut0, qOut1, kvCacheOut1}, *workspaceSize, context);
}

atb::Status AtbMLAPreprocess(void* workspace, uint64_t workspaceSize, atb::Operation* op,
                             atb::Context* context) {
  if (op == nullptr) return Refuse(__func__, atb::ERROR_INVALID_OPERATION_ADDR, "op is null");
  return op->Execute({}, static_cast<uint8_t*>(workspace), workspaceSize, context);
}
