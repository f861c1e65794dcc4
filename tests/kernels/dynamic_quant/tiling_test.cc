// DynamicQuant's tiling. tests/kernels/opapi checks the operator's results.
#include <gmock/gmock.h>

#include <random>

#include "foothill/gert/operation.h"
#include "kernels/dynamic_quant/op_host/dynamic_quant_tiling_data.h"

namespace foothill::tiling {
namespace {

using optiling::DynamicQuantTilingData;

struct Problem {
  Problem(const gert::Shape& shape, bool is_smoothed, int64_t group_count = 0)
      : x{shape, ge::DT_FLOAT16}, y{shape, ge::DT_INT8}, scale{shape} {
    const int64_t length = shape[shape.GetDimNum() - 1];
    scale.shape.SetDimNum(shape.GetDimNum() - 1);
    if (is_smoothed) smooth = {{{length}, ge::DT_FLOAT16}};
    if (group_count != 0) {
      smooth[0].shape = {group_count, length};
      groups = {{{group_count}, ge::DT_INT32}};
    }
  }

  TilingResult Tile(uint32_t cores = 40, uint64_t ub_bytes = 196608) const {
    fe::PlatFormInfos platform(abi::Arch::kDav3510);
    platform.SetVectorCoreNum(cores);
    platform.SetUbSize(ub_bytes);
    return Operation("DynamicQuant")
        .Input(x)
        .InputList(smooth)
        .InputList(groups)
        .Output(y)
        .Output(scale)
        .Attr(dst_type)
        .Tile(platform);
  }

