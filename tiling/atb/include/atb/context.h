// The streams on which operations run.
#pragma once

#include "atb/types.h"

namespace atb {

// Which halves of Operation::Execute the calling thread does: binding the addresses, the launch, or
// both.
enum ExecuteType : int { EXECUTE_NORMAL, EXECUTE_PRELAUNCH, EXECUTE_LAUNCH };

// Both give the same results, and either can be captured into a model.
enum LaunchMode : int { KERNEL_LAUNCH_MODE, GRAPH_LAUNCH_MODE };

class FOOTHILL_API Context {
 public:
  virtual ~Context() = default;

  // These are about the first of the streams.
  virtual Status SetExecuteStream(aclrtStream stream) = 0;
  virtual aclrtStream GetExecuteStream() const = 0;

  // Changes no result: here a tiling always travels with its launch.
  virtual Status SetAsyncTilingCopyStatus(bool enable) = 0;
  virtual bool GetAsyncTilingCopyStatus() const = 0;

  // SetExecuteStreamId chooses among them.
  virtual Status SetExecuteStreams(const std::vector<aclrtStream>& streams) = 0;
  virtual std::vector<aclrtStream> GetExecuteStreams() = 0;

  virtual Status SetExecuteType(ExecuteType type) = 0;
  virtual ExecuteType GetExecuteType() = 0;
  virtual Status SetLaunchMode(LaunchMode mode) = 0;
  virtual LaunchMode GetLaunchMode() = 0;
};

FOOTHILL_API Status CreateContext(Context** context);

// The further arguments are about pools of tiling buffers. They are checked, but no pool is needed.
FOOTHILL_API Status CreateContext(Context** context, const std::function<void*(size_t)>& alloc,
                                  const std::function<void(void*)>& dealloc);
FOOTHILL_API Status CreateContext(Context** context, uint32_t hostTilingBlockNum,
                                  uint32_t deviceTilingBlockNum);

// Null is allowed.
FOOTHILL_API Status DestroyContext(Context* context);

}  // namespace atb
