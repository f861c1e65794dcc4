#include "acl_compat/acl/launches.h"

#include <algorithm>
#include <atomic>
#include <cstdio>

#include "acl_compat/acl/failures.h"
#include "foothill/cce/submit.h"
#include "runtime/base/locks.h"
#include "runtime/stream/kernel_task.h"

namespace foothill::acl {
namespace {

// The device counts a kernel's time in up to 254 steps of 2^32 ns.
constexpr uint64_t kStepMicroseconds = 4'294'967;
constexpr uint64_t kMostSteps = 254;

std::atomic<uint64_t> limit_microseconds = kMostSteps * kStepMicroseconds;

uint64_t SetKernelTimeLimit(uint64_t microseconds) {
  const uint64_t steps = std::min((microseconds - 1) / kStepMicroseconds + 1, kMostSteps);
  return limit_microseconds = steps * kStepMicroseconds;  // 0 wraps round to the longest.
}

// Codes that start with 1 blame the caller. One that starts with 5 is an earlier failure of the
// stream.
const char* LabelOf(aclError code) {
  if (code == ACL_ERROR_RT_FEATURE_NOT_SUPPORT) return "error: unsupported";
  return code < ACL_ERROR_RT_INTERNAL_ERROR ? "error: bad-argument" : "note";
}

// A launch with `<<<>>>` has no result, so its refusal is also printed.
aclError CallLaunch(const abi::LaunchRequest& request, absl::FunctionRef<void()> body) {
  return Call("kernel launch", [&] {
    try {
      body();
    } catch (const Refusal& refusal) {
      absl::FPrintF(stderr, "foothill: %s: %s was not launched: %s (error %d)\n",
                    LabelOf(refusal.code),
                    request.kernel.name != nullptr ? request.kernel.name : "a kernel",
                    refusal.message, refusal.code);
      throw;
    }
  });
}

}  // namespace

void CheckLaunch(const abi::LaunchRequest& request) {
  CheckRange("the block count", request.blocks, 1, abi::kMaxBlocks);
  const abi::Kernel& kernel = request.kernel;
  if (kernel.cube_cores + kernel.vector_cores == 0 || kernel.cube_cores > 1 ||
      kernel.vector_cores > 1 + kernel.cube_cores) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "a block cannot have %d cube and %d vector cores",
           kernel.cube_cores, kernel.vector_cores);
  }
  if ((kernel.cube_cores > 0 && kernel.cube_entry == nullptr) ||
      (kernel.vector_cores > 0 && kernel.vector_entry == nullptr)) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "the kernel lacks code for a kind of core that it uses");
  }
  if (request.argument_bytes > 0) NonNull(request.arguments, "the pointer to the arguments");
}

void CheckLaunch(const abi::LaunchRequest& request, const Stream& stream) {
  CheckLaunch(request);
  if (stream.saturates) {
    Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
           "stream %d was created in saturation mode, and Foothill computes only in Inf/NaN mode",
           stream.id);
  }
  if (stream.detects_overflow.load(std::memory_order_relaxed) != 0) {
    const auto lock = Hold(Lock::kInterface);
    stream.context->device.overflow_unknown = true;
  }
}

stream::Clock::duration KernelTimeLimit() {
  return std::chrono::microseconds(limit_microseconds.load(std::memory_order_relaxed));
}

}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

int cce::Submit(const foothill::abi::LaunchRequest& request, void* stream) {
  return CallLaunch(request, [&] {
    const std::shared_ptr<Stream> target = OwnStream(stream);
    CheckLaunch(request, *target);
    acl::Submit(*target, std::make_shared<stream::KernelTask>(request, KernelTimeLimit()));
  });
}

int cce::RunToCompletion(const foothill::abi::LaunchRequest& request) {
  const aclError refused = CallLaunch(request, [&] {
    CheckLaunch(request);
    CheckSchedulerIsUsable();
  });
  if (refused != ACL_SUCCESS) return refused;
  return Call("kernel launch", [&] {
    const auto queue = std::make_shared<stream::Stream>(std::make_shared<stream::Group>());
    const uint64_t position =
        queue->Submit(std::make_shared<stream::KernelTask>(request, KernelTimeLimit()));
    SynchronizeUpTo(*queue, position, SyncDeadline(-1), ACL_ERROR_RT_STREAM_SYNC_TIMEOUT);
  });
}

aclError aclrtGetOpTimeOutInterval(uint64_t* interval) {
  return Call(__func__, [&] { *NonNull(interval, "interval") = kStepMicroseconds; });
}

aclError aclrtSetOpExecuteTimeOut(uint32_t timeout) {
  return Call(__func__, [&] { SetKernelTimeLimit(timeout * uint64_t{1'000'000}); });
}

aclError aclrtSetOpExecuteTimeOutWithMs(uint32_t timeout) {
  return Call(__func__, [&] { SetKernelTimeLimit(timeout * uint64_t{1000}); });
}

aclError aclrtSetOpExecuteTimeOutV2(uint64_t timeout, uint64_t* actualTimeout) {
  return Call(__func__, [&] {
    NonNull(actualTimeout, "actualTimeout");
    *actualTimeout = SetKernelTimeLimit(timeout);
  });
}

aclError aclrtGetOpExecuteTimeout(uint32_t* timeoutMs) {
  return Call(__func__, [&] { *NonNull(timeoutMs, "timeoutMs") = limit_microseconds / 1000; });
}
