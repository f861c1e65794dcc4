// For tasks that take their parameters from device memory when they run.
#pragma once

#include <cstring>

#include "runtime/stream/transfer.h"

namespace foothill::acl {

// False, with the task failed, if the memory is gone.
template <class T>
bool ReadDevice(stream::Execution& execution, const void* pointer, T& value) {
  if (!CheckOperand(execution, pointer, sizeof(T)))
    return false;                           // NOLINT(bugprone-sizeof-expression)
  std::memcpy(&value, pointer, sizeof(T));  // NOLINT(bugprone-sizeof-expression)
  return true;
}

}  // namespace foothill::acl
