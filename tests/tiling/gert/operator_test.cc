// Definitions, registration, tiling data and keys, through a small operator.
#define FOOTHILL_DESCRIBE_OPERATOR

#include <dlfcn.h>
#include <gtest/gtest.h>

#include "ascendc/host_api/tiling/template_argument.h"
#include "base/registry/op_impl_space_registry_v2.h"
#include "foothill/gert/operation.h"
#include "log/log.h"
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"
#include "util/platform_util.h"

namespace optiling {

using Count = int64_t;

BEGIN_TILING_DATA_DEF(Split)
TILING_DATA_FIELD_DEF(uint8_t, cores);
TILING_DATA_FIELD_DEF(Count, elements);
END_TILING_DATA_DEF;

BEGIN_TILING_DATA_DEF(ScaleTiling)
TILING_DATA_FIELD_DEF(float, factor)
TILING_DATA_FIELD_DEF_STRUCT(Split, split)
TILING_DATA_FIELD_DEF_ARR(uint16_t, 3, unused)
END_TILING_DATA_DEF

REGISTER_TILING_DATA_CLASS(Scale, ScaleTiling)

ASCENDC_TPL_ARGS_DECL(Scale, ASCENDC_TPL_BOOL_DECL(biased, 0, 1),
                      ASCENDC_TPL_DATATYPE_DECL(T, C_DT_FLOAT, C_DT_BF16),
                      ASCENDC_TPL_UINT_DECL(tile, 4, ASCENDC_TPL_UI_MIX, 2, 1, 3, 7, 8, 64, 32), );
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_BOOL_SEL(biased, 0, 1), ), );

struct ScaleInfo {
  uint32_t cores;
};

ge::graphStatus Parse(gert::TilingParseContext* context) {
  context->GetCompiledInfo<ScaleInfo>()->cores = Ops::Base::GetAivCoreNum(context);
  return ge::GRAPH_SUCCESS;
}

ge::graphStatus Tile(gert::TilingContext* context) {
  ScaleTiling tiling;
  tiling.set_factor(*context->GetAttrs()->GetFloat(0));
  if (tiling.get_factor() < 0) throw std::range_error("a negative factor");
  if (tiling.get_factor() == 0) return ge::GRAPH_PARAM_INVALID;
  tiling.split.set_cores(context->GetCompileInfo<ScaleInfo>()->cores);
  tiling.split.set_elements(context->GetInputShape(0)->GetStorageShape().GetShapeSize());
  OP_CHECK_IF(tiling.split.get_elements() == 0, OP_LOGE(context, "x is empty"),
              return ge::GRAPH_FAILED);
  gert::TilingData* raw = context->GetRawTilingData();
  tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
  raw->SetDataSize(tiling.GetDataSize());
  ASCENDC_TPL_SEL_PARAM(context, context->GetOptionalInputShape(1) != nullptr,
                        context->GetInputDesc(0)->GetDataType(), 8);
  context->SetBlockDim(tiling.split.get_cores());
  context->GetWorkspaceSizes(1)[0] = 96;
  return ge::GRAPH_SUCCESS;
}

IMPL_OP_OPTILING(Scale).Tiling(Tile).TilingParse<ScaleInfo>(Parse);

}  // namespace optiling

namespace ops {

struct Scale : OpDef {
  explicit Scale(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_BF16});
    Input("bias")
        .ParamType(OPTIONAL)
        .DataTypeList({ge::DT_INT8, ge::DT_INT32})
        .ValueDepend(OPTIONAL);
    Output("y").ParamType(REQUIRED).Follow("x");
    Attr("factor").AttrType(OPTIONAL).Float(2);
    OpAICoreConfig newer;
    newer.Input("x").DataType({ge::DT_HIFLOAT8}).Format({ge::FORMAT_FRACTAL_NZ});
    AICore()
        .AddConfig("ascend910b")
        .AddConfig("ascend950", newer.ExtendCfgInfo("opFile.value", "a"));
  }
};
OP_ADD(Scale);

struct Length : OpDef {
  explicit Length(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT, ge::DT_BF16});
    Output("n").DataType({ge::DT_INT64});
    SetInferDataType([](gert::InferDataTypeContext* context) {
      return context->SetOutputDataType(0, ge::DT_INT64);
    });
  }
};
OP_ADD(Length);
IMPL_OP_INFERSHAPE(Length).InferShape([](gert::InferShapeContext* context) {
  *context->GetOutputShape(0) = {static_cast<int64_t>(context->GetInputShape(0)->GetDimNum())};
  return ge::GRAPH_SUCCESS;
});

}  // namespace ops

