// Tests in pairs: a faulty program that must be blamed at two lines, and a repaired one.
#pragma once

#include <gmock/gmock.h>

#include <atomic>

#include "tests/support/kernel_test.h"

// These wrap the two accesses of a race, each on one line, in the order in which it names them.
#define FIRST(...) (::foothill::testing::blamed_lines[0] = __LINE__, __VA_ARGS__)
#define SECOND(...) (::foothill::testing::blamed_lines[1] = __LINE__, __VA_ARGS__)

namespace foothill::testing {

inline std::atomic<int> blamed_lines[2];

// `run` returns what was printed.
inline void ExpectPair(const std::function<std::string(bool faulty)>& run,
                       std::initializer_list<std::string> parts) {
  EXPECT_EQ(run(false), "");
  const std::string printed = run(true);
  const auto row = [](int line) {
    return "  [a-z]+ +[^\n]*:" + std::to_string(line) + " [^\n]*\n";
  };
  EXPECT_THAT(printed, ::testing::ContainsRegex(row(blamed_lines[0]) + row(blamed_lines[1])));
  for (const std::string& part : parts) EXPECT_THAT(printed, ::testing::HasSubstr(part));
}

inline std::string Printed(const std::function<void()>& program) {
  ::testing::internal::CaptureStderr();
  program();
  return ::testing::internal::GetCapturedStderr();
}

}  // namespace foothill::testing
