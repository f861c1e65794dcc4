#include "foothill/gert/log.h"

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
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

}  // namespace

bool IsLogged(int level) {
  static const int least = LeastLoggedLevel();
  return level >= least;
}

void Log(int level, const char* file, int line, const char* who, const char* format, ...) {
  char buffer[2048];
  va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(buffer, sizeof(buffer), format, arguments);
  va_end(arguments);
  const std::string message = absl::StrCat(who, ": ", absl::StripAsciiWhitespace(buffer));

  if (level >= DLOG_ERROR && newest_capture != nullptr) {
    ge::AscendString& text = newest_capture->text_;
    text = absl::StrCat(text.GetString(), text.GetLength() != 0 ? "\n" : "", message).c_str();
    return;
  }
  static constexpr const char* kLevels[] = {"DEBUG", "INFO", "WARNING", "ERROR"};
  std::fprintf(stderr, "[%s] %s:%d: %s\n", kLevels[std::clamp(level, DLOG_DEBUG, DLOG_ERROR)], file,
               line, message.c_str());
}

ErrorCapture::ErrorCapture() : outer_(std::exchange(newest_capture, this)) {}
ErrorCapture::~ErrorCapture() { newest_capture = outer_; }

}  // namespace foothill::tiling
