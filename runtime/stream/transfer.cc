#include "runtime/stream/transfer.h"

#include <algorithm>
#include <cstring>
#include <cwchar>

#include "absl/strings/str_format.h"
#include "runtime/memory/blocks.h"
#include "runtime/stream/execution.h"

namespace foothill::stream {
namespace {

// How much a task moves before it looks whether its turn is over.
constexpr uint64_t kStepBytes = uint64_t{4} << 20;

// Copies the bytes [first, last), counted along the rows.
void CopyPart(const Copy& copy, uint64_t first, uint64_t last) {
  for (uint64_t row = first / copy.width, column = first % copy.width; first < last; ++row) {
    const uint64_t bytes = std::min(copy.width - column, last - first);
    std::memmove(static_cast<char*>(copy.to) + row * copy.to_pitch + column,
                 static_cast<const char*>(copy.from) + row * copy.from_pitch + column, bytes);
    first += bytes;
    column = 0;
  }
}

bool RunInSteps(Execution& execution, uint64_t total,
                absl::FunctionRef<void(uint64_t, uint64_t)> step) {
  for (uint64_t& done = execution.progress;;) {
    const uint64_t next = std::min(total, done + kStepBytes);
    step(done, next);
    done = next;
    if (done == total) return true;
    if (execution.TurnIsOver()) return execution.Yield();
  }
}

}  // namespace

uint64_t Extent(const Copy& copy, uint64_t pitch) {
  uint64_t extent = 0;
  const bool wraps = __builtin_mul_overflow(copy.rows - 1, pitch, &extent) ||
                     __builtin_add_overflow(extent, copy.width, &extent);
  return wraps ? UINT64_MAX : extent;
}

void Perform(const Copy& copy) { CopyPart(copy, 0, copy.width * copy.rows); }

void Perform(const Fill& fill) {
  static_assert(sizeof(wchar_t) == sizeof(fill.pattern));
  if (fill.pattern == (fill.pattern & 0xFF) * 0x01010101) {
    std::memset(fill.to, static_cast<int>(fill.pattern), fill.bytes);
  } else {
    std::wmemset(static_cast<wchar_t*>(fill.to), static_cast<wchar_t>(fill.pattern),
                 fill.bytes / sizeof(wchar_t));
  }
}

bool CheckOperand(Execution& execution, const void* pointer, uint64_t bytes) {
  if (memory::Covers(reinterpret_cast<uint64_t>(pointer), bytes)) return true;
  execution.Fail({Failure::Cause::kBadAddress,
                  absl::StrFormat("the %d bytes at %p were not allocated when the stream came to "
                                  "use them; synchronize before freeing memory",
                                  bytes, pointer)});
  return false;
}

TaskPtr MakeTransfer(const Copy& copy) {
  return MakeTask([copy](Execution& execution) {
    if (!CheckOperand(execution, copy.to, Extent(copy, copy.to_pitch)) ||
        !CheckOperand(execution, copy.from, Extent(copy, copy.from_pitch))) {
      return true;
    }
    return RunInSteps(execution, copy.width * copy.rows,
                      [&](uint64_t first, uint64_t last) { CopyPart(copy, first, last); });
  });
}

TaskPtr MakeTransfer(const Fill& fill) {
  return MakeTask([fill](Execution& execution) {
    if (!CheckOperand(execution, fill.to, fill.bytes)) return true;
    return RunInSteps(execution, fill.bytes, [&](uint64_t first, uint64_t last) {
      Perform(Fill{static_cast<char*>(fill.to) + first, last - first, fill.pattern});
    });
  });
}

}  // namespace foothill::stream
