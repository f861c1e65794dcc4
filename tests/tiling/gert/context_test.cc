// Contexts as their builders make them, the platform, and the helpers of host code.
#include <gtest/gtest.h>

#include <random>

#include "base/context_builder/op_tiling_context_builder.h"
#include "graph/tensor.h"
#include "graph/utils/type_utils.h"
#include "log/error_code.h"
#include "op_host/tiling_base_util.h"
#include "op_host/util/fp16.h"
#include "platform/platform_info.h"
#include "util/math_util.h"

namespace {

using foothill::tiling::ErrorCapture;
using gert::Shape;
using namespace Ops::Base;

gert::Tensor TensorOf(std::initializer_list<int64_t> shape, ge::DataType type,
                      void* values = nullptr) {
  return {{shape, shape}, {ge::FORMAT_ND, ge::FORMAT_ND, {}}, gert::kOnHost, type, values};
}

TEST(Shape, CountsElementsAndGrowsToHoldAnAxis) {
  EXPECT_EQ(Shape().GetShapeSize(), 1);
  EXPECT_EQ(Shape({2, 0, 3}).GetShapeSize(), 0);
  EXPECT_EQ(Shape({int64_t{1} << 32, int64_t{1} << 32}).GetShapeSize(), Shape::kInvalidDimValue);
  Shape shape = {4};
  shape.SetDim(1, 5);
  EXPECT_EQ(ToString(shape.AppendDim(6)), "[4, 5, 6]");
  EXPECT_EQ(shape.GetDim(Shape::kMaxDimNum), Shape::kInvalidDimValue);
  EXPECT_EQ(EnsureNotScalar(Shape()), Shape({1}));

  ASSERT_EQ(gert::ExpandDimsType("10001").Expand(shape), ge::GRAPH_SUCCESS);
  EXPECT_EQ(shape, Shape({1, 4, 5, 6, 1}));
}

TEST(Shape, OfTheGraphEngineChangesOnlyAnAxisThatItHas) {
  ge::Shape shape({2, 3});
  EXPECT_EQ(shape.SetDim(1, 5), ge::GRAPH_SUCCESS);
  EXPECT_EQ(shape.SetDim(2, 7), ge::GRAPH_FAILED);
  EXPECT_EQ(shape.GetShapeSize(), 10);
}

TEST(Types, HaveSizesAndNames) {
  EXPECT_EQ(ge::GetSizeByDataType(ge::DT_BF16), 2);
  EXPECT_EQ(ge::GetSizeByDataType(ge::DT_INT4), 1004);
  EXPECT_EQ(ge::GetSizeByDataType(ge::DT_STRING), -1);
  EXPECT_EQ(ge::GetSizeInBytes(9, ge::DT_INT4), 5);
  EXPECT_EQ(ge::GetSizeInBytes(9, ge::DT_COMPLEX64), 72);
  EXPECT_EQ(ge::GetSizeInBytes(INT64_MAX / 2, ge::DT_FLOAT), -1);
  EXPECT_EQ(ToString(ge::DT_BF16), "DT_BFLOAT16");
  EXPECT_EQ(ge::TypeUtils::SerialStringToDataType("DT_FLOAT8_E5M2"), 35);
  const ge::Format grouped = ge::TypeUtils::SerialStringToFormat("FRACTAL_Z:3");
  EXPECT_EQ(grouped, 0x304);
  EXPECT_EQ(ToString(grouped), "FRACTAL_Z:3");
  EXPECT_EQ(fp16_t(2049.0F).val, 0x6800);
  EXPECT_EQ(bfloat16(257.0F), 256.0F);
}

TEST(MathUtil, AgreesWithRealArithmetic) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 1000; ++trial) {
    const int value = static_cast<int>(random() % 2001) - 1000;
    const int unit = static_cast<int>(random() % 40 + 1) * (trial % 2 == 0 ? 1 : -1);
    ASSERT_EQ(CeilDiv(value, unit), std::ceil(1.0 * value / unit)) << value << " " << unit;
  }
  EXPECT_EQ(CeilDiv(7U, 0U), 7U);
  EXPECT_EQ(CeilAlign(33, 32), 64);
  EXPECT_EQ(CeilAlign(UINT32_MAX - 1, 32U), UINT32_MAX);
  EXPECT_EQ(FloorAlign(33, 0), 0);
}

