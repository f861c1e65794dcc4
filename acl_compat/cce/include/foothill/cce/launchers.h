// What the driver's generated aclrtlaunch_* functions are made of. With --launchers, the driver
// includes this in place of launch.h.
#pragma once

#include <cstdio>

#include "acl/acl_base.h"
#include "foothill/cce/launch.h"

#ifdef FOOTHILL_SYNCHRONOUS_LAUNCHERS
#include "acl/acl_rt.h"
#endif

namespace foothill::cce {

// A parameter that takes what converts to T, but loses to any overload that needs no constructor.
template <class T>
struct Converted {
  Converted(T given) : value(given) {}
  T value;
};

// A `<<<>>>` in such a file. The kernel is called in the argument of ResultAfter, which C++17
// evaluates after it has made the object.
struct ValuedLaunch : PendingLaunch {
  using PendingLaunch::PendingLaunch;
  uint32_t ResultAfter(int) { return result(); }
};

template <class CallKernel>
uint32_t RunLauncher(uint32_t blocks, aclrtStream stream, CallKernel call_kernel) {
  // Not const: the kernel's stub completes it.
  PendingLaunch launch(blocks, nullptr, stream);
  call_kernel();
#ifdef FOOTHILL_SYNCHRONOUS_LAUNCHERS
  if (launch.result() == ACL_SUCCESS) return aclrtSynchronizeStream(stream);
#endif
  return launch.result();
}

inline uint32_t RefuseNullStruct(const char* launcher) {
  std::fprintf(stderr,
               "foothill: error: bad-argument: %s: the pointer to a struct argument is null\n",
               launcher);
  return ACL_ERROR_INVALID_PARAM;
}

// Which parameter of this file's kernels is their workspace.
enum class Workspace : uint8_t { kNone, kLast, kBeforeTiling };

#if !defined(HAVE_WORKSPACE)
constexpr Workspace kWorkspace = Workspace::kNone;
#elif defined(HAVE_TILING)
constexpr Workspace kWorkspace = Workspace::kBeforeTiling;
#else
constexpr Workspace kWorkspace = Workspace::kLast;
#endif

// Given a kernel's last parameter, or its last two, gives the start of the workspace to the system
// and leaves the rest to the kernel. Returns whether the kernel is to run.
template <Workspace kWhere, class Last>
bool TakeWorkspace([[maybe_unused]] Last& workspace) {
  if constexpr (kWhere != Workspace::kNone) {
    static_assert(std::is_pointer_v<Last>,
                  "with HAVE_WORKSPACE, the last parameter of every kernel must be its workspace; "
                  "with HAVE_TILING too, the one before the last");
    const abi::CoreInfo& core = abi::CurrentCore();
    if (workspace == nullptr && core.cube_cores != 0 && core.vector_cores != 0) return false;
    UseSystemWorkspace(workspace);
  }
  return true;
}

template <Workspace kWhere, class BeforeLast, class Last>
bool TakeWorkspace([[maybe_unused]] BeforeLast& before_last, [[maybe_unused]] Last& last) {
  if constexpr (kWhere == Workspace::kBeforeTiling) {
    return TakeWorkspace<kWhere>(before_last);
  } else {
    return TakeWorkspace<kWhere>(last);
  }
}

}  // namespace foothill::cce
