// context_ascendc: Ascend C's builder of contexts, and its way to find a tiling function.
#include <gmock/gmock.h>

#include <cstdio>
#include <fstream>

#include "register/op_impl_registry.h"
#include "tiling/context/context_builder.h"
#include "tiling/platform/platform_ascendc.h"
#include "utils/log/asc_cpu_log.h"

namespace {

using context_ascendc::ContextBuilder;
using ::testing::HasSubstr;
constexpr ge::Format kNd = ge::FORMAT_ND;

gert::StorageShape Row(int64_t length) { return {{length}, {length}}; }

ge::graphStatus OneBlockForEachCore(gert::TilingContext* context) {
  const platform_ascendc::PlatformAscendC chip(context->GetPlatformInfo());
  *context->GetTilingData<int64_t>() = context->GetDynamicInputShape(1, 1)->GetStorageShape()[0];
  return context->SetBlockDim(chip.GetCoreNumAiv());
}
IMPL_OP_OPTILING(Spread).Tiling(OneBlockForEachCore);

TEST(AscendcBuilder, MakesAContextThatOutlivesIt) {
  const auto holder = ContextBuilder()
                          .NodeIoNum(2, 1)
                          .IrInstanceNum({1, 2})
                          .SetOpNameType("first", "Spread")
                          .AddInputTd(2, ge::DT_INT8, kNd, kNd, Row(30))
                          .AddInputTd(0, ge::DT_FLOAT, kNd, kNd, Row(10))
                          .AddInputTd(1, ge::DT_INT8, kNd, kNd, Row(20))
                          .AddOutputTd(0, ge::DT_BF16, kNd, ge::FORMAT_FRACTAL_NZ, Row(40))
                          .AddAttr("count", 3)
                          .AddAttr("mode", "floor")
                          .AddAttr("axes", std::vector<int64_t>{4, 5})
                          .AddPlatformInfo("Ascend910B4")
                          .BuildTilingContext();
  ASSERT_NE(holder, nullptr);
  auto* const context = holder->GetContext<gert::TilingContext>();
  EXPECT_STREQ(holder->MutableComputeNodeInfo()->GetNodeName(), "first");
  EXPECT_EQ(context->GetOutputDesc(0)->GetStorageFormat(), ge::FORMAT_FRACTAL_NZ);
  EXPECT_EQ(*context->GetAttrs()->GetInt(0), 3);
  EXPECT_STREQ(context->GetAttrs()->GetStr(1), "floor");
  EXPECT_EQ(context->GetAttrs()->GetListInt(2)->GetData()[1], 5);

  const context_ascendc::TilingFunc tile =
      context_ascendc::OpTilingRegistry().GetTilingFunc("Spread");
  ASSERT_NE(tile, nullptr);
  EXPECT_EQ(tile(context), ge::GRAPH_SUCCESS);
  EXPECT_EQ(context->GetBlockDim(), 40U);
  EXPECT_EQ(*context->GetTilingData<int64_t>(), 30);
}

TEST(AscendcBuilder, CopiesValuesFromMemoryOrAFile) {
  const std::string path = testing::TempDir() + "ascendc_builder_values.bin";
  std::ofstream(path, std::ios::binary) << "\r\n\x1a ";
  float values[] = {1.0F, -2.5F};
  ContextBuilder builder;
  builder.NodeIoNum(4, 0)
      .AddInputTd(0, ge::DT_FLOAT, kNd, kNd, Row(2), values)
      .AddInputTd(1, ge::DT_FLOAT16, kNd, kNd, Row(2), values)
      .AddInputTd(2, ge::DT_BF16, kNd, kNd, Row(2), values)
      .AddInputTd(3, ge::DT_UINT16, kNd, kNd, Row(2), path.c_str());
  values[1] = 0;
  const auto holder = builder.BuildTilingContext();
  ASSERT_NE(holder, nullptr);
  const auto& context = *holder->GetContext<gert::TilingContext>();
  EXPECT_EQ(context.GetInputTensor(0)->GetData<float>()[1], -2.5F);
  EXPECT_EQ(context.GetInputTensor(1)->GetData<uint16_t>()[1], 0xC100);
  EXPECT_EQ(context.GetInputTensor(2)->GetData<uint16_t>()[1], 0xC020);
  EXPECT_EQ(context.GetInputTensor(3)->GetData<uint16_t>()[1], 0x201A);

  for (const int64_t length : {1, 3}) {
    const foothill::tiling::ErrorCapture errors;
    ContextBuilder wrong;
    wrong.NodeIoNum(1, 0).AddInputTd(0, ge::DT_UINT16, kNd, kNd, Row(length), path);
    EXPECT_EQ(wrong.BuildTilingContext(), nullptr);
    EXPECT_THAT(errors.text(), HasSubstr("exactly the " + std::to_string(2 * length) + " bytes"));
  }
  std::remove(path.c_str());
}

TEST(AscendcBuilder, FillsTheSlotsOfAParseFunction) {
  fe::PlatFormInfos platform;
  int info = 0;
  const auto holder =
      ContextBuilder().Inputs({nullptr, &platform}).Outputs({&info}).BuildKernelRunContext();
  ASSERT_NE(holder, nullptr);
  EXPECT_EQ(holder->GetContext<gert::TilingParseContext>()->GetPlatformInfo(), &platform);
  EXPECT_EQ(holder->GetContext<gert::TilingParseContext>()->GetCompiledInfo<int>(), &info);
}

TEST(AscendcBuilder, SaysWhatItRefuses) {
  const foothill::tiling::ErrorCapture errors;
  const auto expect_refused = [&](ContextBuilder& builder, const char* reason) {
    EXPECT_EQ(builder.BuildTilingContext(), nullptr) << reason;
    EXPECT_THAT(errors.text(), HasSubstr(reason));
  };
  expect_refused(ContextBuilder().AddAttr("a", 1), "call NodeIoNum");
  expect_refused(ContextBuilder().NodeIoNum(1, 0), "has 1 inputs, but the builder was given 0");
  expect_refused(ContextBuilder().NodeIoNum(0, 1).AddOutputTd(-1, ge::DT_INT8, kNd, kNd, Row(1)),
                 "AddOutputTd has index -1 where 0 comes next");
  expect_refused(ContextBuilder().NodeIoNum(0, 0).AddAttr("a", 1).AddAttr("a", true),
                 "a is added twice");
  expect_refused(ContextBuilder().NodeIoNum(0, 0).AddPlatformInfo("Ascend1"),
                 "Ascend1 is not modelled");
  expect_refused(
      ContextBuilder().NodeIoNum(1, 0).AddInputTd(0, ge::DT_INT8, kNd, kNd, Row(1), "absent.bin"),
      "cannot open absent.bin");

  const context_ascendc::OpTilingRegistry registry;
  EXPECT_FALSE(registry.LoadTilingLibrary("libabsent.so"));
  EXPECT_EQ(registry.GetTilingFunc("Absent"), nullptr);
  ASC_CPU_LOG_ERROR("the end is %d\n", 7);
  EXPECT_THAT(errors.text(), HasSubstr("Absent: no tiling function"));
  EXPECT_THAT(errors.text(), testing::EndsWith(": the end is 7"));
}

}  // namespace