TEST(TilingContext, FindsOptionalAndDynamicInputsByTheirPlaceInTheDefinition) {
  int32_t axes[] = {2, -1};
  gert::Tensor x = TensorOf({2, 3}, ge::DT_FLOAT16);
  gert::Tensor first = TensorOf({2}, ge::DT_INT32, axes);
  gert::TensorV2 second({{5}, {5}}, {}, gert::kOnDeviceHbm, ge::DT_INT8, nullptr, nullptr, {3}, 7);
  auto holder = gert::OpTilingContextBuilder()
                    .OpType("Any")
                    .IOInstanceNum({1, 0, 2}, {1})
                    .InputTensors({&x, &first, &second})
                    .OutputTensors({&x})
                    .Build();
  const gert::TilingContext* context = holder.GetContext();
  EXPECT_STREQ(context->GetNodeName(), "Any");
  EXPECT_EQ(context->GetRequiredInputShape(0)->GetStorageShape(), Shape({2, 3}));
  EXPECT_EQ(context->GetOptionalInputShape(1), nullptr);
  EXPECT_EQ(context->GetOptionalInputDesc(1), nullptr);
  EXPECT_EQ(context->GetInputDesc(1)->GetDataType(), ge::DT_INT32);
  EXPECT_EQ(context->GetDynamicInputDesc(2, 1)->GetDataType(), ge::DT_INT8);
  EXPECT_EQ(context->GetDynamicInputTensor(2, 2), nullptr);
  EXPECT_EQ(context->GetOutputShape(1), nullptr);
  EXPECT_FALSE(context->InputIsView(0));
  EXPECT_TRUE(context->DynamicInputIsView(2, 1));
  EXPECT_EQ(context->GetDynamicInputOffset(2, 1), 7);

  Shape values;
  EXPECT_TRUE(GetConstIntToShape(context, 1, values));
  EXPECT_EQ(values, Shape({2, -1}));
  const ErrorCapture errors;
  EXPECT_FALSE(GetConstIntToShape(context, 0, values));
  EXPECT_STREQ(errors.text(), "Any: the values of an input are needed, but are not known");
}

TEST(TilingContext, HoldsEveryKindOfAttribute) {
  auto holder = gert::OpTilingContextBuilder()
                    .IONum(0, 0)
                    .AppendAttr(true)
                    .AppendAttr(int64_t{-3})
                    .AppendAttr(0.5F)
                    .AppendAttr("nearest even")
                    .AppendAttr(std::vector<bool>{false, true})
                    .AppendAttr(std::vector<float>{1, 2, 3})
                    .AppendAttr(std::vector<std::vector<int64_t>>{{1, 2}, {}, {9}})
                    .Build();
  const gert::RuntimeAttrs* attrs = holder.GetContext()->GetAttrs();
  EXPECT_TRUE(*attrs->GetBool(0));
  EXPECT_EQ(*attrs->GetInt(1), -3);
  EXPECT_EQ(*attrs->GetAttrPointer<int32_t>(1), -3);
  EXPECT_EQ(*attrs->GetFloat(2), 0.5F);
  EXPECT_STREQ(attrs->GetStr(3), "nearest even");
  EXPECT_TRUE(attrs->GetAttrPointer<gert::TypedContinuousVector<bool>>(4)->GetData()[1]);
  EXPECT_EQ(attrs->GetListFloat(5)->GetSize(), 3U);
  EXPECT_EQ(attrs->GetListFloat(5)->GetData()[2], 3);
  const gert::ContinuousVectorVector* lists = attrs->GetListListInt(6);
  EXPECT_EQ(lists->Get(1)->GetSize(), 0U);
  EXPECT_EQ(*static_cast<const int64_t*>(lists->Get(2)->GetData()), 9);
  EXPECT_EQ(lists->Get(3), nullptr);
  EXPECT_EQ(attrs->GetInt(7), nullptr);
}

TEST(TilingContext, RefusesResultsThatDoNotFit) {
  const auto sizes = gert::ContinuousVector::Create<size_t>(2);
  auto holder = gert::OpTilingContextBuilder()
                    .IONum(0, 0)
                    .TilingDataSize(12)
                    .Workspace(reinterpret_cast<gert::ContinuousVector*>(sizes.get()))
                    .Build();
  gert::TilingContext* context = holder.GetContext();
  EXPECT_EQ(context->GetTilingData<Shape>(), nullptr);
  EXPECT_EQ(context->GetRawTilingData()->Append(int64_t{1}), ge::GRAPH_SUCCESS);
  EXPECT_EQ(context->GetRawTilingData()->Append(int64_t{2}), ge::GRAPH_FAILED);
  EXPECT_EQ(context->GetRawTilingData()->GetDataSize(), 8U);
  EXPECT_NE(context->GetWorkspaceSizes(2), nullptr);
  EXPECT_EQ(context->GetWorkspaceSizes(3), nullptr);
  EXPECT_EQ(context->GetWorkspaceNum(), 2U);
}

