#include "foothill/library_tiling/matmul.h"

#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <random>
#include <string>

namespace matmul_tiling {
namespace {

using enum DataType;
using Triple = std::array<int, 3>;

constexpr int64_t kKiB = 1024;

int64_t Parts(int64_t length, int64_t part) { return (length + part - 1) / part; }
Triple SliceOf(const TCubeTiling& t) { return {t.singleCoreM, t.singleCoreN, t.singleCoreK}; }
Triple TileOf(const TCubeTiling& t) { return {t.baseM, t.baseN, t.baseK}; }

MultiCoreMatmulTiling HalfProduct(Triple shape, int cores) {
  MultiCoreMatmulTiling tiler;
  tiler.SetAType(TPosition::GM, CubeFormat::ND, DT_FLOAT16);
  tiler.SetBType(TPosition::GM, CubeFormat::ND, DT_FLOAT16);
  tiler.SetOrgShape(shape[0], shape[1], shape[2]);
  tiler.SetDim(cores);
  return tiler;
}

TCubeTiling Tiled(MatmulApiTilingBase& tiler) {
  TCubeTiling tiling;
  EXPECT_EQ(tiler.GetTiling(tiling), 0);
  return tiling;
}

TEST(MatmulTiling, AnyProductObeysTheConstraintsAndFitsTheChip) {
  constexpr std::pair<DataType, int> kTypes[] = {
      {DT_FLOAT, 32}, {DT_FLOAT16, 16}, {DT_BF16, 16}, {DT_INT8, 8}, {DT_INT4, 4}};
  std::mt19937 random(9);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  const auto length = [&] { return below(50) == 0 ? INT32_MAX : 1 + below(2 << below(15)); };
  for (int round = 0; round < 3000; ++round) {
    const auto [type, bits] = kTypes[below(5)];
    const int m = length(), n = length(), k = length(), cores = 1 + below(64);
    const bool a_transposed = below(2), b_transposed = below(2), bias = below(2);
    const bool scales = below(2), cut_k = below(4) == 0;
    const int fixed_m = m > 64 && below(4) == 0 ? 16 * (1 + below(4)) : -1;
    const int multiple = below(4) == 0 ? 64 : -1;
    const int l1 = below(2) ? 511 * kKiB : (16 + below(200)) * kKiB;
    const int l0c = below(2) ? 128 * kKiB : 32 * kKiB;
    SCOPED_TRACE(testing::Message() << "round " << round);

    MultiCoreMatmulTiling tiler = HalfProduct({m, n, k}, cores);
    tiler.SetAType(TPosition::GM, CubeFormat::ND, type, a_transposed);
    tiler.SetBType(TPosition::GM, CubeFormat::ND, type, b_transposed);
    tiler.SetCType(below(2) ? TPosition::GM : TPosition::VECIN, CubeFormat::ND, DT_FLOAT);
    tiler.EnableBias(bias);
    tiler.SetDequantType(scales ? DequantType::TENSOR : DequantType::SCALAR);
    tiler.EnableMultiCoreSplitK(cut_k);
    tiler.SetFixSplit(fixed_m);
    tiler.SetAlignSplit(-1, multiple, -1);
    tiler.SetBufferSpace(l1, l0c);
    const TCubeTiling t = Tiled(tiler);

    ASSERT_EQ((Triple{t.M, t.N, t.Kb}), (Triple{m, n, k}));
    ASSERT_EQ(t.isBias, bias);
    ASSERT_LE(t.usedCoreNum, std::min(cores, 48));
    ASSERT_EQ(t.usedCoreNum,
              Parts(m, t.singleCoreM) * Parts(n, t.singleCoreN) * Parts(k, t.singleCoreK));
    ASSERT_TRUE(t.singleCoreM == m || (t.singleCoreM < m && t.singleCoreM % 16 == 0));
    ASSERT_TRUE(t.singleCoreN == n ||
                (t.singleCoreN < n && t.singleCoreN % std::max(16, multiple) == 0));
    ASSERT_TRUE(t.singleCoreK == k || (cut_k && !bias));
    ASSERT_TRUE(fixed_m == -1 || t.baseM == fixed_m);

    ASSERT_EQ(t.baseM % 16 + t.baseN % 16 + t.baseK % (256 / bits), 0);
    ASSERT_TRUE(t.baseK % 16 == 0 || (!a_transposed && b_transposed));
    const int64_t a_bytes = t.baseM * t.baseK * bits / 8, b_bytes = t.baseN * t.baseK * bits / 8;
    ASSERT_LE(a_bytes * t.dbL0A, 64 * kKiB);
    ASSERT_LE(b_bytes * t.dbL0B, 64 * kKiB);
    ASSERT_LE(t.baseN * 4 * bias, kKiB);

    const int a_held = t.stepM * t.stepKa, b_held = t.stepN * t.stepKb;
    ASSERT_GT(std::min(a_held, b_held), 0);
    ASSERT_TRUE(t.depthA1 == a_held || t.depthA1 == 2 * a_held);
    ASSERT_TRUE(t.depthB1 == b_held || t.depthB1 == 2 * b_held);
    ASSERT_TRUE(t.stepM == 1 || t.stepKa >= Parts(t.singleCoreK, t.baseK));
    ASSERT_TRUE(t.stepN == 1 || t.stepKb >= Parts(t.singleCoreK, t.baseK));
    ASSERT_EQ(t.stepKa, t.stepKb);

    SysTilingTempBufSize taken;
    ASSERT_EQ(MultiCoreMatmulGetTmpBufSizeV2(t, taken), 0);
    ASSERT_EQ(taken.l1Size,
              a_bytes * t.depthA1 + b_bytes * t.depthB1 + t.baseN * (4 * bias + 8 * scales));
    ASSERT_EQ(taken.l0cSize, t.baseM * t.baseN * 4 * t.dbL0C);
    ASSERT_LE(taken.l1Size, l1);
    ASSERT_LE(taken.l0cSize, l0c);
  }
}

using Adjustment = std::function<void(MultiCoreMatmulTiling&)>;
using Tiler = MultiCoreMatmulTiling;

void ResultToUb(Tiler& t) { t.SetCType(TPosition::VECIN, CubeFormat::ND, DT_FLOAT); }
void AFromL1(Tiler& t) { t.SetAType(TPosition::TSCM, CubeFormat::NZ, DT_FLOAT16); }
void BFromL1(Tiler& t) { t.SetBType(TPosition::TSCM, CubeFormat::NZ, DT_FLOAT16); }
void NBuffer33(Tiler& t) { t.SetMatmulConfigParams(1, false, ScheduleType::N_BUFFER_33); }
void OuterProduct(Tiler& t) { t.SetMatmulConfigParams({1, false, ScheduleType::OUTER_PRODUCT}); }

TEST(MatmulTiling, ChoosesWhatKernelsRelyOn) {
  const struct {
    const char* what;
    Triple shape;
    int cores;
    Adjustment adjust;
    int used;
    Triple slice, tile;
  } cases[] = {
      // clang-format off
      {"M is cut first", {1024, 1024, 256}, 2, {},
       2, {512, 1024, 256}, {128, 256, 64}},
      {"even cuts beat more cores", {2048, 2048, 64}, 24, {},
       16, {512, 512, 64}, {128, 256, 64}},
      {"but not many more", {16, 16 * 47, 32}, 24, {},
       24, {16, 32, 32}, {16, 32, 32}},
      {"a narrow tile is tall", {4096, 50, 40}, 1, {},
       1, {4096, 50, 40}, {256, 64, 48}},
      {"slices are whole fixed tiles", {768, 384, 64}, 2, [](Tiler& t) { t.SetFixSplit(128, 128); },
       2, {384, 384, 64}, {128, 128, 64}},
      {"one column of fixed tiles", {1024, 64, 64}, 2, [](Tiler& t) { t.SetFixSplit(64, 32, 32); },
       2, {1024, 32, 64}, {64, 32, 32}},
      {"UB holds two whole tiles", {256, 512, 64}, 1, ResultToUb,
       1, {256, 512, 64}, {128, 128, 64}},
      {"A in L1 stays whole", {96, 32, 64}, 24, AFromL1,
       2, {96, 16, 64}, {96, 16, 64}},
      {"B in L1 must fit", {8192, 512, 512}, 2, BFromL1,
       2, {8192, 256, 512}, {128, 256, 64}},
      {"K fills idle cores", {16, 16, 4096}, 8, [](Tiler& t) { t.SetSplitK(true); },
       8, {16, 16, 512}, {16, 16, 512}},
      {"fixed slices take turns", {1000, 512, 64}, 4, [](Tiler& t) { t.SetSingleShape(100, 256); },
       4, {100, 256, 64}, {112, 256, 64}},
      {"a slice's range", {512, 512, 64}, 24, [](Tiler& t) { t.SetSingleRange(64, -1, -1, -1, 512); },
       16, {32, 512, 64}, {32, 256, 64}},
      {"a tile's range", {512, 512, 512}, 1, [](Tiler& t) { t.SetSplitRange(64, 96, 32); },
       1, {512, 512, 512}, {64, 96, 32}},
      {"part of the matrices", {512, 512, 512}, 1, [](Tiler& t) { t.SetShape(48, -1, 20); },
       1, {48, 512, 20}, {48, 256, 32}},
      {"A in 3 x 3 tiles", {480, 128, 160}, 1, NBuffer33,
       1, {480, 128, 160}, {256, 128, 64}},
      {"all of K at once", {512, 512, 256}, 1, OuterProduct,
       1, {512, 512, 256}, {64, 64, 256}},
      // clang-format on
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.what);
    Tiler tiler = HalfProduct(c.shape, c.cores);
    if (c.adjust) c.adjust(tiler);
    const TCubeTiling tiling = Tiled(tiler);
    EXPECT_EQ(tiling.usedCoreNum, c.used);
    EXPECT_EQ(SliceOf(tiling), c.slice);
    EXPECT_EQ(TileOf(tiling), c.tile);
  }
}

TEST(MatmulTiling, AnImpossibleRequestFailsWithTheReason) {
  const std::pair<Adjustment, const char*> cases[] = {
      {[](Tiler& t) { t.SetShape(64, 0, 64); }, "N must be positive"},
      {[](Tiler& t) { t.SetOrgShape(64, 64, 64, 0); }, "Kb must be positive"},
      {[](Tiler& t) { t.SetDim(0); }, "no core"},
      {[](Tiler& t) { t.SetAType(TPosition::GM, CubeFormat::ND, DT_STRING); }, "A cannot have"},
      {[](Tiler& t) { t.SetFixSplit(24); }, "baseM of 24 is not a multiple"},
      {[](Tiler& t) { t.SetFixSplit(-1, 2048); }, "baseN of 2048 is more"},
      {[](Tiler& t) { t.SetFixSplit(256, 256); }, "fit in L0C"},
      {[](Tiler& t) { t.SetFixSplit(256, 16, 256); }, "fit in L0A"},
      {[](Tiler& t) { t.SetFixSplit(16, 256, 256); }, "fit in L0B"},
      {[](Tiler& t) { t.SetFixSplit(16, 512), t.EnableBias(true); }, "bias table"},
      {[](Tiler& t) { t.SetBufferSpace(1000); }, "fit in L1"},
      {[](Tiler& t) { t.SetSingleRange(64); }, "cannot be cut for 2 cores"},
      {BFromL1, "TSCM"},
      {NBuffer33, "fit in L0A"},
      {OuterProduct, "fit in L0A"},
  };
  for (const auto& [adjust, reason] : cases) {
    Tiler tiler = HalfProduct({1024, 1024, 4096}, 2);
    TCubeTiling tiling = Tiled(tiler);
    Triple slice;
    testing::internal::CaptureStderr();
    adjust(tiler);
    EXPECT_EQ(tiler.GetTiling(tiling), -1) << reason;
    EXPECT_EQ(tiler.GetSingleShape(slice[0], slice[1], slice[2]), -1);
    const std::string printed = testing::internal::GetCapturedStderr();
    EXPECT_NE(printed.find(reason), std::string::npos) << printed;
  }
}

TEST(MatmulTiling, SettersRefuseBadArguments) {
  Tiler t;
  testing::internal::CaptureStderr();
  for (const int result :
       {t.SetFixSplit(0), t.SetSplitRange(-2), t.SetBufferSpace(-1, -2), t.SetBatchNum(0),
        t.SetALayout(1, 0, 1, 1, 1), t.SetBLayout(0, 1, 1, 1, 1), t.SetCLayout(1, 1, 1, 1, 0),
        t.SetBatchInfoForNormal(0, 1, 1, 1, 1), t.SetSingleShape(0), t.SetSingleRange(-2),
        t.SetAlignSplit(1, -2, 1)}) {
    EXPECT_EQ(result, -1);
  }
  EXPECT_NE(testing::internal::GetCapturedStderr().find("SetAlignSplit"), std::string::npos);
}

TEST(MatmulTiling, GettersAndBothStructsAgree) {
  Tiler tiler = HalfProduct({256, 768, 64}, 12);
  tiler.SetOrgShape(256, 768, 64, 80);
  tiler.SetTraverse(MatrixTraverse::FIRSTN);
  optiling::TCubeTiling host;
  ASSERT_EQ(tiler.GetTiling(host), 0);
  TCubeTiling saved;
  host.SaveToBuffer(&saved, sizeof(saved));
  EXPECT_EQ((Triple{saved.Ka, saved.Kb, saved.iterateOrder}), (Triple{64, 80, 1}));
  EXPECT_EQ(TileOf(saved), (Triple{tiler.GetBaseM(), tiler.GetBaseN(), tiler.GetBaseK()}));
  Triple got;
  ASSERT_EQ(tiler.GetSingleShape(got[0], got[1], got[2]), 0);
  EXPECT_EQ(got, SliceOf(saved));
  ASSERT_EQ(tiler.GetCoreNum(got[0], got[1], got[2]), 0);
  EXPECT_EQ(got, (Triple{12, 2, 6}));
}

TEST(MatmulTiling, BatchesReachTheKernel) {
  BatchMatmulTiling tiler(*platform_ascendc::PlatformAscendCManager::GetInstance());
  tiler.SetShape(32, 48, 64);
  tiler.SetBatchInfoForNormal(1, 6, 32, 48, 64);
  tiler.SetBatchNum(6);
  TCubeTiling t = Tiled(tiler);
  EXPECT_EQ((Triple{t.ALayoutInfoB, t.ALayoutInfoS, t.ALayoutInfoD}), (Triple{1, 32, 64}));
  EXPECT_EQ((Triple{t.BLayoutInfoB, t.BLayoutInfoS, t.BLayoutInfoD}), (Triple{6, 48, 64}));
  EXPECT_EQ((Triple{t.CLayoutInfoB, t.CLayoutInfoS1, t.CLayoutInfoS2}), (Triple{6, 32, 48}));
  tiler.SetCLayout(1, 32, 2, 3, 48);
  t = Tiled(tiler);
  EXPECT_EQ((Triple{t.CLayoutInfoN, t.CLayoutInfoG, t.BatchNum}), (Triple{2, 3, 6}));
}

TEST(MatmulTiling, FollowsThePlatformThatItIsGiven) {
  MatmulApiTiling tiler(PlatformInfo{platform_ascendc::SocVersion::ASCEND950, 256 * kKiB, 64 * kKiB,
                                     64 * kKiB, 16 * kKiB, 16 * kKiB});
  tiler.SetAType(TPosition::GM, CubeFormat::ND, DT_FLOAT8_E5M2);
  tiler.SetBType(TPosition::GM, CubeFormat::ND, DT_FLOAT8_E5M2);
  tiler.SetMadType(MatrixMadType::MXMODE);
  tiler.SetShape(1024, 1024, 4096);
  const TCubeTiling tiling = Tiled(tiler);
  EXPECT_EQ(TileOf(tiling), (Triple{128, 128, 64}));
  EXPECT_EQ(tiling.mxTypePara, 0x01010101);
  EXPECT_LE(tiling.shareL1Size, 256 * kKiB);
  EXPECT_TRUE(tiler.EnableL1BankConflictOptimise());
}

}  // namespace
}  // namespace matmul_tiling
