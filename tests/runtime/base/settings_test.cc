// Settings are read once, so each case runs in a fresh process.
#include <gtest/gtest.h>

#include <cstdlib>

#include "acl/acl.h"
#include "foothill/launch.h"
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

enum class Twist { kNone, kAsync, kNoTwin, kFault, kOnlyTheGap, kPutBack };

// Copies a fresh byte to the first of four, stores -1 in the second, and leaves the rest.
void FillHalf(int8_t* out, int8_t* fresh, Twist twist) {
  const auto at = [](int8_t* byte, bool write) {
    return static_cast<int8_t*>(abi::ScalarAccess("Access", abi::AddressOf(byte), 1, write));
  };
  *at(out + 1, true) = -1;
  const int8_t poison = *at(fresh, false);
  *at(out, true) = poison;
  if (twist == Twist::kPutBack) {
    *at(out, true) = 7;
    abi::PipeBarrier("Barrier", abi::Pipe::kAll);
    abi::Move({"Load", {abi::Space::kUb, 0}, abi::AddressOf(out), 32});
    abi::PipeBarrier("Barrier", abi::Pipe::kAll);
    abi::Move({"Store", abi::AddressOf(out), {abi::Space::kUb, 0}, 32});
  }
  if (twist == Twist::kFault) abi::Fail("FillHalf", abi::Fault::kCrash, "on purpose");
}

// Reports what the host gets, and then what the device's last byte still holds.
void CopyGapBackWith(const char* name, const char* value, Twist twist = Twist::kNone) {
  setenv(name, value, 1);
  const DeviceArray<int8_t> out(4);
  const DeviceArray<int8_t> fresh(1);
  const cce::KernelCall<int8_t*, int8_t*, Twist> call(FillHalf, out.data(), fresh.data(), twist);
  abi::LaunchRequest request = call.Request(1, kVectorKernel);
  request.kernel.checked = twist != Twist::kNoTwin;
  cce::Submit(request, nullptr);
  aclrtSynchronizeStream(nullptr);
  int8_t* host = nullptr;
  aclrtMallocHost(reinterpret_cast<void**>(&host), 4);
  const size_t first = twist == Twist::kOnlyTheGap ? 2 : 0;
  if (twist == Twist::kAsync) {
    aclrtMemcpyAsync(host, 4, out.data(), 4, ACL_MEMCPY_DEVICE_TO_HOST, nullptr);
    aclrtSynchronizeStream(nullptr);
  } else {
    aclrtMemcpy(host, 4, &out[first], 4 - first, ACL_MEMCPY_DEVICE_TO_HOST);
  }
  std::string seen = "host";
  for (size_t i = 0; i < 4 - first; ++i) seen += " " + std::to_string(host[i]);
  Report(seen + ", device " + std::to_string(out[3]));
}

TEST_F(Settings, AGapInAResultReachesTheHostAsZerosOnlyWhereItIsCertain) {
  constexpr const char* kFill = "FOOTHILL_FILL";
  constexpr const char* kZeros = "nothing has written them.*host -1 -1 0 0, device -1";
  constexpr const char* kPoison = "host -1 -1 -1 -1, device -1";
  EXPECT_EXIT(CopyGapBackWith(kFill, ""), ExitedWithCode(0), kZeros);
  EXPECT_EXIT(CopyGapBackWith(kFill, "auto", Twist::kAsync), ExitedWithCode(0), kZeros);
  EXPECT_EXIT(CopyGapBackWith(kFill, "", Twist::kPutBack), ExitedWithCode(0),
              "from unwritten GM.*host 7 -1 0 0, device -1");
  EXPECT_EXIT(CopyGapBackWith(kFill, "poison"), ExitedWithCode(0), kPoison);
  EXPECT_EXIT(CopyGapBackWith("FOOTHILL_CHECK", "off"), ExitedWithCode(0), kPoison);
  EXPECT_EXIT(CopyGapBackWith(kFill, "", Twist::kNoTwin), ExitedWithCode(0), kPoison);
  EXPECT_EXIT(CopyGapBackWith(kFill, "", Twist::kFault), ExitedWithCode(0), kPoison);
  EXPECT_EXIT(CopyGapBackWith(kFill, "", Twist::kOnlyTheGap), ExitedWithCode(0), "host -1 -1,");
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
