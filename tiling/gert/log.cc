#include "foothill/gert/log.h"

#include <algorithm>
#include <atomic>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace foothill::tiling {
namespace {

thread_local ErrorCapture* newest_capture = nullptr;

int LeastLoggedLevel() {
  const char* text = std::getenv("ASCEND_GLOBAL_LOG_LEVEL");
  int level = DLOG_ERROR;
  if (text != nullptr && *text != '\0' &&
      (!absl::SimpleAtoi(text, &level) || level < 0 || level > 4)) {
    std::fprintf(stderr, "foothill: ASCEND_GLOBAL_LOG_LEVEL is '%s', but must be 0 (debug) to 4\n",
                 text);
    return DLOG_ERROR;
  }
  return std::min(level, DLOG_ERROR);
}

std::atomic<int>& Threshold() {
  static std::atomic<int> level = LeastLoggedLevel();
  return level;
}

// `place` is empty, or a file and line with a separator after them.
__attribute__((format(printf, 4, 0))) void Write(int level, const std::string& place,
                                                 const std::string& who, const char* format,
                                                 va_list arguments) {
  char buffer[2048];
  std::vsnprintf(buffer, sizeof(buffer), format, arguments);
  const std::string message = absl::StrCat(who, ": ", absl::StripAsciiWhitespace(buffer));
  if (level >= DLOG_ERROR && newest_capture != nullptr) return newest_capture->Add(message.c_str());
  static constexpr const char* kLevels[] = {"DEBUG", "INFO", "WARNING", "ERROR"};
  std::fprintf(stderr, "[%s] %s%s\n", kLevels[std::clamp(level, DLOG_DEBUG, DLOG_ERROR)],
               place.c_str(), message.c_str());
}

__attribute__((format(printf, 3, 0))) void WriteAsModule(int64_t module, int level,
                                                         const char* format, va_list arguments) {
  if (IsLogged(level)) Write(level, "", absl::StrCat("module ", module), format, arguments);
}

}  // namespace

bool IsLogged(int level) { return level >= Threshold().load(std::memory_order_relaxed); }

void Log(int level, const char* file, int line, const char* who, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Write(level, absl::StrCat(file, ":", line, ": "), who, format, arguments);
  va_end(arguments);
}

ErrorCapture::ErrorCapture() : outer_(std::exchange(newest_capture, this)) {}
ErrorCapture::~ErrorCapture() { newest_capture = outer_; }

void ErrorCapture::Add(const char* line) {
  text_ = absl::StrCat(text_.GetString(), text_.GetLength() != 0 ? "\n" : "", line).c_str();
}

}  // namespace foothill::tiling

int32_t CheckLogLevel(int32_t, int32_t logLevel) { return foothill::tiling::IsLogged(logLevel); }
int32_t AlogCheckDebugLevel(uint32_t, int32_t level) { return foothill::tiling::IsLogged(level); }

int32_t dlog_getlevel(int32_t, int32_t* enableEvent) {
  if (enableEvent != nullptr) *enableEvent = 0;
  return foothill::tiling::Threshold();
}

int32_t dlog_setlevel(int32_t, int32_t level, int32_t) {
  if (level < DLOG_DEBUG || level > DLOG_NULL) {
    OP_LOGE("dlog_setlevel", "the level is %d, but must be 0 (debug) to 4", level);
    return -1;
  }
  foothill::tiling::Threshold() = std::min(level, DLOG_ERROR);
  return 0;
}

void DlogRecord(int32_t moduleId, int32_t level, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  foothill::tiling::WriteAsModule(moduleId, level, format, arguments);
  va_end(arguments);
}

int32_t AlogRecord(uint32_t moduleId, uint32_t, int32_t level, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  foothill::tiling::WriteAsModule(moduleId, level, format, arguments);
  va_end(arguments);
  return 0;
}
