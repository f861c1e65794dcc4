#include <gmock/gmock.h>

#include <cstdio>
#include <filesystem>
#include <sstream>

#include "step.h"

namespace mla_test {
namespace {

// With 1 token most cores are idle, with 33 some are, and 129 is one more than a tile.
std::vector<Case> Combinations() {
  std::vector<Case> cases;
  for (const Type type : {Type::kHalf, Type::kBFloat16}) {
    for (const bool per_token : {false, true}) {
      for (const int cache_mode : {0, 1, 2, 3}) {
        for (const int tokens : {1, 33, 129}) {
          cases.push_back({type, per_token, cache_mode, tokens, 3, cases.size() % 2 == 0});
        }
      }
    }
  }
  return cases;
}

std::string Line(const Case& c, Step& step) {
  return (std::ostringstream() << c << ": " << step.Digest() << "\n").str();
}

void ExpectRight(const Case& c, Step& step) {
  ASSERT_TRUE(RunsCleanly([&] { return step.Queue(); })) << c;
  EXPECT_TRUE(step.MatchesReference()) << c;
}

void ExpectRight(const Case& c) {
  Step step(c);
  ExpectRight(c, step);
}

// Settings are read once, so other ones need another process.
TEST(Child, DISABLED_PrintsDigests) {
  std::printf("on %s\n", aclrtGetSocName());
  for (const Case& c : Combinations()) {
    Step step(c);
    ASSERT_TRUE(RunsCleanly([&] { return step.Queue(); })) << c;
    std::fputs(Line(c, step).c_str(), stdout);
  }
}

std::string RunChild(const std::string& settings, const std::string& test) {
  const std::string command = settings + " '" +
                              std::filesystem::read_symlink("/proc/self/exe").string() +
                              "' --gtest_also_run_disabled_tests --gtest_filter=Child." + test;
  std::FILE* child = popen(command.c_str(), "r");
  std::string output;
  for (int c = 0; (c = std::fgetc(child)) != EOF;) output += static_cast<char>(c);
  EXPECT_EQ(pclose(child), 0) << output;
  return output;
}

TEST(Results, EveryCombinationIsRightAndHasTheSameBitsOnOneThreadAndTwentyCores) {
  std::string digests = "on Ascend910B3\n";
  for (const Case& c : Combinations()) {
    Step step(c);
    ExpectRight(c, step);
    digests += Line(c, step);
  }
  EXPECT_THAT(RunChild("FOOTHILL_THREADS=1 FOOTHILL_SOC=Ascend910B3", "DISABLED_PrintsDigests"),
              ::testing::HasSubstr(digests));
}

TEST(Results, TheMostTokens) { ExpectRight({.cache_mode = 3, .tokens = 1024}); }

TEST(Results, OneHead) { ExpectRight({.cache_mode = 0, .heads = 1, .wuk_nz = true}); }

TEST(Results, MoreHeadsThanAVectorStageTakesAtOnce) {
  ExpectRight({Type::kBFloat16, true, 2, 3, 59});
}

TEST(Results, OtherPageSizes) {
  for (const int page_rows : {1, 7, 256}) {
    ExpectRight({.cache_mode = page_rows % 2, .tokens = 9, .page_rows = page_rows});
  }
}

TEST(Results, WithNoSlotsOnlyQIsWritten) {
  const Case c{.cache_mode = 2, .tokens = 4};
  Step step(c);
  std::fill_n(step.slots(), c.tokens, -1);
  ExpectRight(c, step);
}

TEST(Child, DISABLED_IsRefusedOnAnotherChip) {
  Step step({});
  EXPECT_EQ(step.Queue(), atb::ERROR_INVALID_PARAM);
  std::puts(aclGetRecentErrMsg());
}

TEST(Results, AnotherChipIsRefused) {
  EXPECT_THAT(RunChild("ASCEND_GLOBAL_LOG_LEVEL=4 FOOTHILL_SOC=Ascend950PR_9599",
                       "DISABLED_IsRefusedOnAnotherChip"),
              ::testing::HasSubstr("needs an Ascend 910B, but the chip is ascend950"));
}

}  // namespace
}  // namespace mla_test
