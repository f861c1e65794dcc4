// Copies and fills of memory, at once or as tasks.
#pragma once

#include <cstdint>

#include "runtime/stream/task.h"

namespace foothill::stream {

// `rows` runs of `width` bytes.
struct Copy {
  void* to;
  const void* from;
  uint64_t width;
  uint64_t rows = 1;
  uint64_t to_pitch = 0;
  uint64_t from_pitch = 0;
};

// Repeats the four bytes of `pattern`. Unless they are equal, `to` and `bytes` are multiples of 4.
struct Fill {
  void* to;
  uint64_t bytes;
  uint32_t pattern;
};

// From the first byte of a copy's operand to its last. Saturates rather than wraps.
uint64_t Extent(const Copy& copy, uint64_t pitch);

void Perform(const Copy& copy);
void Perform(const Fill& fill);
// The same, checked against the streams' work. `call` is the name of the user's, for findings.
void Perform(const Copy& copy, const char* call);
void Perform(const Fill& fill, const char* call);

// The tasks fail, and touch nothing more, unless their operands lie in known blocks when they run.
// Without a `call` they are not checked for races.
TaskPtr MakeTransfer(const Copy& copy, const char* call = nullptr);
TaskPtr MakeTransfer(const Fill& fill, const char* call);
// For a task that runs once. The host's side of the copy is watched from now on.
TaskPtr MakePendingTransfer(const Copy& copy, bool from_host, const char* call);

// For tasks that touch memory: false, with the task failed, unless known blocks hold the range.
bool CheckOperand(Execution& execution, const void* pointer, uint64_t bytes);

}  // namespace foothill::stream
