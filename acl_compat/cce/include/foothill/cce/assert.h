// assert(condition) and assert(condition, format, arguments...), which end the kernel rather than
// the process.
#pragma once

#include <cassert>

#include "foothill/cce/debug.h"

namespace foothill::cce {

// In host code it does what C's assert does.
[[noreturn]] FOOTHILL_API void FailAssertion(const char* condition, const char* file, int line,
                                             const char* function, const char* format = "",
                                             const PrintArgument* arguments = nullptr,
                                             size_t count = 0);

// The macro ends its arguments with a null, so that there is always one after the condition.
struct Assertion {
  [[noreturn]] void Fail(std::nullptr_t) const { FailAssertion(condition, file, line, function); }

  template <class... Args>
  [[noreturn]] void Fail(const char* format, Args... args) const {
    const PrintArgument arguments[] = {ArgumentOf(Promoted(args))...};
    FailAssertion(condition, file, line, function, format, arguments, sizeof...(args) - 1);
  }

  const char* condition;
  const char* file;
  int line;
  const char* function;
};

}  // namespace foothill::cce

#define FOOTHILL_ASSERT(condition, ...)                                                        \
  (static_cast<bool>(condition)                                                                \
       ? void()                                                                                \
       : ::foothill::cce::Assertion{#condition, __FILE__, __LINE__, __PRETTY_FUNCTION__}.Fail( \
             __VA_ARGS__))

#undef assert
#define assert(...) ascendc_assert(__VA_ARGS__)
#if defined(NDEBUG) || (defined(ASCENDC_DUMP) && ASCENDC_DUMP == 0)
#define ascendc_assert(...) void()
#else
#define ascendc_assert(...) FOOTHILL_ASSERT(__VA_ARGS__, nullptr)
#endif

// Including <cassert> afterwards brings C's macro back, which then fails the same way.
extern "C" FOOTHILL_API __attribute__((noreturn)) void foothill_assert_fail(
    const char* condition, const char* file, unsigned line, const char* function) noexcept;
#define __assert_fail foothill_assert_fail
