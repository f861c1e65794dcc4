// Faults that kernel authors have reported, each beside its repair. Those about races, unwritten
// data, host copies and rounding are with their checkers and instructions.
#include <gmock/gmock.h>

#include "kernel_operator.h"
#include "pto/pto-inst.hpp"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using namespace AscendC;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;

constexpr uint32_t kUbBytes = 192 * 1024;

// The kernel must be silent when repaired. Returns the result of the faulty one.
KernelResult RunTwins(const std::function<void(bool faulty)>& kernel, uint32_t blocks = 1,
                      BlockCores cores = kVectorKernel) {
  EXPECT_TRUE(IsClean(RunKernel([&] { kernel(false); }, blocks, cores)));
  return RunKernel([&] { kernel(true); }, blocks, cores);
}

TEST(Scenario, ABarrierThatSomeCoresSkip) {
  const auto kernel = [](bool faulty) {
    if (faulty && GetBlockIdx() >= 24) return;
    FOOTHILL_BLAMED(SyncAll());
  };
  const KernelResult result = RunTwins(kernel, 48);
  EXPECT_TRUE(IsFault(result, "deadlock", {"24 of 48 cores", "(blocks 24-47)", BlamedLine()}));
  EXPECT_THAT(result.printed, HasSubstr("flag 14, on the vector cores of blocks 0-23"));
}

TEST(Scenario, OneVectorCoreOfABlockWaitsOnceTooOften) {
  const auto kernel = [](bool faulty) {
    if ASCEND_IS_AIC
      return CrossCoreSetFlag<2, PIPE_FIX>(3);
    CrossCoreWaitFlag(3);
    if (faulty && GetBlockIdx() == 3) FOOTHILL_BLAMED(CrossCoreWaitFlag(3));
  };
  const KernelResult result = RunTwins(kernel, 2, kMixKernel);
  EXPECT_TRUE(IsFault(result, "deadlock", {BlamedLine()}));
  EXPECT_THAT(result.printed, HasSubstr("flag 3, on vector core 1 of block 1"));
}

TEST(Scenario, ATileBoundBeyondUb) {
  const KernelResult result = RunTwins([](bool faulty) {
    pto::Tile<pto::TileType::Vec, float, 4, 8> tile;
    FOOTHILL_BLAMED(TASSIGN(tile, kUbBytes - 128 + (faulty ? 32 : 0)));
  });
  EXPECT_TRUE(IsFault(result, "out-of-bounds", {"196512", "128", "196608", BlamedLine()}));
}

TEST(Scenario, NoRoomLeftForHiddenScratch) {
  const KernelResult result = RunTwins([](bool faulty) {
    TPipe pipe;
    TBuf<> all;
    pipe.InitBuffer(all, faulty ? TOTAL_UB_SIZE - 256 : 4096);
    const LocalTensor<float> values = all.Get<float>();
    Duplicate(values, 1.0F, 64);
    FOOTHILL_BLAMED(Ceil(values[64], values, 64));
  });
  EXPECT_TRUE(IsFault(result, "out-of-bounds", {"of scratch memory, and has 128", BlamedLine()}));
}

TEST(Scenario, AColumnSliceOffItsBlock) {
  const KernelResult result = RunTwins([](bool faulty) {
    const LocalTensor<float> ub(TPosition::VECCALC, 0, kUbBytes / 4);
    FOOTHILL_BLAMED(Duplicate(ub[(faulty ? 70660 : 71232) / 4], 1.0F, 8));
  });
  EXPECT_TRUE(IsFault(result, "misaligned", {"0x11404", BlamedLine()}));
}

TEST(Scenario, AMaskLeftCounting) {
  const KernelResult result = RunTwins([](bool faulty) {
    const LocalTensor<float> wide(TPosition::VECCALC, 0, 64);
    const LocalTensor<half> narrow(TPosition::VECCALC, 256, 64);
    Duplicate(wide, 1.0F, 64);
    SetMaskCount();
    if (!faulty) SetMaskNorm();
    uint64_t mask[] = {UINT64_MAX, 0};
    FOOTHILL_BLAMED(Cast(narrow, wide, RoundMode::CAST_NONE, mask, 1, {1, 1, 4, 8}));
  });
  EXPECT_TRUE(IsFault(result, "out-of-bounds", {"counter mode", BlamedLine()}));
  EXPECT_THAT(result.printed, ContainsRegex("mask +.*scenarios_test.cc:[0-9]+  SetMaskCount"));
}

// It outlasts many of the scheduler's turns. Only a signal that never comes is a deadlock.
TEST(Scenario, ALongProductWhileOtherCoresWait) {
  const auto kernel = [](bool faulty) {
    if ASCEND_IS_AIV
      return FOOTHILL_BLAMED(CrossCoreWaitFlag(1));
    const LocalTensor<half> left(TPosition::A2, 0, 128 * 128);
    const LocalTensor<half> right(TPosition::B2, 0, 128 * 128);
    const LocalTensor<float> product(TPosition::CO1, 0, 128 * 128);
    Fill(left, InitConstValueParams<half>(1, 64, 0, 1));
    Fill(right, InitConstValueParams<half>(1, 64, 0, 1));
    for (int round = 0; round < 300; ++round) {
      PipeBarrier<PIPE_ALL>();
      Mmad(product, left, right, MmadParams(128, 128, 128, 0, false, round == 0));
    }
    if (!faulty) CrossCoreSetFlag<2, PIPE_FIX>(1);
  };
  const KernelResult result = RunTwins(kernel, 1, kMixKernel);
  EXPECT_TRUE(IsFault(result, "deadlock", {BlamedLine()}));
}

// This file is built by the stock compiler. The device's type rules hold there too.
TEST(Scenario, AMixKernelUnderAStockCompiler) {
  const DeviceArray<half> shared(16);
  const DeviceArray<half> doubled(32);
  const auto kernel = [&](bool faulty) {
    GlobalTensor<half> between;
    GlobalTensor<half> out;
    between.SetGlobalBuffer(shared.data());
    out.SetGlobalBuffer(doubled.data());
    if ASCEND_IS_AIC {
      const LocalTensor<half> l1(TPosition::A1, 0, 16);
      Fill(l1, InitConstValueParams<half>(1, 1, 0, 3));
      PipeBarrier<PIPE_ALL>();
      DataCopy(between, l1, 16);
      return CrossCoreSetFlag<2, PIPE_MTE3>(0);
    }
    const LocalTensor<half> tile(TPosition::VECIN, 0, 16);
    const LocalTensor<bfloat16_t> refused = tile.ReinterpretCast<bfloat16_t>();
    CrossCoreWaitFlag(0);
    DataCopy(tile, between, 16);
    PipeBarrier<PIPE_ALL>();
    if (faulty) FOOTHILL_BLAMED(Add(refused, refused, refused, 16));
    Add(tile, tile, tile, 16);
    PipeBarrier<PIPE_ALL>();
    DataCopy(out[16 * GetSubBlockIdx()], tile, 16);
  };
  const KernelResult result = RunTwins(kernel, 1, kMixKernel);
  EXPECT_TRUE(IsFault(result, "bad-argument", {"bfloat16", BlamedLine()}));
  EXPECT_EQ(static_cast<float>(doubled[31]), 6);
}

}  // namespace
}  // namespace foothill::testing
