// Registers a class for each of the kernel's entries. They tile alike.
#include "atbops/params/params.h"
#include "mixkernels/utils/common.h"
#include "tiling/mla_preprocess_tiling.h"
#include "tiling/mla_preprocess_tilingdata.h"

namespace AtbOps {
namespace {

class TiledForMla final : public Mki::KernelBase {
 public:
  using KernelBase::KernelBase;

  bool CanSupport(const Mki::LaunchParam& call) const override {
    return call.GetParam().Type() == typeid(OpParam::MlaPreprocess);
  }

  uint64_t GetTilingSize(const Mki::LaunchParam&) const override { return sizeof(MlaTilingData); }

 private:
  Mki::Status InitImpl(const Mki::LaunchParam& call) override {
    constexpr int64_t kSyncArgument = 0;
    kernelInfo_.SetHwsyncIdx(kSyncArgument);
    return GetMLAProprecessTiling(call, kernelInfo_);
  }
};

using MLAPreprocessKernel = TiledForMla;
using MLAPreprocessBF16Kernel = TiledForMla;

REG_KERNEL_BASE(MLAPreprocessKernel);
REG_KERNEL_BASE(MLAPreprocessBF16Kernel);

}  // namespace
}  // namespace AtbOps