  TensorSpec x, y, scale;
  std::vector<TensorSpec> smooth, groups;
  ge::DataType dst_type = ge::DT_INT8;
};

TEST(DynamicQuantTiling, GivesTheVendorsKeys) {
  const std::pair<Problem, uint64_t> cases[] = {
      {{{1, 128, 1024}, true}, 97}, {{{1, 1, 11264}, true}, 96}, {{{33, 65, 27185}, true}, 99},
      {{{1, 128, 0}, false}, 12},   {{{8, 64}, false}, 65},      {{{8, 64}, true, 2}, 101},
      {{{8, 27185}, true, 2}, 103}};
  for (const auto& [problem, key] : cases) {
    const TilingResult result = problem.Tile();
    ASSERT_TRUE(result.ok()) << result.error.GetString();
    EXPECT_EQ(result.key, key);
    EXPECT_EQ(result.data.size(), 240U);
  }
}

TEST(DynamicQuantTiling, FillsTheFieldsThatAKernelReads) {
  using Words = std::array<uint32_t, 13>;
  const TilingResult whole = Problem({1, 128, 1024}, true).Tile();
  EXPECT_EQ(whole.As<Words>(), (Words{40, 1024, 8, 4, 3, 4, 3, 0, 0, 0, 0, 0, 1}));
  EXPECT_EQ(whole.workspaces, std::vector<size_t>{(16 << 20) + 160});
  EXPECT_EQ(Problem({3, 27185}, true, 2).Tile().As<Words>(),
            (Words{3, 27185, 3, 1, 0, 1, 0, 16128, 1, 11057, 2, 0, 1}));
  const TilingResult empty = Problem({0, 5}, false).Tile();
  EXPECT_EQ(empty.blocks, 1U);
  EXPECT_EQ(empty.workspaces, std::vector<size_t>{16 << 20});
}

TEST(DynamicQuantTiling, CoversEveryRowAndFitsUb) {
  std::mt19937 random(5);
  for (int trial = 0; trial < 500; ++trial) {
    const int64_t rows = 1 + random() % (1 << trial % 17);
    const int64_t length = 1 + random() % (1 << trial % 18);
    const uint32_t cores = 1 + random() % 72;
    const uint32_t smooth = random() % 2;
    const TilingResult result = Problem({rows, length}, smooth != 0).Tile(cores, 253952);
    const auto data = result.As<DynamicQuantTilingData>();
    SCOPED_TRACE(testing::Message() << rows << " by " << length << " on " << cores);
    const int64_t heads = data.get_headCoreNum();
    ASSERT_EQ(result.blocks, std::min<int64_t>(cores, rows));
    ASSERT_EQ(
        heads * data.get_rowPerHeadCore() + (result.blocks - heads) * data.get_rowPerTailCore(),
        rows);

    const int64_t piece = data.get_innerLoopEle() != 0 ? data.get_innerLoopEle() : length;
    const int64_t pitch = (piece + 63) / 64 * 64;
    const int64_t buffer_bytes =
        pitch * (3 * data.get_multiRowNumHeadCore() + 2 * smooth) + 256 + 2048;
    ASSERT_GE(data.get_multiRowNumHeadCore(), 1U);
    ASSERT_LE(buffer_bytes * (1 + result.key % 2), 253952);
  }
}

TEST(DynamicQuantTiling, RefusesWithTheCause) {
  const std::pair<void (*)(Problem&), const char*> cases[] = {
      {[](Problem& p) { p = Problem({7}, true); }, "the rank of x is 1, but must be 2 to 8"},
      {[](Problem& p) {
         p = Problem({2, int64_t{1} << 32}, false);
       },
       "must fit 32 bits"},
      {[](Problem& p) { p.x.type = ge::DT_FLOAT; }, "the type of x is DT_FLOAT,"},
      {[](Problem& p) {
         p.smooth[0].shape = {2, 8};
       },
       "smooth_scales is [2, 8], but must be [2, 7]"},
      {[](Problem& p) { p.smooth[0].type = ge::DT_BF16; }, "the type of smooth_scales"},
      {[](Problem& p) { p.smooth.clear(); }, "group_index needs smooth_scales"},
      {[](Problem& p) { p.groups[0].type = ge::DT_BF16; }, "the type of group_index"},
      {[](Problem& p) { p.groups[0].shape = {1025}; }, "the shape of group_index"},
      {[](Problem& p) { p.y.type = ge::DT_FLOAT; }, "the type of y"},
      {[](Problem& p) {
         p.y.shape = {7, 3};
       },
       "the shape of y"},
      {[](Problem& p) { p.dst_type = ge::DT_HIFLOAT8; }, "dst_type is 34, but y is DT_INT8"},
      {[](Problem& p) { p.y.type = p.dst_type = ge::DT_INT4; }, "must be even"},
      {[](Problem& p) { p.scale.type = ge::DT_FLOAT16; }, "the type of scale"},
      {[](Problem& p) {
         p.scale.shape = {3, 1};
       },
       "the shape of scale"}};
  for (const auto& [spoil, cause] : cases) {
    Problem problem({3, 7}, true, 2);
    spoil(problem);
    const TilingResult result = problem.Tile();
    EXPECT_EQ(result.status, ge::GRAPH_FAILED);
    EXPECT_THAT(result.error.GetString(), testing::HasSubstr(cause));
  }
  EXPECT_FALSE(Problem({3, 7}, false).Tile(0).ok());
  EXPECT_FALSE(Problem({3, 7}, false).Tile(1, 1024).ok());
}

TEST(DynamicQuantTiling, InfersItsOutputs) {
  const Operation call = Operation("DynamicQuant").Input({{2, 3, 4}, ge::DT_BF16});
  const std::vector<TensorSpec> outputs = Operation(call).Attr(ge::DT_INT4).Infer().outputs;
  EXPECT_EQ(outputs.at(0).shape, gert::Shape({2, 3, 4}));
  EXPECT_EQ(outputs.at(0).type, ge::DT_INT4);
  EXPECT_EQ(outputs.at(1).shape, gert::Shape({2, 3}));
  EXPECT_EQ(outputs.at(1).type, ge::DT_FLOAT);
  EXPECT_THAT(Operation(call).Attr(0).Infer().error.GetString(), testing::HasSubstr("dst_type"));
}

}  // namespace
}  // namespace foothill::tiling
