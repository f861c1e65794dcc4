// Random numbers, from Philox4x32-10.
#pragma once

#include "acl/acl.h"
#include "runtime/stream/task.h"

namespace foothill::acl {

class RandomTask final : public stream::Task {
 public:
  // Refuses what can be seen to be wrong before the task runs.
  explicit RandomTask(const aclrtRandomNumTaskInfo& info);

  const aclrtRandomNumTaskInfo& info() const { return info_; }

  bool Run(stream::Execution& execution) const override;

 private:
  const aclrtRandomNumTaskInfo info_;
};

}  // namespace foothill::acl
