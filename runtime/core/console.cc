#include "runtime/core/console.h"

#include <cstdio>

namespace foothill {

void Console::Write(std::string_view text) {
  pending_ += text;
  if (const size_t last = text.rfind('\n'); last != std::string_view::npos) {
    Emit(pending_.size() - text.size() + last + 1);
  }
}

void Console::Emit(size_t bytes) {
  std::fwrite(pending_.data(), 1, bytes, stdout);
  // People print to find out where a kernel hangs, and then kill it.
  std::fflush(stdout);
  pending_.erase(0, bytes);
}

}  // namespace foothill
