#include <gmock/gmock.h>

#include <random>

#include "foothill/cce/sync.h"
#include "runtime/abi/move.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using abi::Space;
using ::testing::HasSubstr;

class PipeRaces : public ::testing::Test {
 protected:
  abi::Address global() const { return abi::AddressOf(memory_.data()); }
  static abi::Address Ub(uint64_t offset) { return {Space::kUb, offset}; }

  static void Order(pipe_t from, pipe_t to) {
    set_flag(from, to, EVENT_ID0);
    wait_flag(from, to, EVENT_ID0);
  }

  // Every other block, `count` times.
  static abi::MoveInstruction Alternate(abi::Address dst, abi::Address src, uint64_t count) {
    abi::MoveInstruction move("Strided", dst, src, 32);
    move.Repeat(count, 64, 64);
    return move;
  }

 private:
  DeviceArray<uint8_t> memory_{1 << 16};
};

TEST_F(PipeRaces, AReadOfAnUnfinishedLoadNamesBothLinesAndTheFlag) {
  constexpr int kLine = __LINE__ + 2;
  const auto kernel = [&] {
    abi::Move({"Load", Ub(0), global(), 8192});
    abi::Move({"Compute", Ub(8192), Ub(0), 8192});
  };
  const KernelResult result = RunKernel(kernel, 8);
  const auto line = [](int number) { return "pipe_races_test.cc:" + std::to_string(number); };
  EXPECT_EQ(result.error, 0);
  EXPECT_THAT(
      result.printed,
      ::testing::MatchesRegex(
          "foothill: warning: race: V reads UB \\[0x0, 0x2000\\) that MTE2 may still be writing\n"
          "  kernel .*TestKernel, block 0, vector core\n"
          "  read   .*" +
          line(kLine + 1) +
          "  Compute\n"
          "  write  .*" +
          line(kLine) +
          "  Load\n"
          "  fix    set and wait a MTE2_V flag between them\n"
          "  count  8 in this launch\n"));
  EXPECT_EQ(RunKernel(kernel).printed, "");
}

TEST_F(PipeRaces, ABufferReusedWithoutItsReleaseFlagIsReported) {
  const auto ping_pong = [&](bool release) {
    for (uint64_t step = 0; step < 6; ++step) {
      const uint64_t slot = step % 2;
      if (release && step >= 2) wait_flag(PIPE_V, PIPE_MTE2, slot);
      abi::Move({"Load", Ub(slot * 256), global(), 256});
      Order(PIPE_MTE2, PIPE_V);
      abi::Move({"Compute", Ub(1024), Ub(slot * 256), 256});
      if (release && step < 4) set_flag(PIPE_V, PIPE_MTE2, slot);
    }
  };
  EXPECT_TRUE(IsClean(RunKernel([&] { ping_pong(true); })));
  EXPECT_THAT(RunKernel([&] { ping_pong(false); }).printed,
              HasSubstr("MTE2 writes UB [0x0, 0x100) that V may still be reading"));
}

TEST_F(PipeRaces, AFlagCoversOnlyWhatCameBeforeItsSet) {
  const auto kernel = [&] {
    set_flag(PIPE_V, PIPE_MTE3, EVENT_ID0);
    abi::Move({"Compute", Ub(0), Ub(64), 64});
    wait_flag(PIPE_V, PIPE_MTE3, EVENT_ID0);
    abi::Move({"Store", global(), Ub(32), 64});
  };
  EXPECT_THAT(RunKernel(kernel).printed, HasSubstr("MTE3 reads UB [0x20, 0x40) that V may"));
}

TEST_F(PipeRaces, OrderMayComeThroughOtherPipes) {
  const std::function<void()> orders[] = {
      [] { Order(PIPE_MTE2, PIPE_V), Order(PIPE_V, PIPE_MTE3); },
      [] { Order(PIPE_MTE2, PIPE_S); },
      [] { pipe_barrier(PIPE_ALL); },
      [] { abi::SyncCores("SyncAll", abi::BarrierScope::kVectorCores); },
      [] { abi::ScalarAccess("GetValue", Ub(0), 4, false); },
      [] {
        abi::SignalCores("Set", abi::Pipe::kMte2, abi::CrossCoreMode::kAllOfKind, 0);
        abi::WaitCores("Wait", 0);
      }};
  for (const auto& order : orders) {
    const auto kernel = [&] {
      abi::Move({"Load", Ub(0), global(), 64});
      order();
      abi::Move({"Store", global(), Ub(0), 64});
    };
    EXPECT_TRUE(IsClean(RunKernel(kernel))) << "order " << &order - orders;
  }
}

TEST_F(PipeRaces, FlagsCountInTheFirstBlockThatACoreRuns) {
  const auto kernel = [&] {
    abi::Move({"Load", Ub(0), global(), 64});
    Order(PIPE_MTE2, PIPE_V);
    abi::Move({"Compute", Ub(64), Ub(0), 64});
    // Keeps every core alive, so that most have to be new.
    abi::SyncCores("SyncAll", abi::BarrierScope::kVectorCores);
  };
  EXPECT_TRUE(IsClean(RunKernel(kernel, 48)));
}

TEST_F(PipeRaces, AreExactUnderStrides) {
  const auto interleave = [&](uint64_t offset) {
    abi::Move(Alternate(Ub(0), global(), 16));
    abi::Move(Alternate({Space::kGlobal, global().value + 32}, Ub(offset), 16));
  };
  EXPECT_TRUE(IsClean(RunKernel([&] { interleave(32); })));
  EXPECT_THAT(RunKernel([&] { interleave(960); }).printed, HasSubstr("UB [0x3c0, 0x3e0)"));
}

TEST_F(PipeRaces, AreFoundBehindALongHistory) {
  const auto kernel = [&] {
    abi::Move({"First", Ub(0), Ub(32), 32});
    std::mt19937 random(3);
    for (int i = 0; i < 5000; ++i) abi::Move({"Later", Ub(64 + random() % 200 * 32), Ub(32), 32});
    abi::Move({"Store", global(), Ub(0), 64});
  };
  EXPECT_THAT(RunKernel(kernel).printed, ::testing::ContainsRegex("write .*First"));
}

TEST_F(PipeRaces, DoNotReachFromOneBlockToTheNext) {
  const auto kernel = [&] {
    const bool even = abi::CurrentCore().block % 2 == 0;
    abi::Move({"Copy", even ? Ub(0) : global(), even ? global() : Ub(0), even ? 64U : 0U});
    if (!even) abi::Move({"Compute", Ub(64), Ub(0), 64});
  };
  EXPECT_TRUE(IsClean(RunKernel(kernel, 16)));
}

}  // namespace
}  // namespace foothill::testing
