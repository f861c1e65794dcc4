// Logging to stderr: MKI_LOG(INFO) << value, or MKI_FLOG(INFO, "%d", value).
//
// Only errors are shown unless ASCEND_GLOBAL_LOG_LEVEL is 0 (debug), 1 (info), 2 (warnings) or
// 4 (none). The operands of a line that is not shown are not evaluated.
#pragma once

#include <sstream>
#include <string>

#include "runtime/abi/machine.h"

namespace Mki {

enum class LogLevel { TRACE, DEBUG, INFO, WARN, ERROR, FATAL };

class FOOTHILL_API LogCore {
 public:
  static LogCore& Instance();

  LogLevel GetLogLevel() const;
  void SetLogLevel(LogLevel level);
  void ResetLogLevel();  // To the environment's.

  __attribute__((format(printf, 5, 6))) void Write(LogLevel level, const char* file, int line,
                                                   const char* format, ...) const;
};

// One line, written when the object ends.
class LogStream {
 public:
  LogStream(const char* file, int line, const char* /*function*/, LogLevel level)
      : file_(file), line_(line), level_(level) {}
  ~LogStream() { LogCore::Instance().Write(level_, file_, line_, "%s", text_.str().c_str()); }

  template <class T>
  LogStream& operator<<(const T& value) {
    text_ << value;
    return *this;
  }

 private:
  const char* file_;
  int line_;
  LogLevel level_;
  std::ostringstream text_;
};

}  // namespace Mki

// A loop of at most one turn, since an `if` would capture the user's `else`.
#define FOOTHILL_MKI_WHEN(condition) \
  for (bool foothill_once = (condition); foothill_once; foothill_once = false)
#define FOOTHILL_MKI_IF_SHOWN(level) \
  FOOTHILL_MKI_WHEN(::Mki::LogLevel::level >= ::Mki::LogCore::Instance().GetLogLevel())

#define MKI_LOG(level) \
  FOOTHILL_MKI_IF_SHOWN(level)::Mki::LogStream(__FILE__, __LINE__, "", ::Mki::LogLevel::level)
#define MKI_LOG_IF(condition, level) FOOTHILL_MKI_WHEN(static_cast<bool>(condition)) MKI_LOG(level)
#define MKI_FLOG(level, ...)   \
  FOOTHILL_MKI_IF_SHOWN(level) \
  ::Mki::LogCore::Instance().Write(::Mki::LogLevel::level, __FILE__, __LINE__, __VA_ARGS__)

#define MKI_LOG_TRACE MKI_LOG(TRACE)
#define MKI_LOG_DEBUG MKI_LOG(DEBUG)
#define MKI_LOG_INFO MKI_LOG(INFO)
#define MKI_LOG_WARN MKI_LOG(WARN)
#define MKI_LOG_ERROR MKI_LOG(ERROR)
#define MKI_LOG_FATAL MKI_LOG(FATAL)

#define MKI_FLOG_TRACE(...) MKI_FLOG(TRACE, __VA_ARGS__)
#define MKI_FLOG_DEBUG(...) MKI_FLOG(DEBUG, __VA_ARGS__)
#define MKI_FLOG_INFO(...) MKI_FLOG(INFO, __VA_ARGS__)
#define MKI_FLOG_WARN(...) MKI_FLOG(WARN, __VA_ARGS__)
#define MKI_FLOG_ERROR(...) MKI_FLOG(ERROR, __VA_ARGS__)
#define MKI_FLOG_FATAL(...) MKI_FLOG(FATAL, __VA_ARGS__)
