// What the cores of one launch do, on its way to the timeline.
#pragma once

#include <memory>
#include <vector>

#include "runtime/core/observer.h"
#include "runtime/trace/timeline.h"

namespace foothill::trace {

class LaunchTrace {
 public:
  explicit LaunchTrace(const abi::LaunchRequest& request);
  ~LaunchTrace();

  // Null for a core that the timeline leaves out. Thread-safe, once for each core.
  std::unique_ptr<Observer> ObserverFor(const CoreId& core);

  // Once no core runs, and while the kernel's code is still loaded. The cores' tracks go into
  // `group`, after its first row.
  void Publish(int group);

  struct CoreLog;

 private:
  uint32_t cores_;
  std::vector<CoreLog> logs_;  // By index.
};

}  // namespace foothill::trace
