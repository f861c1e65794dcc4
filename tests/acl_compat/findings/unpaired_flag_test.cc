#include <random>

#include "foothill/cce/sync.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

TEST(UnpairedFlag, ASecondSetBeforeTheWait) {
  const auto kernel = [](event_t second) {
    set_flag(PIPE_MTE2, PIPE_V, EVENT_ID0);
    FOOTHILL_BLAMED(set_flag(PIPE_MTE2, PIPE_V, second));
    wait_flag(PIPE_MTE2, PIPE_V, EVENT_ID0);
    wait_flag(PIPE_MTE2, PIPE_V, second);
  };
  EXPECT_TRUE(IsClean(RunKernel([&] { kernel(EVENT_ID1); })));
  EXPECT_TRUE(IsHazard(RunKernel([&] { kernel(EVENT_ID0); }), "unpaired-flag",
                       {"MTE2_V flag with id 0 is set twice", "first "}));
}

TEST(UnpairedFlag, AReleaseFlagThatTheLastRoundLeavesSet) {
  const auto kernel = [](bool drain) {
    set_flag(PIPE_V, PIPE_MTE2, EVENT_ID2);
    for (int round = 0; round < 3; ++round) {
      wait_flag(PIPE_V, PIPE_MTE2, EVENT_ID2);
      FOOTHILL_BLAMED(set_flag(PIPE_V, PIPE_MTE2, EVENT_ID2));
    }
    if (drain) wait_flag(PIPE_V, PIPE_MTE2, EVENT_ID2);
  };
  EXPECT_TRUE(IsClean(RunKernel([&] { kernel(true); }, 4)));
  EXPECT_TRUE(IsHazard(RunKernel([&] { kernel(false); }, 4), "unpaired-flag",
                       {"V_MTE2 flag with id 2 is still set", "4 in this launch"}));
}

TEST(UnpairedFlag, PairsInAnyOrderAreSilent) {
  constexpr pipe_t kPipes[] = {PIPE_MTE2, PIPE_V, PIPE_MTE3};
  std::mt19937 random(7);
  EXPECT_TRUE(IsClean(RunKernel([&] {
    bool raised[3][4] = {};
    const auto toggle = [&](unsigned pipe, unsigned id) {
      if (std::exchange(raised[pipe][id], !raised[pipe][id])) {
        wait_flag(kPipes[pipe], kPipes[(pipe + 1) % 3], id);
      } else {
        set_flag(kPipes[pipe], kPipes[(pipe + 1) % 3], id);
      }
    };
    for (int step = 0; step < 500; ++step) toggle(random() % 3, random() % 4);
    for (unsigned flag = 0; flag < 12; ++flag) {
      if (raised[flag / 4][flag % 4]) toggle(flag / 4, flag % 4);
    }
  })));
}

TEST(UnpairedFlag, PairsThatAnEarlyWaitHoldsBackAreSilent) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    wait_flag(PIPE_MTE3, PIPE_MTE2, EVENT_ID0);
    for (int round = 0; round < 2; ++round) {
      set_flag(PIPE_MTE2, PIPE_V, EVENT_ID0);
      wait_flag(PIPE_MTE2, PIPE_V, EVENT_ID0);
    }
    set_flag(PIPE_MTE3, PIPE_MTE2, EVENT_ID0);
  })));
}

}  // namespace
}  // namespace foothill::testing