TEST(Builder, SaysWhatIsMissing) {
  const ErrorCapture errors;
  EXPECT_EQ(gert::OpTilingContextBuilder().OpType("A").Build().GetContext(), nullptr);
  EXPECT_EQ(gert::OpTilingContextBuilder().OpType("B").IONum(2, 0).Build().GetContext(), nullptr);
  EXPECT_STREQ(errors.text(),
               "A: call IONum or IOInstanceNum before Build\n"
               "B: the context has 2 inputs, but the builder was given 0");
}

TEST(InferShape, BroadcastsAndReduces) {
  const auto infer = [](auto function, gert::Tensor a, gert::Tensor b, bool keep = false) {
    auto holder = gert::OpInferShapeContextBuilder()
                      .IONum(2, 1)
                      .InputTensors({&a, &b})
                      .AppendAttr(keep)
                      .Build();
    const ErrorCapture errors;
    const bool ok = function(holder.GetContext()) == ge::GRAPH_SUCCESS;
    return ok ? ToString(*holder.GetContext()->GetOutputShape(0)) : errors.text();
  };
  const auto broadcast = [&](std::initializer_list<int64_t> a, std::initializer_list<int64_t> b) {
    return infer([](auto* context) { return InferShape4Broadcast(context); },
                 TensorOf(a, ge::DT_FLOAT), TensorOf(b, ge::DT_FLOAT));
  };
  EXPECT_EQ(broadcast({4, 1, 0}, {3, 1}), "[4, 3, 0]");
  EXPECT_EQ(broadcast({-1, -1, 5}, {1, 3, -1}), "[-1, 3, 5]");
  EXPECT_EQ(broadcast({2}, {-2}), "[-2]");
  EXPECT_EQ(broadcast({2}, {3}), "BroadcastShape: [[2], [3]] cannot be broadcast");

  int64_t axes[] = {0, -1};
  const gert::Tensor both = TensorOf({2}, ge::DT_INT64, axes);
  EXPECT_EQ(infer(InferShape4Reduce, TensorOf({2, 3, 4}, ge::DT_FLOAT), both), "[3]");
  EXPECT_EQ(infer(InferShape4Reduce, TensorOf({2, 3, 4}, ge::DT_FLOAT), both, true), "[1, 3, 1]");
  axes[0] = 3;
  EXPECT_EQ(infer(InferShape4Reduce, TensorOf({2, 3, 4}, ge::DT_FLOAT), both),
            "ReduceDims: [2, 3, 4] has no axis 3");
}

TEST(InferShapeRange, ReadsAndWritesBothEnds) {
  gert::Tensor least = TensorOf({1, 2}, ge::DT_INT8);
  gert::Tensor most = TensorOf({9, 2}, ge::DT_INT8);
  gert::TensorRange range(&least, &most);
  auto holder =
      gert::OpInferShapeRangeContextBuilder().IONum(1, 1).InputTensorsRange({&range}).Build();
  gert::InferShapeRangeContext* context = holder.GetContext();
  EXPECT_EQ(context->GetInputDesc(0)->GetDataType(), ge::DT_INT8);
  *context->GetOutputShapeRange(0)->GetMax() = *context->GetRequiredInputShapeRange(0)->GetMax();
  EXPECT_EQ(*context->GetOutputShapeRange(0)->GetMax(), Shape({9, 2}));
  EXPECT_EQ(*context->GetOutputShapeRange(0)->GetMin(), Shape());

  reinterpret_cast<KernelRunContext*>(context)->values[0]->data.pointer = nullptr;
  EXPECT_EQ(context->GetInputShapeRange(0), nullptr);
}

uint64_t UbOf(fe::PlatFormInfos& infos) {
  uint64_t bytes = 0;
  platform_ascendc::PlatformAscendC(&infos).GetCoreMemSize(platform_ascendc::CoreMemType::UB,
                                                           bytes);
  return bytes;
}

TEST(Platform, DescribesAChosenChipWithoutChangingTheReportedOne) {
  fe::PlatFormInfos infos;
  const std::string reported = infos.chip().name;
  fe::OptionalInfos options;
  const auto& manager = fe::PlatformInfoManager::Instance();
  EXPECT_NE(manager.GetPlatformInfos("Ascend1", infos, options), 0U);
  ASSERT_EQ(manager.GetPlatformInfos("Ascend950PR_9589", infos, options), 0U);
  EXPECT_EQ(platform_ascendc::PlatformAscendC(&infos).GetCoreNumAiv(), 64U);
  EXPECT_EQ(UbOf(infos), 253952U);
  EXPECT_EQ(fe::PlatFormInfos().chip().name, reported);

  fe::PlatFormInfos small = infos;
  small.SetVectorCoreNum(5);
  fe::PlatFormInfos smaller = small;
  smaller.SetUbSize(4096);
  EXPECT_EQ(platform_ascendc::PlatformAscendC(&smaller).GetCoreNumAiv(), 5U);
  EXPECT_EQ(UbOf(smaller), 4096U);
  EXPECT_EQ(UbOf(small), 253952U);
}

