// The vendor's file of kernel classes is linked in place of op_host/kernel_classes.cc.
#include <gmock/gmock.h>

#include "atbops/params/params.h"
#include "mki/utils/platform/platform_info.h"
#include "mki_loader/ops.h"
#include "step.h"

namespace mla_test {
namespace {

using Param = AtbOps::OpParam::MlaPreprocess;

Mki::LaunchParam LaunchOf(const Case& c, Step& step) {
  Mki::LaunchParam launch = step.KernelTensors();
  launch.SetParam(Param{static_cast<uint32_t>(c.tokens), static_cast<uint32_t>(c.heads),
                        static_cast<uint32_t>(c.cache_mode), Param::QuantMode{c.per_token}});
  return launch;
}

Mki::Status InitAndRun(Mki::Kernel& kernel, const Mki::LaunchParam& launch, Step& step) {
  if (Mki::Status status = kernel.Init(launch); !status.Ok()) return status;
  Mki::RunInfo run;
  run.SetStream(Stream());
  run.SetScratchDeviceAddr(step.Allocate(kernel.GetKernelInfo().GetTotalScratchSize()));
  return kernel.Run(launch, run);
}

TEST(Seed, BothKernelClassesRun) {
  const Mki::Operation* operation =
      Mki::Ops::Instance().GetOperationByName("MlaPreprocessOperation");
  ASSERT_EQ(operation->GetKernelList().size(), 2u);
  const struct {
    Case c;
    const char* kernel;
    uint64_t tiling_id;
  } rows[] = {
      {{Type::kHalf, false, 0, 3}, "MLAPreprocessKernel", 24},
      {{Type::kHalf, false, 2, 3, 3, true, 128, false}, "MLAPreprocessKernel", 68},
      {{Type::kHalf, true, 1, 3}, "MLAPreprocessBF16Kernel", 57},
      {{Type::kBFloat16, false, 3, 3, 3, true}, "MLAPreprocessBF16Kernel", 252},
  };
  for (const auto& [c, name, tiling_id] : rows) {
    SCOPED_TRACE(c);
    Step step(c);
    const Mki::LaunchParam launch = LaunchOf(c, step);
    EXPECT_TRUE(operation->IsConsistent(launch));
    const std::unique_ptr<Mki::Kernel> kernel(operation->GetBestKernel(launch));
    ASSERT_NE(kernel, nullptr);
    EXPECT_EQ(kernel->GetName(), name);
    // The product's own class has another name.
    const Mki::Kernel& object = *kernel;
    EXPECT_THAT(typeid(object).name(), ::testing::HasSubstr(name));
    EXPECT_EQ(kernel->GetType(), Mki::KERNEL_TYPE_MIX_AIC);

    ASSERT_TRUE(RunsCleanly([&] { return InitAndRun(*kernel, launch, step).Code(); }));
    EXPECT_TRUE(step.MatchesReference());
    const Mki::KernelInfo& info = kernel->GetKernelInfo();
    EXPECT_EQ(info.GetHwsyncIdx(), 0);
    EXPECT_EQ(info.GetTilingId(), tiling_id);
    EXPECT_EQ(info.GetBlockDim(),
              Mki::PlatformInfo::Instance().GetCoreNum(Mki::CoreType::CORE_TYPE_CUBE));
  }
}

TEST(Seed, ServesThePublicEntry) {
  for (const Type type : {Type::kHalf, Type::kBFloat16}) {
    Step step({type});
    ASSERT_TRUE(RunsCleanly([&] { return step.Queue(); }));
    EXPECT_TRUE(step.MatchesReference());
  }
}

TEST(Seed, RefusesOtherParametersAndTheOtherClassesCall) {
  const Case c{Type::kBFloat16};
  Step step(c);
  Mki::LaunchParam launch = LaunchOf(c, step);
  const std::unique_ptr<Mki::Kernel> kernel(
      Mki::Ops::Instance().GetKernelInstance("MLAPreprocessKernel"));
  ::testing::internal::CaptureStderr();
  EXPECT_EQ(InitAndRun(*kernel, launch, step).Code(), Mki::ERROR_LAUNCH_KERNEL_ERROR);
  launch.SetParam(42);
  EXPECT_EQ(InitAndRun(*kernel, launch, step).Code(), Mki::ERROR_INVALID_VALUE);
  EXPECT_THAT(::testing::internal::GetCapturedStderr(), ::testing::HasSubstr("CanSupport refused"));
  EXPECT_TRUE(step.IsUntouched());
}

}  // namespace
}  // namespace mla_test
