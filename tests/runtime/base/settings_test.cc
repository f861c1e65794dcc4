// Settings are read once, so each case runs in a fresh process.
#include <gtest/gtest.h>

#include <cstdlib>

#include "runtime/abi/core.h"
#include "runtime/abi/move.h"
#include "runtime/abi/sync.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using ::testing::ExitedWithCode;

class Settings : public ::testing::Test {
  void SetUp() override { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
};

[[noreturn]] void Report(const std::string& text) {
  std::fputs(text.c_str(), stderr);
  std::exit(0);
}

void ReportChipWith(const char* name, const char* value) {
  setenv(name, value, 1);
  abi::PreferChip("Ascend910B2");
  Report(abi::ReportedChip().name);
}

// Runs `launches` racy kernels, and exits with 0 whatever they do.
void RaceWith(const char* mode, int launches = 1) {
  setenv("FOOTHILL_CHECK", mode, 1);
  const DeviceArray<uint8_t> memory(32);
  std::string outcome;
  for (int i = 0; i < launches; ++i) {
    const KernelResult result = RunKernel([&] {
      abi::Move({"Load", {abi::Space::kUb, 0}, abi::AddressOf(memory.data()), 32});
      abi::Move({"Store", abi::AddressOf(memory.data()), {abi::Space::kUb, 0}, 32});
    });
    outcome += "error " + std::to_string(result.error) + ";" + result.printed;
  }
  Report(outcome);
}

TEST_F(Settings, ASenselessValueEndsTheProcessAndSaysWhatIsAccepted) {
  for (const char* threads : {"0", "-1", "two", "2x", "1.5", "99999999999"}) {
    EXPECT_EXIT(ReportChipWith("FOOTHILL_THREADS", threads), ExitedWithCode(1),
                "FOOTHILL_THREADS is .* from 1 to 1024");
  }
  EXPECT_EXIT(ReportChipWith("FOOTHILL_DEVICES", "65"), ExitedWithCode(1),
              "FOOTHILL_DEVICES.*1 to 64");
  EXPECT_EXIT(ReportChipWith("FOOTHILL_CHECK", "eror"), ExitedWithCode(1),
              "FOOTHILL_CHECK.*off, warn or error");
  EXPECT_EXIT(ReportChipWith("FOOTHILL_FILL", "0"), ExitedWithCode(1),
              "FOOTHILL_FILL.*poison or zero");
  EXPECT_EXIT(ReportChipWith("FOOTHILL_SOC", "Ascend310P3"), ExitedWithCode(1),
              "FOOTHILL_SOC.*Ascend910B1");
}

TEST_F(Settings, TheChipIsTheVariablesElseTheProgramsOwn) {
  EXPECT_EXIT(ReportChipWith("FOOTHILL_SOC", " ascend910b4\r"), ExitedWithCode(0), "^Ascend910B4$");
  EXPECT_EXIT(ReportChipWith("FOOTHILL_SOC", ""), ExitedWithCode(0), "^Ascend910B2$");
}

TEST_F(Settings, TheFillDecidesWhatFreshMemoryHolds) {
  const auto report_bytes = [](const char* fill) {
    setenv("FOOTHILL_FILL", fill, 1);
    std::string seen;
    // Each size twice, so that the second allocation follows one that was written.
    for (const size_t bytes : {100, 100, 1 << 20, 1 << 20}) {
      const DeviceArray<uint8_t> memory(bytes);
      seen += std::to_string(memory[bytes / 2]) + " ";
      memory[bytes / 2] = 7;
    }
    Report(seen);
  };
  EXPECT_EXIT(report_bytes("poison"), ExitedWithCode(0), "^255 255 255 255 $");
  EXPECT_EXIT(report_bytes("Zero"), ExitedWithCode(0), "^0 0 0 0 $");
}

TEST_F(Settings, ASmallerChipHasFewerCores) {
  const auto meet_on_41 = [] {
    setenv("FOOTHILL_SOC", "Ascend910B4", 1);
    Report(
        RunKernel([] { abi::SyncCores("SyncAll", abi::BarrierScope::kVectorCores); }, 41).printed);
  };
  EXPECT_EXIT(meet_on_41(), ExitedWithCode(0), "at most 40 blocks on Ascend910B4");
}

TEST_F(Settings, TheCheckModeDecidesWhatAHazardDoes) {
  EXPECT_EXIT(RaceWith("off"), ExitedWithCode(0), "^error 0;$");
  EXPECT_EXIT(RaceWith("warn", 3), ExitedWithCode(0),
              "^error 0;foothill: warning: race.*3 times in all");
  EXPECT_EXIT(RaceWith("error"), ExitedWithCode(1), "^error 507035;foothill: warning: race");
}

}  // namespace
}  // namespace foothill::testing
