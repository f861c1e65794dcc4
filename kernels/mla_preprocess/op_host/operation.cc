// The MKI operation, and which entry serves which kernel class.
#include <vector>

#include "entries.h"
#include "mki_loader/op_register.h"
#include "tensor_rules.h"

namespace AtbOps::mla {
namespace {

class MlaPreprocessOperation final : public Mki::OperationBase {
 public:
  using OperationBase::OperationBase;

  int64_t GetInputNum(const Mki::Any&) const override { return kInputs; }
  int64_t GetOutputNum(const Mki::Any&) const override { return kOutputs; }

  Mki::Kernel* GetBestKernel(const Mki::LaunchParam& launch) const override {
    const Mki::Status status = CheckInputs(launch);
    MKI_CHECK(status.Ok(), status.Message(), return nullptr);
    return GetKernelByName(Call(launch).fixpipe_dequantizes() ? "MLAPreprocessKernel"
                                                              : "MLAPreprocessBF16Kernel");
  }

 private:
  Mki::Status InferShapeImpl(const Mki::LaunchParam& launch,
                             Mki::SVector<Mki::Tensor>& outputs) const override {
    const Mki::Status status = CheckInputs(launch);
    MKI_CHECK(status.Ok(), status.Message(),
              return Mki::Status::FailStatus(Mki::ERROR_INFERSHAPE_ERROR, status.Message()));
    for (const Output output : {kQ, kKvCache, kQRope, kRopeCache}) {
      outputs[output].desc = InferOutput(Call(launch), output);
    }
    return Mki::Status::OkStatus();
  }
};

// So that a class which is taken by name refuses a call that is the other's.
std::vector<uint64_t> TilingIds(bool fixpipe_dequantizes) {
  std::vector<uint64_t> ids;
  for (uint64_t id = 0; id < 2 * kKeyBFloat16; ++id) {
    if (((id & (kKeyBFloat16 | kKeyPerToken)) == 0) == fixpipe_dequantizes) ids.push_back(id);
  }
  return ids;
}

REG_OPERATION(MlaPreprocessOperation);
REG_KERNEL_ENTRY(ascend910b, MLAPreprocessKernel, MLA_preprocess_attention, TilingIds(true));
REG_KERNEL_ENTRY(ascend910b, MLAPreprocessBF16Kernel, MLA_preprocess_attention_bf16,
                 TilingIds(false));

}  // namespace
}  // namespace AtbOps::mla
