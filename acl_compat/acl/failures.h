// How a failed task reaches the user: as a code, and through exception callbacks.
#pragma once

#include "acl_compat/acl/call.h"
#include "runtime/stream/task.h"

namespace foothill::acl {

// What an aclrtExceptionInfo points to.
struct Exception {
  int device;
  stream::Failure failure;
};

inline const Exception& ExceptionOf(const aclrtExceptionInfo* info) {
  return *reinterpret_cast<const Exception*>(NonNull(info, "info"));
}

aclError CodeOf(const stream::Failure& failure);

// Has the exception callbacks called, on a thread of their own. Does not block.
void RaiseException(int device, const stream::Failure& failure);

// Refuses with the failure's code, once the exception callbacks have returned.
[[noreturn]] void RefuseWith(const stream::Failure& failure);

// Refuses in the child of a fork that cannot run work.
void CheckSchedulerIsUsable();

}  // namespace foothill::acl
