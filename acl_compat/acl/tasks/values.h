// Words of device memory that streams write and wait for.
#pragma once

#include "acl/acl.h"
#include "runtime/stream/task.h"

namespace foothill::acl {

// Both refuse bad parameters when they are made.
struct ValueWrite final : stream::Task {
  explicit ValueWrite(const aclmdlRIValueWriteTaskParams& write);
  bool Run(stream::Execution& execution) const override;

  const aclmdlRIValueWriteTaskParams write;
};

struct ValueWait final : stream::Task {
  explicit ValueWait(const aclmdlRIValueWaitTaskParams& wait);
  bool Run(stream::Execution& execution) const override;

  const aclmdlRIValueWaitTaskParams wait;
};

}  // namespace foothill::acl