namespace {

using namespace foothill::tiling;
using Types = std::vector<ge::DataType>;

Operation ScaleOf(const TensorSpec& x) { return Operation("Scale").Input(x).Output(x); }

TEST(Operation, RunsParseThenTilingWithTheDefaultsOfTheDefinition) {
  fe::PlatFormInfos platform;
  platform.SetVectorCoreNum(6);
  const TilingResult result = ScaleOf({{5, 7}, ge::DT_BF16}).Input({{7}}).Tile(platform);
  ASSERT_TRUE(result.ok()) << result.error.GetString();
  EXPECT_EQ(result.key, 1U | 27U << 1 | 4U << 9);
  EXPECT_EQ(result.blocks, 6U);
  EXPECT_EQ(result.workspaces, std::vector<size_t>{96});
  const auto words = result.As<std::array<uint32_t, 8>>();
  EXPECT_EQ(result.data.size(), sizeof(words));
  EXPECT_EQ(words, (std::array<uint32_t, 8>{0x40000000, 0, 6, 0, 35, 0, 0, 0}));
  EXPECT_EQ(ScaleOf({{1}}).Attr(3.0F).Tile().As<optiling::ScaleTiling>().get_factor(), 3);
}

TEST(Operation, SaysWhyItFailed) {
  const std::pair<Operation, const char*> cases[] = {
      {ScaleOf({{0}}), "Scale: x is empty"},
      {ScaleOf({{1}}).Attr(0.0F), "Scale: the tiling function failed"},
      {ScaleOf({{1}}).Attr(-1.0F), "Scale: the tiling function threw: a negative factor"},
      {Operation("Scale").Input({{1}}), "Scale: y is required"},
      {Operation("Nothing"), "Nothing: no tiling function is registered"}};
  for (const auto& [operation, error] : cases) {
    const TilingResult result = operation.Tile();
    EXPECT_FALSE(result.ok());
    EXPECT_STREQ(result.error.GetString(), error);
  }
}

TEST(Operation, InfersOutputsByFunctionOrByFollow) {
  const TensorSpec followed = Operation("Scale").Input({{5, 7}, ge::DT_BF16}).Infer().outputs.at(0);
  EXPECT_EQ(followed.shape, gert::Shape({5, 7}));
  EXPECT_EQ(followed.type, ge::DT_BF16);
  const TensorSpec inferred = Operation("Length").Input({{5, 7, 1}}).Infer().outputs.at(0);
  EXPECT_EQ(inferred.shape, gert::Shape({3}));
  EXPECT_EQ(inferred.type, ge::DT_INT64);
}

TEST(Definition, ExpandsChoicesFollowersAndTheConfigOfAChip) {
  const ops::OpDef& def = *FindOpDef("Scale");
  const Signature older = Resolve(def, "ascend910b");
  EXPECT_EQ(older.inputs[0].types, (Types{ge::DT_FLOAT, ge::DT_FLOAT, ge::DT_BF16, ge::DT_BF16}));
  EXPECT_EQ(older.inputs[1].types, (Types{ge::DT_INT8, ge::DT_INT32, ge::DT_INT8, ge::DT_INT32}));
  EXPECT_EQ(older.outputs[0].types, older.inputs[0].types);
  EXPECT_EQ(older.outputs[0].formats, std::vector(4, ge::FORMAT_ND));

  const Signature newer = Resolve(def, "ascend950");
  EXPECT_EQ(newer.outputs[0].types, Types(2, ge::DT_HIFLOAT8));
  EXPECT_EQ(newer.outputs[0].formats, std::vector(2, ge::FORMAT_FRACTAL_NZ));
  EXPECT_STREQ(def.configs()[1].Find("opFile.value"), "a");
  EXPECT_STREQ(Resolve(*FindOpDef("Length"), "").error.GetString(),
               "n lists 1 types, but the lists before it have 2 entries");
}

ops::OpAICoreConfig Marked(const char* mark) {
  return ops::OpAICoreConfig().ExtendCfgInfo("mark", mark);
}

struct Shared : ops::OpDef {
  explicit Shared(const char* name) : OpDef(name) {
    AICore().AddConfig("ascend910b", Marked("own"));
  }
};
REGISTER_OP_AICORE_CONFIG(Shared, ascend910b, [] { return Marked("ignored"); });
REGISTER_OP_AICORE_CONFIG(Shared, ascend950, [] { return Marked("before"); });
OP_ADD(Shared);
REGISTER_OP_AICORE_CONFIG(Shared, ascend310p, [] { return Marked("after"); });

TEST(Registry, AddsConfigsFromOtherFilesToADefinition) {
  std::string marks;
  for (const ops::OpAICoreConfig& config : FindOpDef("Shared")->configs()) {
    marks += std::string(config.soc()) + " " + config.Find("mark") + "; ";
  }
  EXPECT_EQ(marks, "ascend910b own; ascend950 before; ascend310p after; ");
}

TEST(Registry, JoinsThePartsOfAnOperator) {
  const auto registry = gert::DefaultOpImplSpaceRegistryV2::GetInstance().GetSpaceRegistry();
  EXPECT_EQ(registry->GetOpImpl("Scale")->tiling, optiling::Tile);
  EXPECT_TRUE(registry->GetOpImpl("Scale")->IsInputDataDependency(1));
  EXPECT_EQ(registry->GetOpImpl("Nothing"), nullptr);
  {
    const gert::OpImplRegisterV2 brief = gert::OpImplRegisterV2("Nothing").Tiling(optiling::Tile);
    EXPECT_NE(registry->GetOpImpl("Nothing"), nullptr);
  }
  EXPECT_EQ(registry->GetOpImpl("Nothing"), nullptr);
}

TEST(Registry, KeepsLibrariesApartWhateverTheirStringAbi) {
  gert::OpImplSpaceRegistryV2 registry;
  const ErrorCapture errors;
  EXPECT_EQ(registry.AddSoToRegistry({{"libabsent.so"}, "test"}), ge::GRAPH_FAILED);
  EXPECT_NE(std::strstr(errors.text(), "libabsent.so"), nullptr);
  ASSERT_EQ(registry.AddSoToRegistry({{OLD_ABI_OPERATOR}, "test"}), ge::GRAPH_SUCCESS);

  void* library = dlopen(OLD_ABI_OPERATOR, RTLD_NOW | RTLD_NOLOAD);
  ASSERT_NE(library, nullptr) << dlerror();
  const Module theirs = reinterpret_cast<Module (*)()>(dlsym(library, "OperatorModule"))();
  fe::PlatFormInfos platform;
  platform.SetChip("Ascend910B3");
  EXPECT_STREQ(Operation("Scale", theirs).Input({{1}}).Tile(platform).error.GetString(),
               "Scale: Ascend910B3 has no DT_FLOAT");
  EXPECT_TRUE(ScaleOf({{1}}).Tile().ok());
  dlclose(library);
}

TEST(TemplateKey, HoldsThePlaceOfADeclaredValueAndRefusesOthers) {
  using optiling::g_tilingDeclareParams;
  uint64_t place = 0;
  for (const int tile : {1, 2, 3, 7, 8, 64, 32})
    EXPECT_EQ(GET_TPL_TILING_KEY(0, 0, tile), place++ << 9);
  testing::internal::CaptureStderr();
  EXPECT_EQ(GET_TPL_TILING_KEY(0, 0, 4), INVALID_TILING_KEY);
  EXPECT_EQ(GET_TPL_TILING_KEY(2, 0, 1), INVALID_TILING_KEY);
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "foothill: error: tiling key of Scale: tile = 4 is not declared\n"
            "foothill: error: tiling key of Scale: biased = 2 needs more bits than are declared\n");
}

TEST(TilingData, IsDescribedInTypesThatAKernelKnows) {
  std::string text;
  for (const auto& described : foothill::ascendc::TilingStructs()) {
    text += std::string(described.name) + ":";
    for (const auto& field : described.fields) {
      text += std::string(" ") + field.type + " " + field.name + " " + std::to_string(field.count) +
              ";";
    }
  }
  EXPECT_EQ(text,
            "Split: uint8_t cores 0; int64_t elements 0;"
            "ScaleTiling: float factor 0; Split split 0; uint16_t unused 3;");
  EXPECT_STREQ(foothill::ascendc::TilingStructUses().at(0).name, "ScaleTiling");
}

}  // namespace
