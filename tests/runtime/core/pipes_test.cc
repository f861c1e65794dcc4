#include "foothill/cce/sync.h"
#include "runtime/abi/move.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using abi::Space;

abi::Address Global(const void* pointer) { return abi::AddressOf(pointer); }
void Copy(abi::Address dst, abi::Address src) { abi::Move({"Copy", dst, src, 32}); }

TEST(Pipes, AWaitBeforeItsSetHoldsOnlyItsOwnPipe) {
  const DeviceArray<int> in(std::vector<int>{1, 2, 3, 4, 5, 6, 7, 8});
  const DeviceArray<int> out(8);
  int early = 0;
  // Issued last to first: each stage runs when the one before it releases it.
  const auto kernel = [&] {
    wait_flag(PIPE_V, PIPE_MTE3, EVENT_ID1);
    Copy(Global(out.data()), {Space::kUb, 32});
    wait_flag(PIPE_MTE2, PIPE_V, EVENT_ID0);
    Copy({Space::kUb, 32}, {Space::kUb, 0});
    set_flag(PIPE_V, PIPE_MTE3, EVENT_ID1);
    Copy({Space::kUb, 0}, Global(in.data()));
    early = out[0];
    set_flag(PIPE_MTE2, PIPE_V, EVENT_ID0);
  };
  ASSERT_TRUE(IsClean(RunKernel(kernel)));
  EXPECT_EQ(early, -1);
  EXPECT_EQ(out.ToVector(), in.ToVector());
}

TEST(Pipes, AFaultInHeldWorkPointsAtTheCallThatIssuedIt) {
  constexpr int kLine = __LINE__ + 3;
  const auto kernel = [] {
    wait_flag(PIPE_MTE2, PIPE_V, EVENT_ID0);
    abi::Move({"Held", {Space::kUb, 8}, {Space::kUb, 64}, 32});
    set_flag(PIPE_MTE2, PIPE_V, EVENT_ID0);
  };
  EXPECT_TRUE(
      IsFault(RunKernel(kernel), "misaligned", {"Held", "pipes_test.cc:" + std::to_string(kLine)}));
}

TEST(Pipes, AWaitThatNothingSetsIsADeadlockAtThatWait) {
  constexpr int kLine = __LINE__ + 3;
  const auto kernel = [] {
    set_flag(PIPE_MTE2, PIPE_V, EVENT_ID0);
    wait_flag(PIPE_MTE2, PIPE_V, EVENT_ID1);
    set_flag(PIPE_V, PIPE_MTE3, EVENT_ID0);
    wait_flag(PIPE_V, PIPE_MTE3, EVENT_ID0);
  };
  EXPECT_TRUE(IsFault(RunKernel(kernel), "deadlock",
                      {"MTE2_V flag with id 1", "pipes_test.cc:" + std::to_string(kLine)}));
}

TEST(Pipes, ASetCannotFollowAWaitThatHoldsTheScalarPipe) {
  const auto scalar_waits = [] {
    wait_flag(PIPE_V, PIPE_S, EVENT_ID0);
    set_flag(PIPE_V, PIPE_S, EVENT_ID0);
  };
  EXPECT_TRUE(IsFault(RunKernel(scalar_waits), "deadlock", {"V_S"}));
  const auto barrier_waits = [] {
    wait_flag(PIPE_MTE2, PIPE_V, EVENT_ID0);
    pipe_barrier(PIPE_ALL);
    set_flag(PIPE_MTE2, PIPE_V, EVENT_ID0);
  };
  EXPECT_TRUE(IsFault(RunKernel(barrier_waits), "deadlock", {"MTE2_V"}));
}

TEST(Pipes, TwoThatWaitForEachOtherAreADeadlock) {
  const auto kernel = [] {
    wait_flag(PIPE_MTE2, PIPE_V, EVENT_ID0);
    set_flag(PIPE_V, PIPE_MTE2, EVENT_ID0);
    wait_flag(PIPE_V, PIPE_MTE2, EVENT_ID0);
    set_flag(PIPE_MTE2, PIPE_V, EVENT_ID0);
  };
  EXPECT_TRUE(IsFault(RunKernel(kernel), "deadlock"));
}

TEST(Pipes, AFlagDoesNotOutliveItsBlock) {
  const auto leave_set = [] { FOOTHILL_BLAMED(set_flag(PIPE_V, PIPE_S, EVENT_ID3)); };
  ASSERT_TRUE(IsHazard(RunKernel(leave_set, 16), "unpaired-flag"));
  EXPECT_TRUE(IsFault(RunKernel([] { wait_flag(PIPE_V, PIPE_S, EVENT_ID3); }), "deadlock"));
}

TEST(Pipes, RefuseWhatTheChipLacks) {
  EXPECT_TRUE(IsFault(RunKernel([] { set_flag(PIPE_V, PIPE_S, 8); }), "bad-argument", {"0 to 7"}));
  EXPECT_TRUE(IsFault(RunKernel([] { set_flag(PIPE_ALL, PIPE_S, 0); }), "bad-argument", {"ALL"}));
  EXPECT_TRUE(IsFault(RunKernel([] { pipe_barrier(PIPE_S); }), "bad-argument", {"scalar"}));
  EXPECT_TRUE(IsFault(RunKernel([] { pipe_barrier(PIPE_MTE4); }), "bad-argument", {"no pipe 7"}));
}

}  // namespace
}  // namespace foothill::testing
