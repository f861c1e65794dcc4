#include <gmock/gmock.h>

#include <atomic>

#include "ascendc/host_api/tiling/template_argument.h"
#include "graph/c_types.h"
#include "kernel_operator.h"
#include "tikicpulib.h"

namespace {

using ::testing::HasSubstr;
using ::testing::internal::CaptureStderr;
using ::testing::internal::GetCapturedStderr;

struct Part {
  int32_t low;
  int32_t high;
};

struct Tiling {
  int64_t length;
  Part part;
  int16_t steps[3];
};

__global__ __aicore__ void ReadsTiling(int64_t* out, GM_ADDR data) {
  REGISTER_TILING_DEFAULT(Tiling);
  REGISTER_TILING_FOR_TILINGKEY("TILING_KEY_VAR == 2", Part);
  if (TILING_KEY_IS(1)) {
    GET_TILING_DATA(tiling, data);
    *out = tiling.length;
  } else if (TILING_KEY_IS(2)) {
    GET_TILING_DATA_WITH_STRUCT(Part, first, data);
    GET_TILING_DATA_MEMBER(Tiling, part, part, data);
    *out = first.low + part.high;
  } else if (TILING_KEY_LIST(3, 4)) {
    GET_TILING_DATA_PTR_WITH_STRUCT(Tiling, tiling, data);
    COPY_TILING_WITH_STRUCT(Part, tiling->part, by_value);
    COPY_TILING_WITH_STRUCT(Part, &tiling->part, by_pointer);
    COPY_TILING_WITH_ARRAY(int16_t, 3, tiling->steps, steps);
    *out = by_value->low + by_pointer->high + (*steps)[2];
  }
}

TEST(IcpuRun, GivesTheKernelItsKeyAndTilingEvenFromTheHostsStack) {
  Tiling tiling{1000, {20, 300}, {1, 2, 4}};
  AscendC::SetKernelMode(KernelMode::AIV_MODE);
  const std::pair<uint64_t, int64_t> cases[] = {{1, 1000}, {2, 1300}, {4, 324}, {5, -1}};
  for (const auto& [key, expected] : cases) {
    int64_t out = -1;
    ICPU_SET_TILING_KEY(key);
    ICPU_RUN_KF(ReadsTiling, 1, &out, reinterpret_cast<uint8_t*>(&tiling));
    EXPECT_EQ(out, expected) << "key " << key;
  }
}

TEST(IcpuRun, RunsTheCoresOfItsMode) {
  const std::tuple<KernelMode, int, int> cases[] = {{KernelMode::MIX_MODE, 4, 8},
                                                    {KernelMode::AIC_MODE, 4, 0},
                                                    {KernelMode::AIV_MODE, 0, 4},
                                                    {KernelMode::MIX_AIC_1_1, 4, 4}};
  for (const auto& [mode, cubes, vectors] : cases) {
    std::atomic<int> counts[2] = {};
    const auto count = [&](Part own) { counts[g_coreType == AscendC::AIV] += ++own.low; };
    AscendC::SetKernelMode(mode);
    ICPU_RUN_KF(count, 4, Part{});
    EXPECT_EQ(counts[0], cubes);
    EXPECT_EQ(counts[1], vectors);
  }
}

TEST(IcpuRun, GivesEachCallAZeroedSystemWorkspace) {
  int sum = 0;
  const auto kernel = [&] { sum += ++GetSysWorkSpacePtr()[AscendC::RESERVED_WORKSPACE - 1]; };
  AscendC::SetKernelMode(KernelMode::AIV_MODE);
  ICPU_RUN_KF(kernel, 1);
  ICPU_RUN_KF(kernel, 1);
  EXPECT_EQ(sum, 2);
}

void Overruns(GM_ADDR memory) {
  AscendC::GlobalTensor<uint8_t> global;
  global.SetGlobalBuffer(memory);
  AscendC::DataCopy(AscendC::LocalTensor<uint8_t>(AscendC::TPosition::VECIN, 0, 256), global, 256);
}

TEST(GmAlloc, GivesAnEmptyTensorAnAddress) {
  void* memory = AscendC::GmAlloc(0);
  EXPECT_NE(memory, nullptr);
  AscendC::GmFree(memory);
}

TEST(GmAlloc, IsZeroedAndBounded) {
  auto* memory = static_cast<uint8_t*>(AscendC::GmAlloc(64));
  EXPECT_EQ(std::count(memory, memory + 64, 0), 64);
  AscendC::SetKernelMode(KernelMode::AIV_MODE);
  CaptureStderr();
  ICPU_RUN_KF(Overruns, 1, memory);
  EXPECT_THAT(GetCapturedStderr(), ::testing::ContainsRegex("out-of-bounds.*kernel Overruns,"));
  AscendC::GmFree(memory);
  CaptureStderr();
  AscendC::GmFree(memory);
  EXPECT_THAT(GetCapturedStderr(), HasSubstr("already free"));
}

TEST(IcpuRun, RefusesZeroBlocksAloud) {
  CaptureStderr();
  ICPU_RUN_KF(Overruns, 0, nullptr);
  EXPECT_THAT(GetCapturedStderr(), HasSubstr("65535"));
}

ASCENDC_TPL_ARGS_DECL(Listed, ASCENDC_TPL_DATATYPE_DECL(kType, C_DT_BF16, ASCENDC_TPL_INPUT(0)),
                      ASCENDC_TPL_UINT_DECL(kMode, ASCENDC_TPL_2_BW, ASCENDC_TPL_UI_LIST, 0, 3));
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_DATATYPE_SEL(kType, C_DT_BF16),
                                     ASCENDC_TPL_UINT_SEL(kMode, ASCENDC_TPL_UI_LIST, 3)), );

template <int kType, int kMode>
__global__ __aicore__ void Listed(int* out) {
  *out = kType == DT_BF16 ? kMode : -1;
}

TEST(TemplateArguments, LeaveAKernelToBeLaunchedByName) {
  int out = 0;
  const auto kernel = Listed<C_DT_BF16, 3>;
  AscendC::SetKernelMode(KernelMode::AIV_MODE);
  ICPU_RUN_KF(kernel, 1, &out);
  AscendC::SetKernelMode(KernelMode::MIX_MODE);
  EXPECT_EQ(out, 3);
}

}  // namespace
