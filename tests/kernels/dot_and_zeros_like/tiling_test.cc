// The tilings of Dot and ZerosLike. ../opapi tests their results.
#include <gmock/gmock.h>

#include "atvoss/elewise/elewise_base_struct.h"
#include "atvoss/reduce/reduce_tiling_data.h"
#include "foothill/gert/operation.h"

namespace foothill::tiling {
namespace {

using Ops::Base::EleBaseTilingData;
using Ops::Base::ReduceOpTilingData;
using ::testing::ElementsAre;

constexpr size_t kSystemWorkspace = 16 << 20;

TilingResult Tile(const Operation& operation, uint32_t cores = 64) {
  fe::PlatFormInfos platform(abi::Arch::kDav3510);
  platform.SetVectorCoreNum(cores);
  platform.SetUbSize(262144);
  return operation.Tile(platform);
}

Operation Dot(const TensorSpec& x, const TensorSpec& y) {
  return Operation("Dot").Input(x).Input(y).Output({{}, x.type});
}

TilingResult TileDot(int64_t length, ge::DataType type, uint32_t cores = 64) {
  return Tile(Dot({{length}, type}, {{length}, type}), cores);
}

constexpr uint64_t Key(uint64_t pattern, uint64_t outer_loops, uint64_t inner_loops) {
  return 1 | pattern << 1 | outer_loops << 9 | inner_loops << 17;
}

TEST(DotTiling, GivesEightHalvesTheDevicesTiling) {
  const TilingResult result = TileDot(8, ge::DT_FLOAT16);
  ASSERT_TRUE(result.ok()) << result.error.GetString();
  EXPECT_EQ(result.key, 5143);
  EXPECT_EQ(result.blocks, 1);
  EXPECT_THAT(result.workspaces, ElementsAre(kSystemWorkspace));
  const auto t = result.As<ReduceOpTilingData>();
  EXPECT_THAT((std::array{t.factorACntPerCore, t.factorATotalCnt, t.ubFactorA, t.factorRCntPerCore,
                          t.factorRTotalCnt, t.ubFactorR, t.groupR, t.outSize}),
              ::testing::Each(1));
  EXPECT_EQ(t.basicBlock, 19968);
  EXPECT_EQ(t.resultBlock, 2304);
  EXPECT_EQ(t.coreNum, 64);
  EXPECT_EQ(t.useNddma, 1);
  EXPECT_EQ(t.meanVar, 0.125F);
  const auto axes = [](int kept, int reduced) {
    return ElementsAre(kept, reduced, 0, 0, 0, 0, 0, 0, 0);
  };
  EXPECT_THAT(t.shape, axes(1, 8));
  EXPECT_THAT(t.stride, axes(8, 1));
  EXPECT_THAT(t.dstStride, axes(1, 1));
  EXPECT_THAT(t.sliceNum, axes(1, 1));
  EXPECT_THAT(t.sliceShape, axes(1, 8));
  EXPECT_THAT(t.sliceStride, axes(8, 1));
}

TEST(DotTiling, ChoosesAPathByLengthAndCores) {
  // A tile has the elements of a basic block: a sixth, a twelfth or a twentieth of the UB for
  // tiles.
  const std::pair<ge::DataType, int64_t> tiles[] = {{ge::DT_FLOAT, 10176},   {ge::DT_INT32, 10176},
                                                    {ge::DT_FLOAT16, 10112}, {ge::DT_BF16, 10112},
                                                    {ge::DT_INT8, 12032},    {ge::DT_UINT8, 12032}};
  for (const auto& [type, tile] : tiles) {
    SCOPED_TRACE(type);
    EXPECT_EQ(TileDot(0, type).key, Key(0, 0, 0));
    EXPECT_EQ(TileDot(1, type).key, Key(100, 10, 0));
    EXPECT_EQ(TileDot(tile, type).key, Key(11, 10, 0));
    EXPECT_EQ(TileDot(tile + 1, type, 1).key, Key(11, 10, 1));
    EXPECT_EQ(TileDot(tile + 1, type).key, Key(11, 12, 0));

    const TilingResult shared = TileDot(1000003, type);
    EXPECT_THAT(shared.blocks, ::testing::AllOf(::testing::Ge(61), ::testing::Le(64)));
    EXPECT_EQ(shared.schedule_mode, 1);
    EXPECT_THAT(shared.workspaces, ElementsAre(kSystemWorkspace + 64 * 256));
  }
}

TEST(DotTiling, RefusesInputsThatDisagree) {
  for (const Operation& operation :
       {Dot({{8}}, {{9}}), Dot({{8}}, {{8, 1}}), Dot({{8}}, {{8}, ge::DT_INT32}),
        Dot({{8}, ge::DT_INT64}, {{8}, ge::DT_INT64})}) {
    const TilingResult result = Tile(operation);
    EXPECT_FALSE(result.ok());
    EXPECT_STRNE(result.error.GetString(), "");
  }
}

TEST(DotShapes, AreTwoVectorsAndAScalar) {
  const auto infer = [](const gert::Shape& x, const gert::Shape& y) {
    return Operation("Dot").Input({x, ge::DT_BF16}).Input({y, ge::DT_BF16}).Infer();
  };
  const InferResult result = infer({5}, {5});
  ASSERT_TRUE(result.ok()) << result.error.GetString();
  EXPECT_TRUE(result.outputs.at(0).shape.IsScalar());
  EXPECT_EQ(result.outputs.at(0).type, ge::DT_BF16);
  EXPECT_FALSE(infer({5}, {6}).ok());
  EXPECT_FALSE(infer({5, 1}, {5, 1}).ok());
}

TilingResult TileZerosLike(const TensorSpec& x, const TensorSpec& y) {
  return Tile(Operation("ZerosLike").Input(x).Output(y));
}

TEST(ZerosLikeTiling, TakesACoreForEachFourKibibytes) {
  const std::pair<ge::DataType, int64_t> types[] = {
      {ge::DT_INT64, 64},        {ge::DT_FLOAT, 32},   {ge::DT_INT32, 32},
      {ge::DT_FLOAT16, 16},      {ge::DT_BF16, 16},    {ge::DT_INT8, 8},
      {ge::DT_UINT8, 8},         {ge::DT_BOOL, 8},     {ge::DT_FLOAT8_E5M2, 8},
      {ge::DT_FLOAT8_E4M3FN, 8}, {ge::DT_HIFLOAT8, 8}, {ge::DT_FLOAT4_E2M1, 4},
      {ge::DT_FLOAT4_E1M2, 4}};
  for (const auto& [type, bits] : types) {
    SCOPED_TRACE(type);
    const TensorSpec tensor{{1, 64, 2, 32}, type};
    const TilingResult result = TileZerosLike(tensor, tensor);
    ASSERT_TRUE(result.ok()) << result.error.GetString();
    EXPECT_EQ(result.key, 1);
    EXPECT_THAT(result.workspaces, ElementsAre(0));
    EXPECT_EQ(result.blocks, (bits + 7) / 8);
    const auto t = result.As<EleBaseTilingData>();
    EXPECT_EQ(t.dim0, bits == 4 ? 2048 : 4096);
    EXPECT_EQ(t.ubFormer * result.blocks, 262144 / 2);
  }
  const TensorSpec odd{{7}, ge::DT_FLOAT4_E2M1};
  EXPECT_EQ(TileZerosLike(odd, odd).As<EleBaseTilingData>().dim0, 4);
  EXPECT_EQ(TileZerosLike({}, {}).As<EleBaseTilingData>().dim0, 1);
}

TEST(ZerosLikeTiling, RefusesOtherTypesAndShapes) {
  const std::pair<TensorSpec, TensorSpec> cases[] = {{{{4}, ge::DT_INT16}, {{4}, ge::DT_INT16}},
                                                     {{{4}, ge::DT_DOUBLE}, {{4}, ge::DT_DOUBLE}},
                                                     {{{4}}, {{4}, ge::DT_INT32}},
                                                     {{{1}}, {{4}}},
                                                     {{{0}}, {{0}}}};
  for (const auto& [x, y] : cases) {
    const TilingResult result = TileZerosLike(x, y);
    EXPECT_FALSE(result.ok());
    EXPECT_STRNE(result.error.GetString(), "");
  }
}

}  // namespace
}  // namespace foothill::tiling