TEST(Platform, DescribesAChipAsPlainStructs) {
  fe::PlatformInfo info;
  fe::OptionalInfo options;
  const auto& manager = fe::PlatformInfoManager::Instance();
  EXPECT_NE(manager.GetPlatformInfo("Ascend1", info, options), 0U);
  ASSERT_EQ(manager.GetPlatformInfo("Ascend950PR_9579", info, options), 0U);
  EXPECT_EQ(info.str_info.short_soc_version, "Ascend950");
  EXPECT_EQ(info.soc_info.ai_core_cnt, 28U);
  EXPECT_EQ(info.ai_core_spec.cube_freq, 1650);
  EXPECT_EQ(info.ai_core_intrinsic_dtype_map.at("Intrinsic_fix_pipe_l0c2ub"),
            (std::vector<std::string>{"f32", "s32", "f16"}));

  ASSERT_EQ(manager.GetPlatformInfoWithOutSocVersion(info, options), 0U);
  EXPECT_EQ(options.soc_version, "Ascend910B1");
  EXPECT_EQ(info.ai_core_intrinsic_dtype_map.count("Intrinsic_fix_pipe_l0c2ub"), 0U);
}

TEST(Platform, TakesSectionsFromATest) {
  fe::PlatFormInfos infos(foothill::abi::Arch::kDav3510);
  infos.SetPlatformRes("SoCInfo", {{"ai_core_cnt", "7"}, {"core_type_list", "AICore"}});
  infos.SetPlatformRes("AICoreSpec", {{"ub_size", "65536"}});
  infos.SetPlatformRes("version", {{"Short_SoC_version", "Ascend910B"}, {"NpuArch", "2201"}});
  const platform_ascendc::PlatformAscendC chip(&infos);
  EXPECT_EQ(chip.GetCoreNumAiv(), 7U);
  EXPECT_EQ(chip.GetCoreNumAic(), 7U);
  EXPECT_EQ(chip.GetCurNpuArch(), NpuArch::DAV_2201);
  EXPECT_EQ(UbOf(infos), 65536U - 256);
  std::string value;
  EXPECT_FALSE(infos.GetPlatformRes("AICoreSpec", "l1_size", value));
  EXPECT_TRUE(infos.GetPlatformResWithLock("SoCInfo", "ai_core_cnt", value));
  EXPECT_EQ(value, "7");
}

TEST(Log, PrintsOnlyErrorsAndEvaluatesOnlyThose) {
  int evaluated = 0;
  testing::internal::CaptureStderr();
  OP_LOGD("quiet", "%d", ++evaluated);
  OP_LOGE(std::string("loud"), "%d", ++evaluated);
  OP_LOGE_FOR_INVALID_SHAPEDIM(static_cast<gert::TilingContext*>(nullptr), "x", 1, "2 to 8");
  const std::string printed = testing::internal::GetCapturedStderr();
  EXPECT_EQ(evaluated, 1);
  EXPECT_NE(printed.find("context_test.cc:"), std::string::npos);
  EXPECT_NE(printed.find("loud: 1\n"), std::string::npos);
  EXPECT_NE(printed.find("nil: the rank of x is 1, but must be 2 to 8\n"), std::string::npos);
}

TEST(Log, SharesItsLevelWithTheCInterface) {
  testing::internal::CaptureStderr();
  EXPECT_EQ(CheckLogLevel(OP, DLOG_INFO), 0);
  dlog_info(OP, "unseen");
  EXPECT_EQ(dlog_setlevel(OP, DLOG_INFO, 0), 0);
  EXPECT_EQ(AlogCheckDebugLevel(OP, DLOG_INFO), 1);
  EXPECT_EQ(CheckLogLevel(OP, DLOG_DEBUG), 0);
  dlog_info(OP, "seen %d", 1);
  EXPECT_EQ(dlog_setlevel(OP, DLOG_NULL, 0), 0);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "[INFO] module 63: seen 1\n");

  const ErrorCapture errors;
  EXPECT_EQ(dlog_setlevel(OP, 9, 0), -1);
  EXPECT_EQ(dlog_getlevel(OP, nullptr), DLOG_ERROR);
  dlog_error(OP, "%d", OTHER_ERROR);
  EXPECT_STREQ(errors.text(),
               "dlog_setlevel: the level is 9, but must be 0 (debug) to 4\nmodule 63: 35003");
}

}  // namespace
