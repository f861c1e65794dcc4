#include "runtime/numeric/scratch.h"

#include <vector>

namespace foothill::numeric {

// Out of line, so that no caller keeps the address of another thread's variable.
[[gnu::noinline]] std::byte* Scratch(size_t bytes) {
  struct alignas(64) Line {
    std::byte bytes[64];
  };
  thread_local std::vector<Line> lines;
  const size_t needed = bytes / sizeof(Line) + 1;
  if (lines.size() < needed) lines = std::vector<Line>(needed);
  return lines.front().bytes;
}

}  // namespace foothill::numeric
