#include "mki/utils/log/log.h"

#include <atomic>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace Mki {
namespace {

// The variable counts from DEBUG, and its "none" leaves only FATAL.
LogLevel LevelFromEnvironment() {
  const char* text = std::getenv("ASCEND_GLOBAL_LOG_LEVEL");
  if (text == nullptr || text[0] < '0' || text[0] > '4' || text[1] != '\0') return LogLevel::ERROR;
  return static_cast<LogLevel>(static_cast<int>(LogLevel::DEBUG) + text[0] - '0');
}

std::atomic<LogLevel>& Level() {
  static std::atomic level = LevelFromEnvironment();
  return level;
}

}  // namespace

LogCore& LogCore::Instance() {
  static LogCore instance;
  return instance;
}

LogLevel LogCore::GetLogLevel() const { return Level(); }
void LogCore::SetLogLevel(LogLevel level) { Level() = level; }
void LogCore::ResetLogLevel() { Level() = LevelFromEnvironment(); }

void LogCore::Write(LogLevel level, const char* file, int line, const char* format, ...) const {
  static constexpr const char* kNames[] = {"TRACE", "DEBUG", "INFO", "WARN", "ERROR", "FATAL"};
  char* text = nullptr;
  va_list arguments;
  va_start(arguments, format);
  const int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  if (length < 0) return;
  const char* slash = std::strrchr(file, '/');
  std::fprintf(stderr, "[%s] %s:%d: %s\n", kNames[static_cast<int>(level)],
               slash != nullptr ? slash + 1 : file, line, text);
  std::free(text);
}

}  // namespace Mki
